"""Matches from ballots, each played with both colours, with our rules as the referee."""

import json
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import mean
from time import perf_counter
from typing import Any

from benchmarks.figures import Figure
from engine.analysis import analyse
from engine.player import take_turn
from rules.fen import read_fen
from rules.game import Game, Side
from rules.variants import Variant
from tools.tally import Tally

type Player = Callable[[Game], Game]

SHARED = Path(__file__).parents[3] / "shared" / "data"


def shared(name: str) -> Any:
    file = SHARED / f"{name}.json"
    if not file.exists():
        raise SystemExit(f"This needs {file}, which is not part of the project.")
    return json.loads(file.read_text())[name]


def ballots(variant: Variant, most: int) -> list[Game]:
    """The published ballots, or else the most even of some seeded openings of four plies."""
    chance = Random(1)
    found = [
        Game(variant, read_fen(variant, ballot["fen"]))
        for ballot in shared("openings")
        if ballot["variant"] == variant.id
    ]
    if found:
        return chance.sample(found, min(most, len(found)))
    openings = {}
    for _ in range(3 * most):
        game = Game(variant, variant.start)
        while game.turns < 4:
            game = game.move(chance.choice(game.moves()))
        openings[game.position] = game
    return sorted(openings.values(), key=lambda game: abs(analyse(game, nodes=20_000).score))[:most]


def level(number: int, seconds: float | None = None) -> Player:
    chance = Random(number)
    return lambda game: take_turn(game, number, chance.getrandbits(32), seconds)


def play_match(name: str, openings: list[Game], ours: Player, theirs: Player, at_least: float) -> Figure:
    """Our points against the games played. The name gains the tally, and the mean times given a choice."""
    results, times = [], {True: list[float](), False: list[float]()}
    for opening in openings:
        for our_side in Side:
            game = opening
            while not game.outcome:
                is_ours, has_choice, started = game.to_move is our_side, len(game.moves()) > 1, perf_counter()
                game = (ours if is_ours else theirs)(game)
                if has_choice:
                    times[is_ours].append(1000 * (perf_counter() - started))
            winner = game.outcome.winner
            results.append(0 if winner is None else 1 if winner is our_side else -1)
    tally = Tally.of(results)
    name = f"{name}: {tally}; {mean(times[True]):.0f} ms a move against {mean(times[False]):.0f}"
    return Figure(name, tally.score * len(results), len(results), "points", at_least=at_least)
