from tests.rooms.table import ADA, BOLA, ONLOOKER

CHIDI = ONLOOKER


async def three_in_line(table):
    message = (await table.command(ADA, "queue")).with_button("Join")
    assert (await table.press(BOLA, "Join", message)).pings == [ADA, BOLA]
    return (await table.press(CHIDI, "Join", message)).with_button("Join")


def line(news):
    message = news.with_button("Join")
    assert message.edited
    return " / ".join(message.text.splitlines()[3:5])


async def resign(table, who):
    return await table.press(who, "Yes, resign", (await table.command(who, "resign"))[-1])


async def test_the_winner_stays_on_and_so_does_the_holder_after_a_draw(table):
    message = await three_in_line(table)
    assert "Playing #1: Ada v Bola\nIn line: Chidi" in message.text
    await table.restart(down_for=1)
    news = await resign(table, ADA)
    assert line(news) == "Playing #2: Bola v Chidi / In line: Ada"
    assert "Bola stays on, with 1 win. Next: Ada." in table.board.text
    assert news.pings == [CHIDI]
    assert not any("Rematch" in seen.buttons for seen in news)
    await table.command(BOLA, "draw")
    assert line(await table.command(CHIDI, "draw")) == "Playing #3: Bola v Ada / In line: Chidi"
    await resign(table, ADA)
    assert "Bola stays on, with 2 wins" in table.board.text
    assert line(await table.press("Dayo", "Join queue", table.board)).endswith("In line: Ada, Dayo")


async def test_whoever_aborts_or_does_not_show_is_out(table):
    message = await three_in_line(table)
    assert line(await table.command(ADA, "abort")) == "Playing #2: Bola v Chidi / In line: nobody"
    reminder = await table.wait(70)
    assert reminder.pings == [CHIDI] and "your place in the queue" in reminder.text
    news = await table.wait(70)
    assert line(news) == "Play starts when one more joins. / In line: Bola"
    assert news.with_button("Join queue").pings == [CHIDI] and "out of the queue" in news.text
    assert "has closed" in (await table.press(BOLA, "Leave", message)).text
    await table.command(ADA, "queue")
    await table.refuses("has closed", table.forge(BOLA, message.buttons["Join"], message))


async def test_a_player_who_leaves_finishes_the_game_and_gets_no_other(table):
    message = await three_in_line(table)
    assert "your game goes on" in (await table.press(ADA, "Leave", message)).text
    assert line(await resign(table, BOLA)) == "Playing #2: Chidi v Bola / In line: nobody"
    news = await table.press(BOLA, "Yes, forget me", (await table.command(BOLA, "forget"))[-1])
    assert line(news) == "Play starts when one more joins. / In line: Chidi"


async def test_bad_requests_change_nothing(table):
    await table.refuses("quick clock", table.command(ADA, "queue", clock="3d"))
    await table.refuses("takes a variant", table.command(ADA, "queue", clock="computer"))
    await table.refuses(
        "“please” is not a variant or a clock.\nA queue takes", table.command(ADA, "queue", clock="please")
    )
    message = await three_in_line(table)
    await table.refuses("already", table.press(CHIDI, "Join", message))
    await table.refuses("not in the queue", table.press("Dayo", "Leave", message))
    await table.refuses("in use", table.command(CHIDI, "queue", variant="english"))
    again = (await table.command("Dayo", "queue")).with_button("Join")
    assert (again.edited, again.text) == (False, message.text)


async def test_after_a_long_outage_an_absent_player_holds_up_the_line_for_ten_minutes(table):
    await three_in_line(table)
    await table.command(BOLA, "move", move="16-21")
    await table.command(ADA, "move", move="32-28")
    await table.restart(down_for=400)
    assert "Resume" in table.board.buttons
    assert "The pause is over" in (await table.wait(610)).text


async def test_leaving_can_be_typed(table):
    await table.refuses("no queue here", table.command(ADA, "queue", clock="leave"))
    await three_in_line(table)
    assert line(await table.command(CHIDI, "queue", clock="Leave")).endswith("In line: nobody")
