"""Small positions that fit any board, for the referee to play.

Squares are named as on an 8x8 board with the first mover at the bottom. On a larger board, rank 8 is still
the far row and file a is still an edge.
"""

from math import dist
from typing import NamedTuple

from rules.game import Game
from rules.geometry import Square
from rules.moves import Move
from rules.position import Position
from rules.variants import Variant


class Scene(NamedTuple):
    own: str
    enemy: str
    on_every_square: Scene | None = None  # Stands in where play is along ranks and files.


# The man on h8 keeps the game going when the others have been taken.
FORWARD_CHAIN = Scene("c3", "d4 d6 h8", Scene("c3", "c4 d5 h7 h8"))
BACKWARD_CHAIN = Scene("c3", "d4 f4 h8", FORWARD_CHAIN.on_every_square)
STRAIGHT_AND_DIAGONAL_CHAIN = Scene("c3", "c5 e7 f6 h8")
TWO_OR_ONE = Scene("a3 g3", "b4 b6 f4 h8", Scene("a3 g3", "a4 b5 g4 h8"))
KING_OR_MAN = Scene("a3 g3", "Kb4 f4 h8", Scene("a3 g3", "Ka4 g4 h8"))
TWO_MEN_OR_KING = Scene("a3 g3", "b4 b6 Kf4 h8", Scene("a3 g3", "a4 b5 Kg4 h8"))
BY_KING_OR_BY_MAN = Scene("a3 Kg3", "b4 f4 h8", Scene("a3 Kg3", "a4 g4 h8"))
ONE_BY_KING_OR_TWO_BY_MAN = Scene("a3 Kh6", "b4 b6 g7", BY_KING_OR_BY_MAN.on_every_square)
THROUGH_THE_FAR_ROW = Scene("b6", "c7 e7 h8", Scene("c6", "c7 d8 h7 h6"))
FLYING_KING = Scene("Kb2", "e5 g5 h8", Scene("Kb2", "b5 e6 g8 h8"))
STEPPING_KING = Scene("Kc5", "d4 f4 h8", Scene("Kc5", "c4 d3 g8 h8"))
KING_CAN_CAPTURE = Scene("Kc3 g1", "d4 h8", Scene("Kc3 g1", "c4 h8"))
MAN_CAN_CAPTURE = Scene("c3 g1", "d4 h8", Scene("c3 g1", "c4 h8"))
NEARLY_BLOCKED = Scene("a5 c5", "a7", Scene("c3", "c4 d5"))
NEARLY_CROWNED = Scene("c7", "f4")
KING_EACH = Scene("Ke3", "Kc7")


def set_up(variant: Variant, scene: Scene) -> Game:
    if variant.board.every_square and scene.on_every_square:
        scene = scene.on_every_square
    own, enemy = scene.own.split(), scene.enemy.split()
    kings = [name for name in own + enemy if name.startswith("K")]
    own_squares, enemy_squares, king_squares = (
        sum(_square(variant, name) for name in names) for names in (own, enemy, kings)
    )
    return Game(variant, Position(own_squares, enemy_squares, king_squares, variant.white_starts))


def opened(variant: Variant) -> Game:
    """The start, after a move towards the middle."""
    game, middle = Game(variant, variant.start), (variant.board.size - 1) / 2
    return game.move(min(game.moves(), key=lambda m: dist(variant.board.cells[m.target], (middle, middle))))


def boldest(game: Game) -> Game:
    """Play the move that takes most, and of those the one that goes furthest."""

    def boldness(move: Move) -> tuple[int, int]:
        return move.victims.bit_count(), game.variant.board.between(*move.path[-2:]).bit_count()

    return game.move(max((move for move in game.moves() if move.origin), key=boldness))


def played(variant: Variant, scene: Scene) -> Game:
    return boldest(set_up(variant, scene))


def won(variant: Variant) -> Game:
    game = set_up(variant, NEARLY_CROWNED if variant.traits.first_king_wins else NEARLY_BLOCKED)
    return next(after for after in map(game.move, game.moves()) if after.outcome)


def drawn(variant: Variant) -> Game:
    """Two kings keep out of each other's way until the referee stops the game."""
    game = set_up(variant, KING_EACH)
    while not game.outcome:
        quiet = (
            after
            for after in map(game.move, game.moves())
            if not any(reply.victims for reply in after.moves())
        )
        game = next(quiet)
    return game


def _square(variant: Variant, name: str) -> Square:
    board, last = variant.board, variant.board.size - 1
    column, from_far_row = ord(name[-2]) - ord("a"), 8 - int(name[-1])
    row = from_far_row if variant.white_starts else last - from_far_row
    # Where the other colour is the playing one, the whole scene is mirrored.
    return board.square_at.get((row, column)) or board.square_at[row, last - column]
