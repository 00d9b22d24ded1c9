"""The benchmarks' cases still fit the product. Nothing is timed."""

import time
from importlib.util import find_spec

import pytest

from benchmarks import command_line
from benchmarks.__main__ import MODULES
from benchmarks.chat import scenes
from benchmarks.chat.clubs import open_clubs
from benchmarks.chat.commands import play_evening
from benchmarks.chat.script import Script
from benchmarks.figures import Figure, show
from benchmarks.stored_games import fill
from bot.commands import COMMANDS


def test_every_benchmark_is_where_the_command_looks_for_it():
    assert all(find_spec(f"benchmarks.{module}") for module in MODULES.values())


def test_every_command_of_the_command_line_has_a_case():
    assert not command_line.untimed_commands()


@pytest.mark.parametrize("platform", ["Discord", "Telegram", "terminal"])
async def test_every_chat_command_has_a_case_that_gets_its_real_answer(platform, tmp_path):
    await fill(path := tmp_path / "games.db", 1000, now := time.time())
    async with open_clubs(path, now) as clubs:
        await play_evening([script := Script(clubs[platform])], scenes.evening(with_engine=False))
    assert COMMANDS.keys() - script.commands == {"analyse", "hint", "undo"}


def test_a_missed_target_is_marked_and_fails_the_run(capsys):
    assert show([Figure("Quick", 1, 2, "s", at_most=1), Figure("Untargeted", 9, 1, "s")])
    assert not show([Figure("Slow", 3, 2, "s", at_most=1)])
    assert capsys.readouterr().out.count("missed") == 1
