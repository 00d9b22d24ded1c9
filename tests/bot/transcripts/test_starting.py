from tests.rooms.table import ADA, BOLA, ONLOOKER

HOSTILE = "@everyone <b>*_[x](y)"


async def test_a_challenge_states_its_terms_and_pings_only_the_opponent(table):
    news = await table.command(ADA, "play", opponent=BOLA, clock="30s")
    assert list(news[-1].buttons) == ["Accept", "Cancel"]
    assert "Nigerian, 10×10, 30 seconds a turn" in news.text
    assert "A king that skips a capture may be huffed" in news.text
    assert news.pings == [BOLA]
    await table.refuses("is for Bola", table.press(ONLOOKER, "Accept", news[-1]))
    await table.refuses("your own challenge", table.press(ADA, "Accept", news[-1]))
    await table.refuses("Only the challenger", table.press(ONLOOKER, "Cancel", news[-1]))
    started = await table.press(BOLA, "Accept", news[-1])
    assert sorted(started.pings) == sorted({ADA, table.mover})
    await table.refuses("already been accepted", table.press(BOLA, "Accept", news[-1]))


async def test_a_new_english_game_agrees_with_itself(table):
    await table.begin(variant="english")
    assert "Ada (Dark)" in table.board.text
    assert table.mover == ADA
    assert list(table.board.buttons) == [
        "9-13", "9-14", "10-14", "10-15", "11-15", "11-16", "12-16", "Draw", "Resign",
    ]  # fmt: skip
    assert "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3," in (await table.command(ONLOOKER, "fen")).text


async def test_a_cancelled_or_expired_challenge_cannot_be_accepted(table):
    cancelled = (await table.command(ADA, "play"))[-1]
    assert "was cancelled" in (await table.press(ADA, "Cancel", cancelled)).text
    await table.refuses("was cancelled", table.press(BOLA, "Accept", cancelled))
    forgotten = (await table.command(ADA, "play", clock="30s"))[-1]
    assert "expired" in (await table.wait(31 * 60)).text
    await table.refuses("has expired", table.press(BOLA, "Accept", forgotten))


async def test_bad_terms_are_refused_with_the_cause(table):
    await table.refuses("“15x” is not a clock", table.command(ADA, "play", clock="15x"))
    await table.refuses("1d to 14d", table.command(ADA, "play", clock="15d"))
    await table.refuses("55 is off the board", table.command(ADA, "play", fen="W:WK4,WK5,55:B4"))
    await table.refuses("crowning row", table.command(ADA, "play", fen="W:W4:B49"))
    await table.refuses("already decided", table.command(ADA, "play", fen="B:W50:B"))
    await table.refuses("cannot challenge yourself", table.command(ADA, "play", opponent=ADA))


async def test_a_name_is_only_text(table):
    challenge = await table.command(HOSTILE, "play", side="second")
    assert f"{HOSTILE} challenges anyone" in challenge.text
    started = await table.press(BOLA, "Accept", challenge[-1])
    assert f"{HOSTILE} (Light)" in started.text
    assert (challenge.pings, sorted(started.pings)) == ([], [HOSTILE, BOLA])


async def test_with_two_games_the_bot_asks_which_even_if_the_move_fits_only_one(table):
    await table.begin()
    await table.begin(variant="english")
    question = await table.refuses("Which game", table.command(ADA, "move", move="16-21"))
    assert list(question[-1].buttons) == ["#2 v Bola", "#1 v Bola"]
    await table.refuses("someone else", table.press(BOLA, "#1 v Bola", question[-1]))
    await table.press(ADA, "#1 v Bola", question[-1])
    await table.command(ADA, "move", move="11-15", game=2)
    assert table.actions == ["16-21", "11-15"]
    await table.refuses("no game #7", table.command(ADA, "move", move="11-15", game=7))


async def test_help_fits_one_screen_and_start_greets(table):
    (shown,) = await table.command(ADA, "help")
    page = shown.text
    assert all(words in page for words in ("Nigerian", "16-21", "without pictures", "/rules", "/tournament"))
    assert "/vacation – " in (await table.press(ADA, "Slow games", shown)).text
    assert all(f"/{name}" in page for name in ("play", "move", "huff", "force", "draw", "resign", "abort"))
    assert len(page.splitlines()) <= 20
    assert "Hello, Ada" in (await table.command(ADA, "start")).text
    await table.refuses("no game going here", table.command(ADA, "resign"))
