from tests.rooms.table import ADA, BOLA, ONLOOKER

KING_CAN_CAPTURE = "W:WK46,35:B5,28"
MAN_CAN_CAPTURE = "B:W18,30:B4,14"


async def test_nothing_gives_away_a_capture_that_a_king_may_decline(table):
    await table.begin(fen=KING_CAN_CAPTURE)
    assert list(table.board.buttons)[:-2] == [
        "35-30", "46-10", "46-14", "46-19", "46-23", "46-32", "46-37", "46-41",
    ]  # fmt: skip
    refusal = await table.refuses("do not move backward", table.type(ADA, "35-40", table.board))
    assert "46x" not in refusal.text
    assert "huff" not in (table.board.text + refusal.text).lower()


async def test_a_nigerian_huff_takes_the_turn_and_names_the_missed_capture(table):
    await table.begin(fen=KING_CAN_CAPTURE)
    (offer,) = await table.tap("46-41")
    assert not offer.edited
    assert "Huff 41" in offer.buttons
    assert "Force capture" not in offer.buttons
    await table.refuses("only in English with huffing", table.command(BOLA, "force"))
    await table.refuses("No piece on 35", table.command(BOLA, "huff", square="35"))
    await table.tap("Huff 41")
    assert "Bola huffed the piece on 41, which could have captured 46x" in table.board.text
    assert "Ada played 46-41 instead of 46x" in table.board.text
    assert table.mover == ADA
    await table.refuses("nothing to huff", table.command(ADA, "huff"))


async def test_fire_huffs_and_asks_which_if_there_are_several(table):
    await table.begin(variant="nigerian-expert", fen="W:W28,29,45:B5,33")
    assert list(table.board.buttons) == ["28", "29", "45", "Draw", "Resign"]
    await table.tap("45", "45-40")
    assert not await table.react(ONLOOKER, "🔥", table.board)
    assert not await table.react(ADA, "🔥", table.board)
    question = await table.refuses("Which do you huff", table.react(BOLA, "🔥", table.board))
    await table.press(BOLA, "Huff 29", question[-1])
    assert table.actions == ["45-40", "h29"]


async def test_moving_waives_the_huff(table):
    await table.begin(fen=KING_CAN_CAPTURE)
    (offer,) = await table.tap("35-30")
    await table.tap("28-33", "46-41")
    assert not await table.react(BOLA, "🔥", offer)
    await table.refuses("out of date", table.press(BOLA, "Huff 46", offer))


async def test_an_english_huff_is_followed_by_a_move(table):
    await table.begin(variant="english-huff", fen=MAN_CAN_CAPTURE)
    await table.play("4-8")
    await table.command(BOLA, "huff")
    assert table.mover == BOLA
    await table.play("18-14")
    assert "which could have captured 14x23" in table.board.text
    assert table.actions == ["4-8", "h14", "18-14"]


async def test_a_forced_capture_must_be_played(table):
    await table.begin(variant="english-huff", fen=MAN_CAN_CAPTURE)
    refusal = await table.refuses("do not move backward", table.type(ADA, "14-9", table.board))
    assert "23" not in refusal.text
    await table.play("4-8")
    await table.tap("Force capture")
    assert "4-8 is taken back, as it missed 14x23" in table.board.text
    await table.refuses("forced the capture: 14x23", table.type(ADA, "4-8", table.board))
    await table.tap("14", "14x23")
    assert table.mover == BOLA


async def test_a_player_blocked_by_a_skipped_capture_may_still_huff_or_force(table):
    await table.begin(variant="english-huff", fen="B:W14:B1,5,7,9,10")
    await table.play("1-6")
    assert list(table.board.buttons) == ["Huff 9", "Huff 10", "Force capture", "14", "Draw", "Resign"]
    await table.refuses("cannot move", table.tap("14"))
    await table.tap("Huff 9", "14", "14-9")
    assert table.actions == ["1-6", "h9", "14-9"]
