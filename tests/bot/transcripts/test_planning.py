from tests.rooms.table import ADA, BOLA, ONLOOKER


async def test_a_takeback_needs_the_opponents_word_and_an_unrated_game(table):
    await table.begin(clock="3d")
    await table.tap("16-21")
    await table.refuses("only in an unrated game", table.command(ADA, "takeback"))
    await table.command(ADA, "abort")
    await table.begin(clock="3d", rating="casual")
    await table.refuses("no move to take back", table.command(ADA, "takeback", game=2))
    await table.tap("16-21", "32-28")
    asked = (await table.command(ADA, "takeback", game=2)).with_button("Allow takeback")
    assert "take back 16-21 in game #2. Your reply, 32-28, would go too." in asked.text
    await table.refuses("someone else", table.press(ADA, "Allow takeback", asked))
    await table.refuses("not playing", table.press(ONLOOKER, "Allow takeback", asked))
    await table.press(BOLA, "Allow takeback", asked)
    assert table.mover == ADA
    assert "16-21" in table.board.buttons
    await table.refuses("out of date", table.press(BOLA, "Allow takeback", asked))


async def test_a_vacation_is_shown_and_has_an_allowance(table):
    await table.begin(clock="1d")
    await table.tap("16-21", "32-28")
    (before,) = table.rows("SELECT deadline FROM games")[0]
    news = await table.command(ADA, "vacation", days=10)
    assert "20 days of vacation left" in news.text
    assert "Ada is away until 25 January" in table.board.text
    assert table.rows("SELECT deadline FROM games") == [(before + 10 * 86400,)]
    await table.refuses("more than you have left", table.command(ADA, "vacation", days=31))
    await table.wait(5)
    await table.refuses("how many days", table.command(ADA, "vacation", days="soon"))
    assert "16 days of vacation left" in (await table.command(ADA, "vacation", days="2 weeks")).text
    assert table.rows("SELECT deadline FROM games") == [(before + 14 * 86400,)]
    assert "29 days of vacation left" in (await table.command(ADA, "vacation", days="off")).text
    assert abs(table.rows("SELECT deadline FROM games")[0][0] - before) < 60


async def test_forgetting_resigns_and_leaves_no_name(table):
    await table.begin(clock="3d")
    await table.tap("16-21", "32-28")
    question = (await table.command(ADA, "forget")).with_button("Yes, forget me")
    await table.refuses("someone else", table.press(BOLA, "Yes, forget me", question))
    assert "Bola wins: Former player resigned" in (await table.press(ADA, "Yes, forget me", question)).text
    assert table.rows("SELECT name FROM players ORDER BY name") == [(BOLA,), ("Former player",)]
    assert table.actions == ["16-21", "32-28", "resignation"]
    assert not table.board.buttons
    await table.refuses("left for good", table.forge(BOLA, "rematch:1", table.board))
