import pytest

from bot.commands import ranking
from tests.rooms.table import ADA, BOLA, ONLOOKER


async def bola_resigns(table, **options):
    await table.begin(**options)
    await table.play("11-15 22-18" if options.get("variant") == "english" else "16-21 32-28")
    return await table.press(BOLA, "Yes, resign", (await table.command(BOLA, "resign"))[-1])


def naming(table, who):
    """Discord's room takes a person under the option's own name."""
    return {"player" if "Discord" in type(table.room).__name__ else "opponent": who}


async def test_a_rated_game_shows_in_the_caption_the_profile_and_the_leaderboard(table):
    assert "Nobody has finished a rated Nigerian game" in (await table.command(ADA, "leaderboard")).text
    assert "Ada has no results" in (await table.command(ADA, "profile")).text
    assert "Ratings: Ada 1662 (+162), Bola 1338 (-162)" in (await bola_resigns(table)).text
    await bola_resigns(table, variant="english", rating="casual")
    assert "No rated games" in (await table.command(ADA, "profile", variant="english")).text
    await table.begin(variant="english")
    await table.command(ADA, "draw")
    assert "Ada 1500 (+0)" in (await table.command(BOLA, "draw")).text
    profile = (await table.command(BOLA, "profile", **naming(table, ADA)))[-1]
    assert profile.text.splitlines() == [
        "Ada · English",
        "Rating: 1500 (provisional)",
        "Record in this chat: 1 won, 1 drawn, 0 lost",
        "All variants: 2 won, 1 drawn, 0 lost",
        "Against Bola: 1 won, 1 drawn, 0 lost",
    ]
    assert profile.picture
    other = await table.press(ONLOOKER, "Nigerian", profile)
    assert "Rating: 1662" in other.text
    assert "Against Chidi: no games yet" in other.text
    leaders = (await table.command(ONLOOKER, "leaderboard"))[-1]
    assert "🥇 1662? Ada\n🥈 1338? Bola" in leaders.text
    assert "🥇 1500? Bola\n🥇 1500? Ada" in (await table.press(ADA, "English", leaders)).text


async def test_history_is_paged_and_leads_to_a_replay(table, monkeypatch):
    monkeypatch.setattr(ranking, "GAMES_A_PAGE", 1)
    assert "Ada has no finished games" in (await table.command(ADA, "history")).text
    await bola_resigns(table)
    await table.begin()
    assert "Ratings" not in (await table.command(ADA, "abort")).text
    await bola_resigns(table, rating="casual")
    first = (await table.command(BOLA, "history"))[-1]
    assert "❌ Lost to Ada\n#3 · Nigerian · " in first.text
    assert list(first.buttons) == ["▶ 3", "Older ›"]
    second = (await table.press(BOLA, "Older ›", first))[-1]
    assert second.edited
    assert "No result v Ada\n#2" in second.text
    third = (await table.press(BOLA, "Older ›", second))[-1]
    assert "Lost to Ada (-162)\n#1" in third.text
    assert list(third.buttons) == ["▶ 1", "‹ Newer"]
    second = (await table.press(BOLA, "‹ Newer", third))[-1]
    assert "#2" in second.text
    assert (await table.press(BOLA, "‹ Newer", second))[-1].buttons == first.buttons
    assert (await table.press(BOLA, "▶ 3", first))[-1].picture


async def test_games_from_elsewhere_stay_hidden_even_from_forged_presses(table):
    await bola_resigns(table)
    table.rows("UPDATE results SET place = 'elsewhere' WHERE place != ''")
    table.rows("UPDATE tallies SET place = 'elsewhere' WHERE place != ''")
    assert "no finished games" in (await table.command(ONLOOKER, "history", **naming(table, ADA))).text
    assert "no results" in (await table.command(ONLOOKER, "profile", **naming(table, ADA))).text
    for forged in ("history:1:0", "history:999:5", "profile:1:nigerian", "profile:1:chess"):
        await table.refuses("no such games", table.forge(ONLOOKER, forged, table.board))
    for forged in ("history:1", "history:-1:0", "leaderboard:chess"):
        assert "Ada" not in (await table.forge(ONLOOKER, forged, table.board)).text


@pytest.mark.parametrize("table", ["terminal"], indirect=True)
@pytest.mark.parametrize("challenger", [ADA, BOLA])
@pytest.mark.parametrize("reason", ["has no pieces left", "is blocked", "resigned", "ran out of time"])
async def test_the_name_the_rating_and_the_pdn_result_agree(table, challenger, reason):
    fen = "B:W18:B14" if "pieces" in reason else "B:W29:B18,25" if "blocked" in reason else "B:W29:B1"
    await table.begin(challenger, variant="english", clock="30s", fen=fen)
    table.rows("UPDATE games SET rated = TRUE")  # As if play had led here from the usual start.
    if reason == "resigned":
        await table.play("1-5 29-25")
        news = await table.press(BOLA, "Yes, resign", (await table.command(BOLA, "resign"))[-1])
    elif reason == "ran out of time":
        await table.play("1-5 29-25 5-9")
        news = await table.wait(40)
    else:
        news = await table.play("14x23" if "pieces" in reason else "18-22")
    assert f"Ada wins: Bola {reason}" in news.text
    assert "Ada 1662 (+162)" in news.text
    assert "Bola 1338 (-162)" in news.text
    assert "Beat Bola (+162)" in (await table.command(ADA, "history")).text
    pdn = (await table.command(ADA, "pdn"))[-1].file.data.decode()
    assert '[Black "Ada"]' in pdn
    assert '[Result "0-1"]' in pdn


@pytest.mark.parametrize("table", ["discord"], indirect=True)
async def test_an_empty_answer_is_for_the_asker_alone(table):
    for name in ("profile", "history", "leaderboard"):
        assert (await table.room._actor(ADA).slash(table.room.channel, name)).response.ephemeral
