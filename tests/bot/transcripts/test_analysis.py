from functools import partial

import pytest

from bot import reviewing
from bot.exporting import load_stored
from bot.wording.analysis import chart_legend
from engine import review
from tests.rooms.table import ADA, BOLA, ONLOOKER


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr(review, "GLANCE_NODES", 5_000)
    monkeypatch.setattr(review, "CLOSE_NODES", 20_000)
    monkeypatch.setattr(reviewing, "POSITION_NODES", 20_000)


async def lost_game(table):
    await table.begin(variant="english", clock="none", fen="B:W18,21,27,29,30:B1,2,3,6,10")
    await table.play("10-14 18x9 6x13 27-23 13-17 21x14")
    question = await table.command(ADA, "resign")
    assert "wins" in (await table.press(ADA, "Yes, resign", question.with_button("Yes, resign"))).text


async def test_a_lost_game_gets_a_chart_and_its_mistakes_on_one_message(table):
    await lost_game(table)
    news = await table.command(ADA, "analyse")
    chart = news[-1]
    assert "Analysing: 0 of 7" in news.text
    assert chart.edited and chart.file.data.startswith(b"\x89PNG")
    assert "Ada, move 3: 13-17 was a blunder." in chart.text
    await table.restart(60)
    [page] = await table.press(ADA, "Mistake 1", chart)
    assert "Play goes on: 21x14" in page.text
    assert "❌ 13-17 leaves Ada" in page.text
    assert "The board is before that move" in page.text and page.picture and page.id == chart.id
    for _ in range(2):
        [page] = await table.press(ADA, "Played ▶", page)
    assert "The board is after 21x14" in page.text
    [page] = await table.press(ADA, "Better ▶", page)
    assert "The board is after" in page.text and "after 13-17" not in page.text
    [theirs] = await table.press(BOLA, "Played ▶", page)
    assert (theirs.id == page.id) == ("Terminal" in type(table.room).__name__)
    assert (await table.press(ADA, "Chart", page))[-1].file == chart.file
    [again] = await table.command(ONLOOKER, "analyse", game=1)
    assert again.file == chart.file
    for payload in ("review:1:7:played:0", "review:1:1:worse:0", "review:1:1:better:9"):
        await table.refuses("button", table.forge(ADA, payload, chart))
    table.rows("DELETE FROM reviews")
    await table.refuses("no longer have", table.press(ADA, "Mistake 1", again))


@pytest.mark.parametrize("table", ["terminal"], indirect=True)
async def test_a_chart_names_the_players_and_is_dropped_when_one_is_forgotten(table):
    await lost_game(table)
    score = await table.room.service.transact(partial(load_stored, "1"))
    assert chart_legend(score)[0] == "Above 0, Bola is ahead. Below, Ada."
    await table.command(ADA, "analyse")
    assert table.rows("SELECT reference FROM reviews") == [("1",)]
    await table.press(BOLA, "Yes, forget me", (await table.command(BOLA, "forget"))[-1])
    assert table.rows("SELECT reference FROM reviews") == []


@pytest.mark.parametrize("table", ["telegram"], indirect=True)
async def test_an_import_is_followed_past_a_draw_and_cut_short_if_endless(table, monkeypatch):
    text = '[GameType "21"] [FEN "B:WK29:BK4"] ' + "4-8 29-25 8-4 25-29 " * 76
    await table.command(ADA, "import", file=("long.pdn", text.encode()))
    monkeypatch.setattr(review, "GLANCE_NODES", 100)
    news = await table.command(ADA, "analyse", game="i1")
    assert len(news) <= 4 and "101 of 301 positions" in news.text
    assert "Only the first 150 moves" in news[-1].text and "no serious mistake by Dark" in news[-1].text


async def test_a_position_gets_its_best_line(table):
    news = await table.command(ADA, "analyse", variant="english", fen="B:W19,27:B1,15")
    assert "Dark has a forced win" in news[-1].text and "Best line: 15x24x31" in news[-1].text
    assert news[-1].picture


async def test_there_is_no_help_with_a_live_game_by_any_road(table):
    await lost_game(table)
    chart = (await table.command(ADA, "analyse"))[-1]
    live = "B:W21,23,29,30:B1,2,3,13"
    await table.begin(variant="english", clock="none", fen=live)
    await table.command(ADA, "import", variant="english", text='[FEN "W:W21,27,29,30:B1,2,3,13"] 27-23 1-5')
    await table.refuses("still going on", table.command(ADA, "analyse", game=2))
    for asked in (
        {"variant": "english", "fen": live},
        {"variant": "english-huff", "fen": "W:W20,30,31,32:B3,4,10,12"},
        {"variant": "english", "fen": "W:W21,23,29,30:B1,2,8,13"},
        {"game": 1},
        {"game": "i1"},
    ):
        await table.refuses(
            "your game #2", table.command(BOLA if "fen" in asked else ADA, "analyse", **asked)
        )
    await table.refuses("your game #2", table.press(BOLA, "Mistake 1", chart))
    assert "Best line" in (await table.command(ONLOOKER, "analyse", variant="english", fen=live)).text


async def test_a_best_line_may_not_run_through_a_live_position(table):
    await table.begin(variant="english", clock="none", fen="B:W15,30:B1,2")
    news = await table.command(ADA, "analyse", variant="english", fen="W:W22,30:B1,2,18")
    assert "your game #1" in news[-1].text and "Best line" not in news.text


async def test_bad_input_is_refused(table):
    await table.refuses("no finished game", table.command(ADA, "analyse"))
    await table.refuses("no game #9", table.command(ADA, "analyse", game=9))
    await table.refuses("goes with a position", table.command(ADA, "analyse", variant="english"))
    for words, reason in {
        "please": "not a game or a position",
        "W:W99:B1": "off the board",
        "W:nonsense": "not a FEN",
        "W:W:B1": "already decided",
        "chess W:W31:B1": "no variant called",
        "#1 W:W31:B1": "not both",
    }.items():
        await table.refuses(reason, table.command(ADA, "analyse", fen=words))
    assert table.rows("SELECT * FROM tasks") == []
