"""The computer as an opponent, at eight levels."""

from random import Random
from typing import NamedTuple

from engine.analysis import Limits, think
from engine.lines import follow, searched_actions
from engine.loading import is_compiled, prepare
from rules.game import Game, Side

__all__ = ["LEVELS", "accepts_draw", "is_compiled", "prepare", "take_turn"]


class Level(NamedTuple):
    limits: Limits
    noise: int = 0  # How far off each evaluation may be, in hundredths of a man.
    careless: float = 0  # The chance of a move at random.
    overlooks: float = 0  # The chance of passing up a capture, where the rules allow that.


# Beyond one ply, much noise makes giving a man away look good, since it leaves the opponent no choice.
LEVELS = {
    1: Level(Limits(depth=1), noise=200, careless=0.5, overlooks=0.25),
    2: Level(Limits(depth=1), noise=120, careless=0.2, overlooks=0.12),
    3: Level(Limits(depth=1), noise=50, careless=0.05, overlooks=0.05),
    4: Level(Limits(depth=2), noise=30),
    5: Level(Limits(nodes=600), noise=30),
    6: Level(Limits(nodes=3_000), noise=25),
    7: Level(Limits(nodes=20_000), noise=20),
    8: Level(Limits(seconds=1.5)),
}
OPENING_TURNS, OPENING_NOISE = 6, 12
FIRST_MOVE_LIMITS = Limits(nodes=10_000)
# A draw is taken when behind by this much, or when not ahead once the game is no longer young.
BEHIND, AHEAD, YOUNG_TURNS = -60, 15, 40


def take_turn(game: Game, level: int, seed: int, seconds: float | None = None) -> Game:
    """The game after one move, huff or force by the side to move. `seconds` caps the thinking."""
    if game.outcome:
        raise ValueError("The game is over.")
    limits, noise, careless, overlooks = LEVELS[level]
    chance = Random(f"{seed} {game.turns}")
    moves = game.moves()
    captures, steps = [move for move in moves if move.victims], [move for move in moves if not move.victims]
    if captures and steps and chance.random() < overlooks:
        return game.move(chance.choice(steps))
    if not game.position.liable:
        if chance.random() < careless:
            return game.move(chance.choice(captures or steps))
        if len(searched_actions(game)) == 1:
            return follow(game, [0])[0]
    if _is_first_move(game):
        scores = [-think(game.move(move), FIRST_MOVE_LIMITS).score for move in moves]
        sound = [
            move for move, score in zip(moves, scores, strict=True) if score >= max(scores) - OPENING_NOISE
        ]
        return game.move(chance.choice(sound))
    if seconds is not None:
        limits = Limits(min(seconds, limits.seconds or seconds), limits.depth, limits.nodes)
    if game.turns < OPENING_TURNS:
        noise = max(noise, OPENING_NOISE)
    best = think(game, limits, noise=noise, salt=chance.getrandbits(62))
    return game.force() if best.forces else follow(game, best.actions[:1])[0]


def accepts_draw(game: Game, side: Side, level: int) -> bool:
    """Whether the computer, playing this side, takes a draw."""
    limits = LEVELS[level].limits
    score = think(game, Limits(depth=limits.depth, nodes=limits.nodes or 500_000)).score
    score = score if side is game.to_move else -score
    pieces, at_start = (position.own | position.enemy for position in (game.position, game.variant.start))
    young = game.turns < YOUNG_TURNS and 2 * pieces.bit_count() > at_start.bit_count()
    return score <= (BEHIND if young else AHEAD)


def _is_first_move(game: Game) -> bool:
    """Of either side, in a game from the usual start."""
    position, start = game.position, game.variant.start
    return (
        game.turns < 2
        and position.own == (start.enemy if game.turns else start.own)
        and (position.enemy.bit_count() == start.enemy.bit_count() and not position.kings)
    )
