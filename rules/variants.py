"""The rule sets, as data. Nothing else knows a variant by name."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from rules.draws import ADVANCE, CAPTURE, CROWNING, ENTRY, MAN_MOVE, STRONG_TAKES, WEAK_HOLDS, Draw, DrawRule
from rules.errors import Fault, RulesError
from rules.geometry import Board
from rules.position import Position
from rules.traits import (
    ANY_CAPTURE,
    DARK_RANKS_AND_FILES,
    DIAGONALS,
    FOUR_PRIORITIES,
    HIGHEST_VALUE,
    KING_FIRST,
    MOST_PIECES,
    MOST_PIECES_THEN_KINGS,
    RANKS_AND_FILES,
    Decline,
    Traits,
    traits_on,
)

EVERY_GAME_ENDS = DrawRule(Draw.NO_PROGRESS, 50, CAPTURE | ADVANCE, ours=True)


@dataclass(frozen=True, eq=False)
class Variant:
    id: str
    name: str
    summary: str  # What sets it apart, short enough to follow the id on one line of a phone.
    board: Board
    traits: Traits
    home_rows: tuple[int, ...]  # Counted from each player's own side.
    draws: tuple[DrawRule, ...]
    white_starts: bool = True
    repetition_draws: bool = True
    repetition_is_ours: bool = False  # No source settles it.
    sides: tuple[str, str] = ("White", "Black")
    man: str = "man"
    men: str = "men"
    mirrored_picture: bool = False
    default_clock: str = "3d"
    aliases: tuple[str, ...] = ()
    game_type: int | None = None  # In PDN. From 96 on, the codes are Lidraughts'.
    pdn_names: tuple[str, ...] = ()  # What other programs' files call it.
    popularity: int = 0  # Where an untagged record fits several alike, the highest is named.
    points_for_a_win: int = 1

    @cached_property
    def start(self) -> Position:
        black = self.board.rows(*self.home_rows)
        white = self.board.rows(*(-1 - row for row in self.home_rows))
        return Position(white, black, 0, True) if self.white_starts else Position(black, white, 0, False)

    @property
    def has_forcing(self) -> bool:
        return bool(self.traits.decline) and not self.traits.huff_takes_turn

    @cached_property
    def draw_rules(self) -> tuple[DrawRule, ...]:
        return (*self.draws, EVERY_GAME_ENDS)


def only_kings_move(moves: int) -> DrawRule:
    return DrawRule(Draw.ONLY_KINGS_MOVED, moves, CAPTURE | MAN_MOVE | ENTRY)


def no_capture_or_crowning(moves: int) -> DrawRule:
    return DrawRule(Draw.NO_CAPTURE_OR_CROWNING, moves, CAPTURE | CROWNING)


def lone_king(moves: int, against: tuple[int, int], kings: int = 1) -> DrawRule:
    return DrawRule(Draw.LONE_KING, moves, strong=against, weak=(1, 1), strong_kings=kings, weak_kings=1)


def ours(*rules: DrawRule) -> tuple[DrawRule, ...]:
    return tuple(rule._replace(ours=True) for rule in rules)


def like(parent: Variant, id: str, name: str, summary: str, **changes: Any) -> Variant:
    """The parent's rules, with changes to any of its fields or traits, but none of its names and codes."""
    traits = parent.traits._replace(**{key: changes.pop(key) for key in changes.keys() & Traits._fields})
    plain = replace(parent, aliases=(), game_type=None, pdn_names=(), popularity=0, points_for_a_win=1)
    return replace(plain, id=id, name=name, summary=summary, traits=traits, **changes)


TEN, EIGHT, LETTERED = Board(10), Board(8), Board(8, lettered=True)
ITALIAN_BOARD = Board(8, dark_corner_right=True)
SPANISH_BOARD = Board(8, dark_corner_right=True, numbered_from_white=True)
TURKISH_BOARD = Board(8, every_square=True, lettered=True)

LONE_KING_ENDINGS = (lone_king(16, against=(3, 3)), lone_king(5, against=(1, 2)))  # FMJD Annex 1, art. 6
SECTION_64_DRAWS = (  # FMJD section 64, 7.2
    only_kings_move(15),
    lone_king(15, against=(3, 64), kings=3),
    lone_king(5, against=(3, 3))._replace(reason=Draw.LONE_KING_ON_LONG_DIAGONAL, diagonal=WEAK_HOLDS),
    lone_king(5, against=(1, 2)),
    no_capture_or_crowning(30)._replace(both=(4, 5), strong_kings=1, weak_kings=1),
    no_capture_or_crowning(60)._replace(both=(6, 7), strong_kings=1, weak_kings=1),
)

NIGERIAN = Variant(
    "nigerian", "Nigerian", "huff kings only", TEN,
    traits_on(TEN, DIAGONALS)._replace(
        men_take_backward=True, kings_fly=True, decline=int(Decline.KINGS), huff_takes_turn=True
    ),
    home_rows=(0, 1, 2, 3), white_starts=False,
    draws=(no_capture_or_crowning(25), *ours(*LONE_KING_ENDINGS)), repetition_is_ours=True,
    sides=("Light", "Dark"), man="seed", men="seeds", mirrored_picture=True, default_clock="30s",
)  # fmt: skip
ENGLISH = Variant(
    "english", "English", "classic checkers", EIGHT, traits_on(EIGHT, DIAGONALS),
    home_rows=(0, 1, 2), draws=(only_kings_move(40),), white_starts=False, sides=("Light", "Dark"),
    aliases=("checkers",), game_type=21, pdn_names=("American", "American/English"), popularity=6,
)  # fmt: skip
INTERNATIONAL = Variant(
    "international", "International", "take the most pieces", TEN,
    traits_on(TEN, DIAGONALS)._replace(men_take_backward=True, kings_fly=True, priority=MOST_PIECES),
    home_rows=(0, 1, 2, 3), draws=(only_kings_move(25), *LONE_KING_ENDINGS),
    game_type=20, popularity=5, points_for_a_win=2,
)  # fmt: skip
BRAZILIAN = Variant(
    "brazilian", "Brazilian", "take the most pieces", LETTERED,
    traits_on(LETTERED, DIAGONALS)._replace(men_take_backward=True, kings_fly=True, priority=MOST_PIECES),
    home_rows=(0, 1, 2), draws=SECTION_64_DRAWS, game_type=26, popularity=3,
)  # fmt: skip
SPANISH = Variant(
    "spanish", "Spanish", "most pieces, most kings", SPANISH_BOARD,
    traits_on(SPANISH_BOARD, DIAGONALS)._replace(kings_fly=True, priority=MOST_PIECES_THEN_KINGS),
    home_rows=(0, 1, 2), draws=(only_kings_move(20),), game_type=24, popularity=1,
)  # fmt: skip
FRISIAN = Variant(
    "frisian", "Frisian", "captures go 8 ways", TEN,
    traits_on(TEN, DIAGONALS, capture_lines=DARK_RANKS_AND_FILES)._replace(
        men_take_backward=True, kings_fly=True, priority=HIGHEST_VALUE, king_run_limit=3
    ),
    home_rows=(0, 1, 2, 3), repetition_draws=False, game_type=40,
    draws=(lone_king(7, against=(2, 2), kings=2), lone_king(2, against=(1, 1))),  # Official rules 18, 21
)  # fmt: skip

_ALL = (
    NIGERIAN,
    like(NIGERIAN, "nigerian-expert", "Nigerian Expert", "huff any piece", decline=int(Decline.ANYONE)),
    ENGLISH,
    like(ENGLISH, "english-huff", "English with huffing", "huff or force", decline=int(Decline.ANYONE)),
    like(
        ENGLISH, "pool", "Pool (re-entry)", "captured pieces return", reentry=True,
        draws=ours(only_kings_move(40), DrawRule(Draw.TOO_LONG, 200)), repetition_is_ours=True,
    ),
    like(
        ENGLISH, "losing", "Losing", "lose all to win", no_move_wins=True,
        draws=ours(only_kings_move(40)), repetition_is_ours=True,
    ),
    Variant(
        "turkish", "Turkish", "no diagonal moves", TURKISH_BOARD,
        traits_on(TURKISH_BOARD, RANKS_AND_FILES)._replace(
            kings_fly=True, victims_leave_at_once=True, priority=MOST_PIECES
        ),
        home_rows=(1, 2), draws=(DrawRule(Draw.ONE_PIECE_EACH, 0, strong=(1, 1), weak=(1, 1)),),
        game_type=30,
    ),
    FRISIAN,
    INTERNATIONAL,
    like(
        BRAZILIAN, "russian", "Russian", "crowns in mid-capture",
        priority=ANY_CAPTURE, crowns_in_passing=True, game_type=25, popularity=4,
    ),
    BRAZILIAN,
    like(
        ENGLISH, "american-pool", "American Pool", "any capture will do",
        men_take_backward=True, kings_fly=True, sides=("White", "Black"),
        draws=(lone_king(13, against=(3, 3), kings=3), *ours(only_kings_move(30))),
        game_type=23, pdn_names=("Pool",),
    ),
    Variant(
        "italian", "Italian", "men cannot take kings", ITALIAN_BOARD,
        traits_on(ITALIAN_BOARD, DIAGONALS)._replace(men_take_kings=False, priority=FOUR_PRIORITIES),
        home_rows=(0, 1, 2), draws=(only_kings_move(40),), game_type=22, popularity=2,
    ),
    SPANISH,
    like(
        SPANISH, "portuguese", "Portuguese", "most pieces, most kings", game_type=28,
        draws=(  # FPD 3.2
            no_capture_or_crowning(20),
            lone_king(12, against=(3, 3), kings=3)._replace(diagonal=STRONG_TAKES),
        ),
    ),
    like(
        BRAZILIAN, "czech", "Czech", "kings capture first", men_take_backward=False, priority=KING_FIRST,
        draws=ours(only_kings_move(40)), repetition_is_ours=True, game_type=29,
    ),
    like(FRISIAN, "frysk", "Frysk!", "only 5 men each", home_rows=(0,), game_type=97),
    like(
        INTERNATIONAL, "antidraughts", "Antidraughts", "lose all to win",
        no_move_wins=True, draws=(), game_type=98,
    ),
    like(
        INTERNATIONAL, "breakthrough", "Breakthrough", "first king wins",
        first_king_wins=True, draws=(), game_type=96,
    ),
)  # fmt: skip

VARIANTS = {variant.id: variant for variant in _ALL}
DEFAULT_VARIANT = NIGERIAN
BY_ANY_NAME = {name: variant for variant in _ALL for name in (variant.id, *variant.aliases)}


def find_variant(name: str) -> Variant:
    try:
        return BY_ANY_NAME["-".join(name.lower().replace("_", " ").split())]
    except KeyError:
        raise RulesError(Fault.UNKNOWN_VARIANT, text=name, known=", ".join(VARIANTS)) from None
