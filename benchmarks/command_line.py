"""Every command of the command line, from its start to its answer, on small inputs and large.

A floor is Python importing the libraries that the command cannot do without, and nothing of ours.
"""

import asyncio
import re
import sys
from asyncio.subprocess import PIPE, STDOUT
from collections import defaultdict
from functools import cache, partial
from statistics import median
from time import perf_counter

from typer.main import get_command

from benchmarks.figures import Figure
from benchmarks.live.crowd import FULL_OF_KINGS, stand_ins
from benchmarks.random_games import random_file, random_record
from benchmarks.stored_games import fill
from bot.cli import app
from tests.programs import PROGRAM, ROOT, environment, running_bot
from tests.standins.discord import TOKEN

TYPER = "typer"
STORAGE = "typer, pydantic_settings, sqlalchemy, aiosqlite"
SERVER = f"{STORAGE}, discord, telegram, PIL.Image"
ENGINE = "typer, numba"
KINGS = ("--fen", FULL_OF_KINGS)
PATIENCE, MOST_STARTS = 600, 3
GAMES_MOVED = 10_000  # A million would take longer than all the other benchmarks together.


async def seconds_for(folder, command, expect="", typed="", stops_early=False, **settings):
    """Until the program ends, or if it `stops_early`, until it has written what is expected."""
    start = perf_counter()
    process = await asyncio.create_subprocess_exec(
        *command, cwd=folder, env=environment(folder, **settings), stdin=PIPE, stdout=PIPE, stderr=STDOUT
    )
    try:
        async with asyncio.timeout(PATIENCE):
            if stops_early:
                await process.stdout.readuntil(expect.encode())
            else:
                output = (await process.communicate(typed.encode()))[0].decode()
                assert process.returncode == 0 and re.search(expect, output), f"{command}: {output[-500:]}"
        return perf_counter() - start
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def seconds_until_serving(folder):
    async with stand_ins() as (discord, telegram):
        start = perf_counter()
        async with running_bot(folder, discord, telegram):
            await discord.until(lambda: discord.gateway.connected and discord.world.commands)
            telegram.say(telegram.user("Bola"), telegram.group(), "/help")
            answer = await discord.command("Bola", "help")
            await telegram.until(lambda: telegram.seen)
            assert "/play" in answer.text and "/play" in telegram.seen[0].text
            return perf_counter() - start


async def seconds_for_doctor(folder):
    async with stand_ins() as (discord, telegram):
        settings = {
            "DISCORD_TOKEN": TOKEN,
            "TELEGRAM_TOKEN": telegram.token,
            "TELEGRAM_API_URL": telegram.url,
        }
        command = sys.executable, "-m", "tests.standins.discord_launcher", discord.url, "doctor"
        return await seconds_for(folder, command, "is sound", PYTHONPATH=str(ROOT), **settings)


def comparisons(new, large, middling, size):
    """Each row's name, what it times, what that is set against, and whether it is quick enough to repeat."""

    def ours(*arguments, expect="", folder=new, **options):
        return partial(seconds_for, folder, (PROGRAM, *arguments), expect, **options)

    @cache
    def python(code, folder=new):
        return partial(seconds_for, folder, (sys.executable, "-c", code))

    def both(name, small, libraries, what="", big=None, repeats=True):
        yield f"{name}, against its floor", small, python(f"import {libraries}"), True
        if big:
            yield f"{name}, {what}", big, small, repeats

    def with_kings(name, libraries, *arguments, kings=KINGS, **options):
        small, big = (ours(*arguments, *position, **options) for position in ((), kings))
        return both(name, small, libraries, "all kings against an opening", big)

    def with_database(name, libraries, timing, repeats=True):
        small, big = timing(folder=new), timing(folder=large)
        return both(name, small, libraries, "large database against new", big, repeats)

    @cache
    def play(*arguments, folder, expect="Last move: .* 31-26"):
        return ours("play", *arguments, folder=folder, typed="31-26\n", expect=expect)

    def backup(folder):
        return ours("backup", "copy.db", folder=folder, expect="Copied")

    def in_sqlite(code):
        return python(f"import sqlite3; db = sqlite3.connect('games.db'); {code}", large)

    game = "international"
    yield from both("--help", ours("--help", expect="Usage"), TYPER)
    yield from with_kings("moves", TYPER, "moves", game, kings=KINGS[1:], expect="31-26")
    yield from with_kings("render", f"{TYPER}, PIL.Image", "render", game, "-o", "board.png")
    yield from with_kings("perft 4", ENGINE, "perft", game, "4", expect=r"nodes \d+")
    yield from with_kings("analyse a position", ENGINE, "analyse", game, expect="Best line")
    yield from both("hub", ours("hub", typed="hub\ninit\nquit\n", expect="ready"), ENGINE)

    one, tenth, whole = (
        ours("replay", f"{name}.pdn", expect="none bad") for name in ("one", "tenth", "whole")
    )
    yield from both("replay one game", one, f"{TYPER}, charset_normalizer")
    yield f"replay {size}, against a tenth of it", whole, tenth, False
    one, whole = (
        ours("analyse", f"{name}.pdn", expect="Game 1", stops_early=True) for name in ("one", "whole")
    )
    yield f"analyse the first game of {size}, against it alone", whole, one, False

    yield from with_database("play", f"{STORAGE}, rich.console", partial(play, game))
    usual = play(game, folder=new)
    yield "play, all kings against an opening", play(game, *KINGS, folder=new), usual, True
    yield (
        "play level 1 until its reply, against two people",
        play(game, "--level", "1", folder=new, expect="Last move: Level 1"),
        usual,
        True,
    )
    resume = partial(ours, "play", expect="Resuming")
    yield "play resuming, large database against new", resume(folder=large), resume(), True
    yield from with_database(
        "run until it answers", SERVER, lambda folder: partial(seconds_until_serving, folder)
    )
    yield from with_database(
        "doctor", f"{SERVER}, numba", lambda folder: partial(seconds_for_doctor, folder), False
    )
    yield from both("backup", backup(new), STORAGE)
    bare_backup = in_sqlite("db.backup(sqlite3.connect('copy.db'))")
    yield "backup of the large database, against SQLite's own", backup(large), bare_backup, False
    move = partial(ours, "move-database", "sqlite:///copy.db", expect="Copied")
    yield from both("move-database", move(), STORAGE)
    yield (
        f"move-database with {GAMES_MOVED:,} games, against backup",
        move(folder=middling),
        backup(middling),
        False,
    )


async def measure(inputs, folder):
    scale = inputs.scale
    new, large, middling = folders = [folder / name for name in ("new", "large", "middling")]
    for path in folders:
        path.mkdir()
    await inputs.large(large / "games.db")
    await fill(middling / "games.db", GAMES_MOVED, inputs.now)
    size = scale.command_line_file
    for name, data in (
        ("one", random_record()),
        ("tenth", random_file(size // 10)),
        ("whole", random_file(size)),
    ):
        (new / f"{name}.pdn").write_bytes(data)

    # The engine's first compile is measured with the engine.
    await seconds_until_serving(new)  # Python compiles each module once, too.
    for arguments in (("analyse", "nigerian"), ("analyse", "international"), ("perft", "international", "1")):
        await seconds_for(new, (PROGRAM, *arguments))
    rows, times = list(comparisons(*folders, f"{size / 1e6:.0f} MB")), defaultdict(list)
    for round in range(min(scale.rounds, MOST_STARTS)):
        due = (timing for _, *pair, repeats in rows if repeats or not round for timing in pair)
        for timing in dict.fromkeys(due):
            times[timing].append(await timing())
            for copy in folder.glob("*/copy.db*"):
                copy.unlink()
    return [
        Figure(f"draughts-bot {name}", median(times[ours]), median(times[against]), "s")
        for name, ours, against, _ in rows
    ]


def untimed_commands():
    timed = {re.match(r"[\w-]+", row[0])[0] for row in comparisons(None, None, None, "")}
    return get_command(app).commands.keys() - timed


def figures(inputs):
    assert not untimed_commands(), f"No case for {untimed_commands()}"
    return inputs.run(measure)
