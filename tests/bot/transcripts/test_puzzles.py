import pytest

from bot import puzzling
from engine.puzzles import Puzzle, puzzles_of
from rules.clocks import DAY
from rules.variants import VARIANTS
from tests.rooms.table import ADA, BOLA

SHOT = Puzzle.read("easy W:W26,27,32,35,36,37,42,43,49:B1,6,7,12,15,16,17,25,29 27-22 17x28 32x23x34")
WITH_A_HUFF = Puzzle.read("hard W:W28,38,48,50:BK5,15 50-45 15-20 h5")


@pytest.fixture
def only(monkeypatch):
    return lambda *chosen: monkeypatch.setattr(puzzling, "puzzles_of", lambda _: chosen)


def latest(table):
    return Puzzle.read(table.rows("SELECT puzzle FROM attempts ORDER BY id DESC")[0][0])


async def solve(table, who=ADA, **options):
    news = await table.command(who, "puzzle", **options)
    for move in latest(table).line[::2]:
        news = await table.command(who, "puzzle", move=move.replace("h", "huff "))
    return news[-1]


async def test_a_puzzle_is_solved_by_taps_over_a_restart(table, only):
    only(SHOT)
    [start] = await table.command(ADA, "puzzle", variant="international")
    assert "White to play and win" in start.text and start.picture
    assert {"27-22", "27-21", "49-44", "Give up"} <= set(start.buttons)
    await table.refuses("someone else's puzzle", table.press(BOLA, "27-22", start))
    await table.refuses("Try the puzzle first", table.forge(ADA, "solution:1:0", start))
    await table.restart(60)
    [middle] = await table.press(ADA, "27-22", start)
    assert "27-22 is right. Black answers 17x28." in middle.text and middle.edited
    await table.refuses("has moved on", table.forge(ADA, start.buttons["49-44"], middle))
    [end] = await table.press(ADA, "32x34", middle)
    assert "Solved! 27-22, 17x28, 32x23x34 wins material." in end.text and "Streak: 1" in end.text
    await table.refuses("is over", table.forge(ADA, middle.buttons["32x34"], end))
    assert "International" in (await table.press(ADA, "Next puzzle", end)).text


async def test_a_wrong_move_ends_the_streak_and_the_solution_waits_to_be_asked_for(table, only):
    only(SHOT)
    await solve(table, variant="international")
    assert "Streak: 2 in a row" in (await solve(table)).text
    [start] = await table.command(ADA, "puzzle")
    [page] = await table.press(ADA, "27-21", start)
    assert "27-21 lets the win slip" in page.text and "ends your streak of 2" in page.text
    assert "27-22" not in page.text
    await table.refuses("someone else's", table.press(BOLA, "Solution", page))
    for label in ("Solution", "Next move", "Next move", "Next move"):
        [page] = await table.press(ADA, label, page)
    assert "Solution: 27-22, 17x28, 32x23x34" in page.text and "From the start" in page.buttons
    assert "Streak: 1 in a row. Your best is 2." in (await solve(table)).text


async def test_a_declined_capture_is_answered_by_a_huff(table, only):
    only(WITH_A_HUFF)
    [start] = await table.command(ADA, "puzzle")
    [middle] = await table.press(ADA, "50-45", start)
    assert "Dark skipped a capture" in middle.text and "Huff 5" in middle.buttons
    assert "Solved! 50-45, 15-20, huff 5" in (await table.command(ADA, "puzzle", move="huff 5")).text


async def test_the_daily_puzzle_is_the_same_for_all_and_has_a_streak_of_days(table):
    assert "Daily streak: 1 day." in (await solve(table, grade="daily")).text
    first = latest(table)
    [other] = await table.command(BOLA, "puzzle", grade="daily")
    assert latest(table) == first and "for Bola" in other.text
    await table.press(BOLA, "Give up", other)
    assert "had your try" in (await table.command(BOLA, "puzzle", grade="daily")).text
    assert "solved today's" in (await table.command(ADA, "puzzle", grade="daily")).text
    await table.restart(DAY)
    assert "Daily streak: 2 days." in (await solve(table, grade="daily")).text
    assert latest(table) != first
    await table.restart(2 * DAY)
    assert "Daily streak: 1 day." in (await solve(table, grade="daily")).text


async def test_none_comes_again_until_all_have_been_seen_and_none_can_be_passed_over(table, only):
    three = puzzles_of(VARIANTS["english"])[:3]
    only(*three)
    seen = []
    for _ in range(4):
        await table.command(ADA, "puzzle", variant="english")
        [again] = await table.command(ADA, "puzzle", variant="english")
        seen.append(latest(table))
        await table.press(ADA, "Give up", again)
    assert set(seen[:3]) == set(three)
    assert table.rows("SELECT count(*) FROM attempts") == [(4,)]


async def test_bad_input_is_refused_and_costs_nothing(table):
    await table.refuses("no puzzle open", table.command(ADA, "puzzle", move="32-28"))
    [start] = await table.command(ADA, "puzzle", variant="english", grade="hard")
    assert "English, hard" in start.text
    for words, reason in {
        "frisian": "no puzzles for Frisian",
        "tricky": "not a variant, a grade or a move",
        "easy hard": "more than one grade",
        "english 11-15": "with no variant or grade",
        "99-98": "no square 99",
        "7": "not a move",
        "huff 7": "no huffing",
    }.items():
        await table.refuses(reason, table.command(ADA, "puzzle", move=words))
    for payload in ("puzzle:1:0:zz", "puzzle:9:0:1.2.0", "quit-puzzle:x:0", "next-puzzle:9"):
        await table.refuses("button", table.forge(ADA, payload, start))
    assert table.rows("SELECT ply, state FROM attempts") == [(0, "open")]


async def test_a_bare_reply_to_a_puzzle_is_not_played_in_a_game(table, only):
    only(SHOT)
    await table.begin(variant="international", fen="W:W27,50:B1")
    asked = (await table.command(ADA, "puzzle"))[-1]
    assert "17x28" in (await table.type(ADA, "27-22", asked)).text
    assert table.actions == []


@pytest.mark.parametrize("table", ["telegram"], indirect=True)
async def test_puzzles_keep_to_the_places_for_games(table):
    table.rows(
        f"""INSERT INTO spaces VALUES ('telegram:{table.room.group.id}', '{{"places": "elsewhere"}}')"""
    )
    [refusal] = await table.command(ADA, "puzzle")
    assert not refusal.picture and table.rows("SELECT * FROM attempts") == []
