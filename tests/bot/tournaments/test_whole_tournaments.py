"""Each kind of tournament on each platform, and what differs between the platforms."""

import csv
import io

import pytest

from bot.tasks import TaskRunner
from tests.bot.tournaments.club import ORGANISER


@pytest.mark.parametrize("platform", ["terminal", "discord", "telegram"])
@pytest.mark.parametrize("format", ["round-robin", "swiss", "knockout"])
async def test_a_tournament_with_a_no_show_a_restart_and_a_withdrawal(club, platform, format, monkeypatch):
    await club.start(format, 4)
    first_round = club.live
    assert len(first_round) == 2
    if platform == "discord":
        assert {club.boards[game].place[:5] for game in first_round} == {"T1 R1"}
        assert len({club.boards[game].place for game in first_round}) == 2
    assert {"Ada", "Bola", "Chidi", "Dayo"} <= set(club.shown.pings)

    _, no_show = first_round[game := club.game_of("Ada")]
    await club.resign(first_round[3 - game][1])
    await club.tap("Ada", "Ready", club.boards[game])
    reminder = await club.pass_time(310)
    assert reminder.pings == [no_show] and "press Ready, or you forfeit" in reminder.text

    with monkeypatch.context() as patch:
        patch.setattr(TaskRunner, "start", lambda *_: None)
        news = await club.pass_time(300)
    assert f"Ada wins by forfeit: {no_show} did not show up" in news.text
    assert "Rematch" not in club.boards[game].buttons and not club.live
    await club.restart(down_for=60)
    assert len(club.live) == (1 if format == "knockout" else 2)

    [leaver] = set(club.live[club.game_of("Ada")]) - {"Ada"}
    question = await club.order("withdraw", player=leaver)
    assert f"Olu withdrew {leaver}" in (await club.tap(ORGANISER, f"Withdraw {leaver}", question)).text
    await club.play_out()
    assert club.shown.text.count("Ada wins Tournament T1") == 1
    assert "Final standings" in club.standings.text
    posted = [seen.text.splitlines()[0] for seen in club.shown if "Table" in seen.buttons and not seen.edited]
    assert len(posted) == len(set(posted)) == (3 if format == "knockout" else 4)

    assert (await club.tap("Efe", "Table", club.standings))[-1].file.data.startswith(b"\x89PNG")
    table, played = (seen.file.data.decode("utf-8-sig") for seen in await club.order("export") if seen.file)
    assert next(csv.DictReader(io.StringIO(table)))["Name"] == "Ada"
    assert '[Event "Tournament T1"]' in played and '[Round "1"]' in played


@pytest.mark.parametrize("platform", ["telegram"])
async def test_boards_go_to_private_chats_where_they_can_and_a_blocked_player_is_called_in_the_group(club):
    telegram = club.room.telegram
    for name in ("Ada", "Bola", "Dayo"):
        telegram.say(telegram.user(name), telegram.private(telegram.user(name)), "/games")
    await club.settle()
    telegram.fail(
        "sendPhoto",
        403,
        "Forbidden: bot was blocked by the user",
        times=9,
        chat=telegram.private(telegram.user("Dayo")),
    )
    news = await club.start("round-robin", 4)
    in_group = [seen.id[0] == club.room.group.id for seen in news if "Ready" in seen.buttons]
    assert sorted(in_group) == [False, False, True]
    reminders = await club.pass_time(310)
    [call] = (seen for seen in reminders if "Dayo" in seen.pings)
    assert call.id[0] == club.room.group.id
    assert "Waiting for Ada to" in (await club.tap("Dayo", "Ready", call)).text


@pytest.mark.parametrize("platform", ["telegram"])
async def test_a_game_played_in_private_counts_for_the_groups_leaderboard(club):
    telegram = club.room.telegram
    for user in map(telegram.user, ("Ada", "Bola")):
        telegram.say(user, telegram.private(user), "/start")
    await club.settle()
    news = await club.start("knockout", 2)
    boards = {seen.id[0]: seen for seen in news if "Ready" in seen.buttons}
    assert club.room.group.id not in boards
    for name in ("Ada", "Bola"):
        await club.tap(name, "Ready", boards[telegram.private(telegram.user(name)).id])
    for name, words in (("Ada", "16-21"), ("Bola", "32-28"), ("Bola", "/resign")):
        telegram.say(telegram.user(name), telegram.private(telegram.user(name)), words)
        news = await club.settle()
    await club.tap("Bola", "Yes, resign", news)
    assert club.rows("SELECT space FROM rankings") == [(f"telegram:{club.room.group.id}",)] * 2
    assert "Lost to Ada" in (await club.command("Bola", "history")).text
    assert "record #1" in (await club.command("Efe", "replay", game=1)).text


@pytest.mark.parametrize("platform", ["discord"])
async def test_a_game_in_a_thread_is_linked_and_visible_in_the_tournaments_channel_alone(club):
    room = club.room
    club.invitation = (await club.command(ORGANISER, "tournament", format="knockout"))[-1]
    for name in ("Ada", "Bola"):
        await club.tap(name, "Join", club.invitation)
    await club.order("start")
    [thread] = room.channel.threads
    for news in (await club.tap("Ada", "My game", club.standings), await club.command("Efe", "board")):
        assert f"<#{thread.id}>" in room._sent[news[-1].id].content
    assert f"<#{thread.id}>" in room._sent[club.standings.id].content
    assert len(club.rows("SELECT * FROM boards")) == 1

    home, room.channel = room.channel, thread
    assert "Game #1, Ada v Bola" in (await club.order("correct")).text
    room.channel = home
    assert "Ada v Bola" in str(await room._actor(ORGANISER).autocomplete(home, "tournament", "game", "bo"))
    await club.tap("Bola", "Yes, leave", await club.order("leave", "Bola"))
    assert "#1" in (await club.command("Ada", "history")).text
    assert "record #1" in (await club.command("Ada", "replay")).text
    assert "record #1" in (await club.command("Efe", "pdn", game=1)).text

    room.channel = room.guild.create_text_channel("elsewhere")
    assert "record #1" in (await club.command("Ada", "replay", game=1)).text
    for name in ("replay", "pdn", "board"):
        assert "no game #1" in (await club.command("Efe", name, game=1)).text
    assert "no finished games" in (await club.command("Ada", "history")).text


@pytest.mark.parametrize("platform", ["telegram"])
async def test_an_admin_may_rule_and_the_tournament_follows_its_group_to_a_new_id(club):
    await club.start("round-robin", 2)
    room = club.room
    room.group.admins.append(room.telegram.user("Efe"))
    assert "Efe extended the deadline" in (await club.order("extend", "Efe", time="5m")).text
    room.group = room.telegram.migrate(room.telegram.user("Efe"), room.group)
    await club.settle()
    assert "Ada wins Tournament T1" in (await club.order("correct", game=1, result="2-0")).text


@pytest.mark.parametrize("platform", ["discord"])
async def test_a_deleted_thread_sends_the_board_to_its_players_and_the_tournament_goes_on(club):
    await club.start("knockout", 2)
    await club.get_ready(1)
    [thread] = club.room.channel.threads
    club.room.env.backend.delete_channel(thread.id)
    news = await club.order("extend", time="1m")
    assert sorted(seen.place for seen in news if "here is its board" in seen.text) == ["@Ada", "@Bola"]
    news = await club.pass_time(700)
    assert "Bola wins by forfeit" in news.text and "Tournament T1 is over" in news.text


@pytest.mark.parametrize("platform", ["discord"])
async def test_a_thread_deleted_before_ready_is_noticed_by_the_reminder(club):
    await club.start("knockout", 2)
    [thread] = club.room.channel.threads
    club.room.env.backend.delete_channel(thread.id)
    news = await club.pass_time(310)
    assert sorted(seen.place for seen in news if "Ready" in seen.buttons) == ["@Ada", "@Bola"]
