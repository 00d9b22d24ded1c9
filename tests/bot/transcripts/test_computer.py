import multiprocessing
import random

from tests.rooms.table import ADA, BOLA


async def test_a_game_against_the_computer_is_played_to_its_end(table):
    chance = random.Random(1)
    await table.command(ADA, "play", variant="english", computer=3, side="second")
    assert "Last move: Level 3 computer" in table.board.text
    for _ in range(200):
        if "Rematch" in table.board.buttons:
            break
        await table.tap(chance.choice([label for label in table.board.buttons if label[0].isdigit()]))
    assert "wins" in table.board.text or "Draw:" in table.board.text
    await table.press(ADA, "Rematch", table.board)
    assert "game #2" in table.board.text
    assert table.mover == ADA


async def test_a_hint_names_the_winning_move_and_undo_takes_a_turn_back(table):
    await table.command(ADA, "play", variant="english", computer=1, side="first", fen="B:W18,19,27,29:B1,15")
    assert "I would play 15x24x31" in (await table.command(ADA, "hint")).text
    await table.refuses("no move to take back", table.command(ADA, "undo"))
    await table.play("15x24x31")
    assert len(table.actions) == 2
    await table.command(ADA, "undo")
    assert table.actions == []
    assert "15x22" in table.board.buttons


async def test_the_computer_takes_a_draw_only_when_it_suits_it(table):
    await table.command(ADA, "play", variant="english", computer=5, side="first", fen="B:W21-32:B1")
    assert "Level 5 computer declined the draw" in (await table.command(ADA, "draw")).text
    await table.command(ADA, "abort")
    await table.command(ADA, "play", variant="english", computer=5, side="first", fen="B:W32:B1-12")
    assert "both players agreed" in (await table.command(ADA, "draw", game=2)).text


async def test_there_is_no_help_with_a_game_against_a_person(table):
    await table.begin(variant="english", fen="B:W22,30:B3,4")
    await table.refuses("only against the computer", table.command(ADA, "hint"))
    await table.refuses("only against the computer", table.command(ADA, "undo"))
    for fen in ("B:W22,30:B3,4", "W:W29,30:B3,11"):
        await table.refuses("your game #1", table.command(ADA, "play", variant="losing", computer=8, fen=fen))
    await table.command(BOLA, "play", variant="english", computer=8, side="first", fen="W:W26,30:B3,4")
    await table.refuses("your game #1", table.command(BOLA, "move", move="26-22", game=2))


async def test_a_dead_engine_is_replaced_and_the_game_goes_on(table):
    await table.command(ADA, "play", variant="english", computer=2, side="second")
    for worker in multiprocessing.active_children():
        worker.kill()
    await table.tap(next(iter(table.board.buttons)))
    assert len(table.actions) == 3


async def test_undo_goes_on_from_a_game_that_the_computer_has_won(table):
    await table.command(ADA, "play", variant="english", computer=5, side="first", fen="B:W26:B10")
    await table.play("10-14 14-18")
    assert "Level 5 computer wins" in table.board.text
    await table.command(ADA, "undo")
    assert {"14-17", "14-18"} <= set(table.board.buttons)
    assert table.rows("SELECT status FROM games ORDER BY id") == [("over",), ("playing",)]
    await table.command(ADA, "undo")
    assert "10-14" in table.board.buttons
