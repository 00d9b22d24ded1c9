"""Resident memory, on Linux: the peak of `draughts-bot run` while both platforms play.

`python -m benchmarks.memory MOVES` follows its course over that many moves, with no network in between.
"""

import asyncio
import itertools
import os
import random
import re
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.live.crowd import crowd_at
from bot.platforms.base import Platform
from bot.request import Command, Press, Request
from bot.service import Service
from bot.time import Time
from renderers.picture import picture
from storage.database import open_database
from storage.values import Chat, Person

MOST_MEGABYTES = 180
TABLES, TAPS_A_ROUND = 50, 2
GAMES_AT_ONCE, READINGS = 20, 20
chance = random.Random(1)


def megabytes(process, measure):
    return int(re.search(rf"{measure}:\s+(\d+)", Path(f"/proc/{process}/status").read_text())[1]) * 1024 / 1e6


async def peak_megabytes(inputs, folder):
    async def play(table):
        for _ in range(TAPS_A_ROUND * inputs.scale.rounds):
            await table.move()

    async with crowd_at(folder) as crowd:
        tables = [table for platform in crowd.servers for table in await crowd.seat(platform, TABLES)]
        await asyncio.gather(*map(play, tables))
        return megabytes(crowd.process.pid, "VmHWM")


def figures(inputs):
    peak = inputs.run(peak_megabytes)
    yield Figure("Peak memory with no engine, against its limit", peak, MOST_MEGABYTES, "MB", at_most=1)


class Easel(Platform):
    """Draws each picture, and keeps only the buttons of each chat's latest board."""

    name, button_rows = "easel", 8

    def __init__(self):
        self.boards, self.ids = {}, itertools.count()

    async def send(self, post):
        if post.content.picture:
            picture(post.content.picture)
        message = post.edits or str(next(self.ids))
        payloads = [button.payload for row in post.content.buttons for button in row]
        self.boards[post.chat] = message, post.awaits, payloads
        return message

    async def serve(self, service): ...
    async def tidy(self, chat, chore): ...

    def answers_itself(self, request, reply):
        raise AssertionError(f"refused: {reply}")


async def follow_growth(folder, most):
    """Every game has a new chat and new players, so that anything kept for each would show."""
    easel, time, moves = Easel(), Time(), 0

    async def send(person, chat, what, about=None):
        await service.handle(Request(str(next(easel.ids)), person, chat, time.now(), what, about))
        await service.delivered(chat)
        return easel.boards.pop(chat)

    async def play_game():
        nonlocal moves
        chat = Chat(easel.name, str(next(easel.ids)))
        host, guest = (Person(easel.name, name + chat.id, name) for name in ("Ada", "Bola"))
        terms = f"{chance.choice(['nigerian', 'english', 'international'])} {chance.choice(['10m', '3d'])}"
        message, _, payloads = await send(host, chat, Command("play", terms))
        message, mover, payloads = await send(guest, chat, Press(payloads[0]), message)
        while moves < most and (choices := [one for one in payloads if one.startswith(("move", "pick"))]):
            payload = chance.choice(choices)
            if payload.startswith("move"):
                moves += 1
                if moves % (most // READINGS) == 0:
                    print(f"{moves:>9,} moves {megabytes(os.getpid(), 'VmRSS'):6.1f} MB", flush=True)
            message, mover, payloads = await send(mover, chat, Press(payload), message)

    async def keep_playing():
        while moves < most:
            await play_game()
            await service.caught_up(time.now())

    async with (
        open_database(f"sqlite:///{folder}/games.db") as database,
        Service(easel, database, time) as service,
    ):
        await asyncio.gather(*(keep_playing() for _ in range(GAMES_AT_ONCE)))


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("moves", type=int)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(follow_growth(scratch, parser.parse_args().moves))
