"""From the search's numbered actions to the referee's games."""

from collections.abc import Iterable

from engine.actions import add_actions
from rules.game import Game
from rules.generator import HEADER, MOVE, capturers
from rules.geometry import Square, Squares


def searched_actions(game: Game) -> list[tuple[Square, Square, Squares]]:
    """The actions of a position, in the order by which the search numbers them."""
    traits, position, moves = game.variant.traits, game.position, game.moves()
    buffer = [0] * (HEADER + MOVE * (len(moves) + 1024))
    end = add_actions(traits, position, buffer, HEADER, capturers(traits, position), True)
    return [(buffer[at], buffer[at + 1], buffer[at + 2]) for at in range(HEADER, end, MOVE)]


def game_after(game: Game, action: tuple[Square, Square, Squares]) -> Game:
    origin, target, victims = action
    if not target:
        return game.huff(victims)
    wanted = (origin, target, victims & ~origin, bool(victims & origin))
    return game.move(
        next(m for m in game.moves() if (m.origin, m.target, m.victims, m.crowned_on_the_way) == wanted)
    )


def follow(game: Game, numbers: Iterable[int]) -> tuple[Game, ...]:
    """The game after each of these numbered actions, as far as the rules let it go on."""
    line = []
    for number in numbers:
        if game.outcome:
            break
        game = game_after(game, searched_actions(game)[number])
        line.append(game)
    return tuple(line)
