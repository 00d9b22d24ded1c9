"""The heaviest things that the bot is asked to do, on Discord and the large database.

Each is made ready here, and then passed to `watch` with its name.
"""

import re
from functools import partial

from benchmarks import pairing
from benchmarks.chat.clubs import BETWEEN_ACTIONS
from benchmarks.chat.scenes import ADA, BOLA, ONLOOKER, large_file
from benchmarks.random_games import random_file, random_record
from bot.tournaments import directing
from rules.clocks import HOUR, MINUTE
from storage import tournaments
from storage.values import Chat, Person
from tests.rules.helpers import THICKETS

SQUARE_FIRST = r"[a-h]?\d.*"


async def records(script, watch, scale):
    await script.send(BOLA, "import", "Imported", file=("one.pdn", random_record(plies=100)))
    await watch("an animation of 100 plies", script.send(BOLA, "gif", r"\.gif"))
    await watch("an analysis of 100 plies", script.send(BOLA, "analyse", r"evaluation\.png"))
    random_file(scale.chat_file)  # Its games are made once, and not while the loop is watched.
    await watch(f"an import of {scale.chat_file / 1e6:.1f} MB", large_file(script, scale.chat_file))
    await watch("/pdn all for the regular", script.send(ADA, "pdn", r"\.pdn", private=True, game="all"))


async def pairings(script, watch, scale):
    club, world = script.club, script.club.server.world
    names = [f"Entrant {number}" for number in range(scale.entrants)]
    people = [Person("discord", str(world.user(name)), name) for name in names]

    async def pair(number):
        await club.service.transact(lambda tx: directing.follow_up(tx, tournaments.load(tx.db, number)))
        await club.service.delivered()
        assert (
            len(set(re.findall(rf"game \\?#(\d+) · tournament T{number}", club.shown.text)))
            == len(people) // 2
        )

    for format, history in (("swiss", pairing.swiss_history), ("round-robin", pairing.round_robin_history)):
        poster = await script.send(BOLA, "tournament", "open", action="create", format=format, clock="3d")
        number = int(re.search(r"T(\d+)", poster.text)[1])
        await club.service.transact(partial(pairing.resume, number, people, history(len(people))))
        await watch(f"pairing {len(people)} players, {format}", pair(number))
        table = script.send(BOLA, "tournament", "Win 2", action="table", number=str(number))
        await watch(f"the table of {len(people)} players, {format}", table)


async def contrived_positions(script, watch, scale):
    async def play(variant):
        await script.begin(BOLA, ONLOOKER, variant=variant, fen=THICKETS[variant])
        await script.press(BOLA, [script.board], SQUARE_FIRST, "game #")
        if "Last move" not in script.board.text:  # That chose the piece.
            await script.press(BOLA, [script.board], SQUARE_FIRST, "Last move")

    async def be_refused():
        ask = partial(script.club.command, BOLA, "play", variant="turkish", fen=THICKETS["turkish"])
        news, _ = await script.club.timed(ask)
        assert "too many" in news.text, news.text

    for variant in ("nigerian", "russian", "english"):
        await watch(f"a contrived position in {variant}", play(variant))
    await watch("refusing a contrived position in turkish", be_refused())


async def forgetting(script, watch, scale):
    for who, name in (("Dayo", "a newcomer"), (ADA, "the regular")):
        question = await script.send(who, "forget", "erase")
        await watch(f"/forget for {name}", script.press(who, question, "Yes, forget me", "erased"))


async def upkeep(script, watch, scale):
    club = script.club

    def rows(query):
        return club.service.transact(lambda tx: tx.db.exec_driver_sql(query).scalars().all())

    async def sweep_for_an_hour():
        for _ in range(int(HOUR // BETWEEN_ACTIONS) + 1):
            await club.wait(BETWEEN_ACTIONS)

    oldest = await rows("SELECT min(at) FROM events")
    await watch("an hour's sweeps, with the prune", sweep_for_an_hour())
    assert await rows("SELECT min(at) FROM events") > oldest

    quick = await rows(
        "UPDATE games SET paused = 0 WHERE waits_on = 'discord' AND paused RETURNING white_chat"
    )
    club.server.world.threads |= {int(Chat.from_key(key).id): "Games" for key in quick}
    club.shown.clear()
    # A start makes good its outage in the same way: in the first transaction for something heard.
    await watch(f"the end of an outage, with {len(quick)} quick games", club.wait(10 * MINUTE))
    assert len(club.shown) >= len(quick)


# Pairings come late, or the notices of their games would fall due during another burden.
BURDENS = (records, contrived_positions, forgetting, upkeep, pairings)
