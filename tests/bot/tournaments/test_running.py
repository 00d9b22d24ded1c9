"""Entries, forfeits, rulings and bad input, which are the same on every platform."""

import asyncio

import pytest

from bot.request import Command, Press, Request
from bot.tournaments import progress, seating
from bot.tournaments.directing import DirectTournament
from rules.clocks import DAY
from rules.pdn import read_records
from storage.values import Person
from tests.bot.tournaments.club import ORGANISER


async def says(club, line, who=ORGANISER):
    return (await club.type(who, f"/tournament {line}", None)).text


async def test_the_words_of_create(club):
    for words, answer in [
        ("", "Which kind"),
        ("double swiss 5+3", "Which kind"),
        ("swiss none", "needs a clock"),
        ("swiss 5+3 0 rounds", "from 1 to 30"),
        ("knockout 5+3 4 rounds", "Only a Swiss"),
        ("swiss 5+3 at 25:61", "Give a start"),
        ("swiss 5+3 2001-01-01 10:00", "Give a start"),
        ("swiss 5+3 in 99d", "Give a start"),
        ("swiss 5+3 start soon", "Give a start"),
        ("swiss 5+3 computer", "between people"),
        ("swiss 5+3 banana", "banana"),
        ("5+3 SWISS 7 rounds casual", "Swiss of 7 rounds, Nigerian, 5 minutes each"),
        ("round robin double checkers 3d ballot", "Double round robin, English, 3 days a move"),
        ("knock-out 2h in 90 minutes called Swiss in 2h", "Swiss in 2h (T3)"),
        ("league 30s at 9:30", "It starts in 1 hour 30 minutes, on 15 January at 09:30 UTC"),
        ("swiss 30s at 13pm", "Give a start"),
        ("swiss 30s 12 AM", "16 January at 00:00"),
        ("swiss 5+3 tomorrow at 19:30", "16 January at 19:30"),
        ("swiss 5+3 start 7am Tomorrow", "16 January at 07:00"),
        ("swiss 5+3 tomorrow", "Give a start"),
        ("swiss 5+3 tomorrow in 2h", "Give a start"),
        ("knockout Friday Cup", "or a start.\nA name goes last"),
        ("knockout englsh", "Did you mean english?"),
    ]:
        assert answer in await says(club, f"create {words}"), words
    assert "Add its number" in await says(club, "join")
    assert "you are in Tournament T2" in await says(club, "join t2")
    assert "no tournament T9" in await says(club, "join t9")
    assert "opens a tournament" in await says(club, "dance")


async def test_entries(club, monkeypatch):
    monkeypatch.setattr(progress, "MOST_PLAYERS", 3)
    assert "no tournament here" in await says(club, "join")
    await club.open("swiss", 1, rounds=9)
    assert "only one has joined" in await says(club, "start")
    assert "already joined" in await says(club, "join", "Ada")
    assert "not playing" in await says(club, "leave", "Bola")
    for name in ("Bola", "Chidi"):
        await says(club, "join", name)
    assert "It is full" in await says(club, "join", "Dayo")
    assert "2 players: Ada, Chidi" in await says(club, "leave", "Bola")
    assert "With 2 players, Tournament T1 has 1 round" in await says(club, "start")
    assert "in its last round" in await says(club, "join", "Dayo")


async def test_a_start_is_in_the_organisers_zone_or_else_the_groups(club):
    await club.open("swiss", 0)
    space = club.room.terminal.chat.space
    club.rows(f"""INSERT INTO spaces VALUES ('{space}', '{{"zone": "Africa/Lagos"}}')""")
    assert "in 10 hours, on 15 January at 19:00 WAT" in await says(club, "create swiss 5+3 at 19:00")
    club.rows("""UPDATE players SET preferences = '{"zone": "Asia/Dubai"}'""")
    assert "in 7 hours 30 minutes, on 15 January at 19:30 UTC+04" in await says(club, "swiss 5+3 7:30pm")


async def test_a_tournament_that_nobody_starts_expires(club):
    await club.open("swiss", 2)
    club.rows(f"UPDATE tournaments SET changed_at = changed_at - {14 * DAY - 60}")
    assert not await club.wait(30)
    news = await club.wait(60)
    assert news.pings == [ORGANISER] and "is closed" in news.text and not club.live
    assert "was cancelled" in await says(club, "join", "Chidi")


async def test_whoever_was_ready_first_is_called_and_reminded_to_move(club):
    await club.start("knockout", 2)
    await club.tap("Bola", "Ready", club.boards[1])
    news = await club.tap("Ada", "Ready", club.boards[1])
    assert sorted(news.pings) == ["Ada", "Bola"] and "Bola moves second" in news.text
    await club.type("Ada", "16-21", None)
    reminder = await club.pass_time(310)
    assert reminder.pings == ["Bola"] and "make your first move" in reminder.text
    assert "Bola made no first move in time" in (await club.pass_time(300)).text


@pytest.mark.parametrize(("format", "idle"), [("swiss", ["Efe"]), ("knockout", ["Ada", "Bola", "Chidi"])])
async def test_players_with_a_bye_are_told(club, format, idle):
    [bye] = (seen for seen in await club.start(format, 5) if "you have a bye" in seen.text)
    assert bye.pings == idle


async def test_a_latecomer_enters_a_swiss_by_the_organisers_leave(club):
    await club.start("swiss", 3)
    await club.command("Efe", "history")
    [(stranger,)] = club.rows("SELECT id FROM players WHERE name = 'Efe'")
    assert "no such player" in (await club.forge(ORGANISER, f"admit:1:{stranger}", club.standings)).text
    asked = await club.order("join", "Dayo")
    assert asked.pings == [ORGANISER] and "Dayo asks to enter Tournament T1 late" in asked.text
    assert "Only the tournament's organiser" in (await club.tap("Dayo", "Admit Dayo", asked)).text
    assert "Olu admitted Dayo" in (await club.tap(ORGANISER, "Admit Dayo", asked)).text
    assert "Dayo is in the tournament already" in (await club.tap(ORGANISER, "Admit Dayo", asked)).text
    await club.resign(club.live[1][1])
    assert len(club.live) == 2 and club.game_of("Dayo")
    await club.play_out()
    assert set(club.points) == {"Ada", "Bola", "Chidi", "Dayo"} and "Final standings" in club.standings.text


async def test_a_withdrawal_pings_both_players_is_in_the_pdn_and_can_be_undone(club):
    await club.start("double-round-robin", 4)
    [other] = set(club.live[game := club.game_of("Ada")]) - {"Ada"}
    news = await club.tap(ORGANISER, "Withdraw Ada", await club.order("withdraw", player="Ada"))
    assert news.pings == ["Ada", other]
    assert f"withdrew Ada, who forfeits game #{game}" in (await club.order("export"))[-1].file.data.decode()
    assert "already started" in await says(club, "join", "Efe")
    assert "among those withdrawn" in await says(club, "admit Bola")
    assert (
        "reinstated Ada"
        in (await club.tap(ORGANISER, "Admit Ada", await club.order("admit", player="Ada"))).text
    )
    await club.resign(club.live[3 - game][1])
    assert club.game_of("Ada")


async def test_a_retry_opens_no_second_thread(club, monkeypatch):
    titles, faults, start_game = [], [RuntimeError("a passing fault")], seating.start_game

    async def open_thread(_, title):
        titles.append(title)

    def falter(*arguments):
        if faults:
            raise faults.pop()
        start_game(*arguments)

    monkeypatch.setattr(club.room.terminal, "open_thread", open_thread)
    monkeypatch.setattr(seating, "start_game", falter)
    await club.start("knockout", 2)
    assert club.live and titles == ["T1 R1: Ada v Bola"] and not faults


async def test_a_start_by_time_waits_for_enough_players(club):
    await club.open("knockout", 1, start="in 1m")
    assert "put the start off by 1 minute" in await says(club, "extend 1m")
    assert not await club.wait(100)
    news = await club.wait(30)
    assert news.pings == [ORGANISER] and "Entries stay open" in news.text
    await club.open("knockout", 2, start="in 1m")
    await club.wait(70)
    assert list(club.live.values()) == [["Ada", "Bola"]]


async def test_two_starts_at_once_and_a_round_paired_twice_give_one_set_of_games(club):
    await club.open("swiss", 4)
    room, olu = club.room, Person("terminal", "olu", ORGANISER)
    start = Press(club.invitation.buttons["Start"])
    await asyncio.gather(
        *(
            room.service.handle(Request(event, olu, room.terminal.chat, room.time.now(), start))
            for event in "ab"
        ),
        *(
            room.service.transact(lambda tx: DirectTournament(tournament_id=1).submit(tx, room.terminal.name))
            for _ in range(2)
        ),
    )
    news = await club.wait(0)
    assert "already started" in news.text
    assert len({seen.id for seen in news if "Press Ready on your board" in seen.text}) == 1
    assert len(club.live) == 2


async def test_seeds_follow_the_ratings(club):
    await club.start("knockout", 2)
    await club.get_ready(1)
    await club.type("Ada", "16-21", None)
    await club.type("Bola", "32-28", None)
    await club.resign("Ada")
    assert "Bola v Ada" in (await club.start("knockout", 2)).text


async def test_nobody_moves_until_both_are_ready_and_an_abort_forfeits(club):
    await club.start("round-robin", 2, rating="casual")
    board = club.boards[1]
    assert "Waiting for" in (await club.command("Ada", "move", move="16-21")).text
    assert "Chidi" not in (await club.tap("Chidi", "Ready", board)).text
    await club.tap("Ada", "Ready", board)
    assert "ready already" in (await club.tap("Ada", "Ready", board)).text
    await club.tap("Bola", "Ready", board)
    await club.command("Ada", "move", move="16-21")
    for help in ("hint", "undo", "takeback"):
        await club.command("Ada", help)
    assert club.rows("SELECT asks_takeback, text FROM games, actions") == [(None, "16-21")]
    assert "Bola wins by forfeit" in (await club.command("Ada", "abort")).text
    assert club.points == {"Bola": 2, "Ada": 0}


async def test_two_no_shows_score_nothing_and_in_a_knockout_the_higher_seed_goes_on(club):
    await club.start("knockout", 2)
    news = await club.pass_time(610)
    assert "neither player showed up" in news.text and "with no winner" in news.text
    assert "1. Ada" in club.standings.text
    table = (await club.order("export"))[-1].file.data
    assert b"Ada,1,Unbeaten" in table and b"Winner" not in table
    await club.start("round-robin", 2)
    await club.pass_time(610)
    assert club.points == {"Ada": 0, "Bola": 0}


async def test_an_outage_gives_the_time_to_get_ready_again(club):
    await club.start("knockout", 2)
    await club.pass_time(500)
    await club.restart(down_for=3600)
    await club.pass_time(500)
    assert club.live and "Ready" in club.boards[1].buttons


async def test_whoever_has_left_the_server_is_dropped_after_two_rounds(club):
    await club.start("round-robin", 4)
    for _ in range(2):
        [other] = set(club.live) - {game := club.game_of("Bola")}
        await club.draw(other)
        await club.tap(*set(club.live[game]) - {"Bola"}, "Ready", club.boards[game])
        news = await club.pass_time(610)
    assert "Bola missed two rounds in a row" in news.text
    await club.play_out()
    assert club.points["Bola"] == 0 and sum(club.points.values()) == 12


async def test_nobody_is_dropped_as_the_last_round_ends(club):
    await club.start("double-round-robin", 2)
    for _ in range(2):
        await club.tap("Ada", "Ready", club.boards[club.game_of("Ada")])
        news = await club.pass_time(610)
    assert "withdrawn" not in news.text and "(left)" not in news.text
    assert club.points == {"Ada": 4, "Bola": 0}


async def test_a_vacation_stops_no_clock_but_an_extension_does(club):
    await club.start("round-robin", 2, clock="3d")
    await club.command("Ada", "vacation", days=20)
    assert "game #1 by 2 days" in await says(club, "extend 2d #1")
    await club.pass_time(4 * DAY)
    assert club.live
    assert "Bola wins by forfeit" in (await club.pass_time(DAY + 10)).text


async def test_a_balloted_opening_is_played_with_both_colours_and_is_rated(club):
    await club.start("round-robin", 2, variant="english", openings="ballot")
    assert "Balloted opening: " in club.boards[1].text
    await club.play_out()
    one, other = club.rows("SELECT start, rated, white_id, black_id FROM games")
    assert one[:2] == other[:2] and one[1] and one[2:] == other[:1:-1]
    assert club.points == {"Ada": 4, "Bola": 0}
    pdn = (await club.order("export"))[-1].file.data.decode()
    legs = list(read_records(pdn))
    assert [(leg.tags["Round"], len(leg.actions), leg.error) for leg in legs] == [
        ("1.1", 3, None),
        ("1.2", 3, None),
    ]
    assert "FEN" not in pdn and (await club.command("Ada", "pdn", game=1))[-1].file.data.decode() in pdn


async def test_a_drawn_knockout_game_is_played_again(club):
    await club.start("knockout", 2)
    assert "Final, tie-break: Bola v Ada" in (await club.draw(1)).text
    assert "Ada wins Tournament T1" in (await club.draw(2)).text


async def test_nobody_else_can_rule(club):
    await club.start("round-robin", 3)
    before = club.rows("SELECT * FROM tournaments, pairings, entrants, games")
    for line in ("start", "extend 1d", "withdraw Bola", "correct #1 2-0", "cancel"):
        assert "Only the tournament's organiser" in await says(club, line, "Ada")
    for payload in ("withdraw:1:3", "correct:1:2-0", "call-off:1", "tournament:1:start"):
        assert "Only the tournament's organiser" in (await club.forge("Ada", payload, club.invitation)).text
    for payload in ("walk-out:1:3", "tournament:1:x", "tournament:7:join", "correct:1:9-9", "ready:77"):
        assert (await club.forge("Ada", payload, club.invitation)).text
    for line, answer in [
        ("extend", "Say how much longer"),
        ("withdraw Zed", "no such player"),
        ("correct", "Which game"),
        ("correct #9 2-0", "not part of a tournament"),
    ]:
        assert answer in await says(club, line)
    assert club.rows("SELECT * FROM tournaments, pairings, entrants, games") == before


async def test_a_correction_is_announced_and_recorded_and_the_table_follows_even_after_the_end(club):
    await club.start("round-robin", 2)
    await club.play_out()
    news = await club.tap(ORGANISER, "0-2 Bola wins", await club.order("correct", game=1))
    ruling = "Olu set game #1 to 0-2: Bola wins. It was 2-0."
    assert ruling in news.text and "Bola wins Tournament T1" in news.text
    assert club.points == {"Bola": 2, "Ada": 0}
    assert news[0].pings == ["Ada", "Bola"] and "Ratings stay" in news[0].text
    assert f'[Ruling "{ruling}"]' in (await club.order("export"))[-1].file.data.decode()
    assert ruling in await says(club, "log", "Chidi")
    assert "result already" in await says(club, "correct 1 0-2")


async def test_a_knockout_is_paired_again_after_a_correction_unless_the_next_game_was_played(club):
    await club.start("knockout", 3)
    await club.resign("Chidi")
    await says(club, "correct #1 0-2")
    assert club.live == {3: ["Ada", "Chidi"]}
    await club.play_out()
    assert "would undo game #3" in await says(club, "correct #1 2-0")
    await says(club, "correct #3 0-0")
    await says(club, "correct #1 2-0")
    assert club.live == {4: ["Ada", "Bola"]}


async def test_cancelling_stops_the_games(club):
    await club.start("swiss", 4)
    news = await club.tap(ORGANISER, "Yes, cancel it", await club.order("cancel"))
    assert "Olu cancelled it" in news.text and not club.live
    assert "was cancelled" in await says(club, "start")


async def test_leaving_a_game_under_way_is_a_resignation(club):
    await club.start("round-robin", 2, clock="3d")
    await club.command("Ada", "move", move="16-21")
    await club.command("Bola", "move", move="32-28")
    assert "game #1" in await says(club, "game", "Bola")
    news = await club.tap("Bola", "Yes, leave", await club.order("leave", "Bola"))
    assert "Bola has left" in news.text and "Bola resigned" in news.text


@pytest.mark.parametrize("platform", ["telegram"])
async def test_whoever_is_forgotten_is_withdrawn_and_leaves_no_name(club):
    await club.start("round-robin", 3)
    await club.tap("Bola", "Yes, forget me", await club.command("Bola", "forget"))
    await club.play_out()
    assert club.points == {"Ada": 4, "Chidi": 2, "Former": 0}


async def test_a_league_that_nobody_played_has_no_winner(club):
    await club.start("round-robin", 2)
    assert "is over, with no winner" in (await club.pass_time(610)).text


async def test_an_admin_cannot_end_a_tournament_game_off_the_record(club):
    await club.start("knockout", 2)
    chat = club.room.terminal.chat
    abort = Request(
        "abort", Person("terminal", "x", "X"), chat, club.room.time.now(), Command("abort", "#1"), admin=True
    )
    await club.room.service.handle(abort)
    assert "/tournament correct #1" in (await club.wait(0)).text
    assert club.rows("SELECT status FROM games") == [("playing",)]


async def test_a_name_is_matched_without_accents_whole_and_then_by_the_start_of_a_word(club):
    await club.open("swiss", ["Bola", "Ọlá", "Olamide", "Tunde Bọ́lájí"])
    for typed, answer in [
        ("OLA", "Withdraw Ọlá from"),
        ("olam", "Withdraw Olamide from"),
        ("bolaj", "Withdraw Tunde Bọ́lájí from"),
        ("ol", "could be Ọlá or Olamide"),
        ("mide", "no such player"),
    ]:
        assert answer in await says(club, f"withdraw {typed}")


async def test_a_latecomer_who_has_asked_is_admitted_by_name_until_the_last_round(club):
    await club.start("swiss", 3, rounds=2)
    await says(club, "join", "Femi")
    request = await club.order("join", "Efe")
    question = await club.order("admit", player="femi")
    assert "Admit Femi to Tournament T1? Missed rounds" in question.text
    assert "Olu admitted Femi" in (await club.tap(ORGANISER, "Admit Femi", question)).text
    await club.resign(club.live[1][1])
    assert "in its last round" in await says(club, "admit Efe")
    assert "in its last round" in (await club.tap(ORGANISER, "Admit Efe", request)).text


async def test_a_bye_wins_no_tournament_and_every_withdrawal_is_in_the_log(club):
    await club.start("swiss", 5, rounds=3)
    await club.tap("Efe", "Yes, leave", await club.order("leave", "Efe"))
    await club.pass_time(610)
    assert "is over, with no winner" in (await club.pass_time(610)).text
    log = await says(club, "log")
    assert "Efe left." in log and log.count("missed two rounds in a row") == 4


async def test_a_leader_who_leaves_is_not_the_winner(club):
    await club.start("swiss", 4, rounds=1)
    await club.resign("Chidi")
    await club.tap("Ada", "Yes, leave", await club.order("leave", "Ada"))
    news = await club.draw(2)
    assert "Bola, Dayo share Tournament T1 with 1 point!\nThose who left cannot win." in news.text
    assert "Sonneborn-Berger (SB), then wins." in club.standings.text
