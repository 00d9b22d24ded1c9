"""What a record's tags say about its rules and its first position."""

import re
from collections.abc import Mapping

from rules.errors import Fault, RulesError
from rules.fen import read_fen
from rules.position import Position
from rules.variants import BY_ANY_NAME, VARIANTS, Variant

_FILLER = re.compile(r"[\W_]|draughts|(?<=.)checkers")
# Other programs' names come last and win: to them, Pool is not the game whose id is pool.
_BY_NAME = {
    _FILLER.sub("", name.lower()): variant
    for name, variant in (
        *BY_ANY_NAME.items(),
        *((variant.name, variant) for variant in VARIANTS.values()),
        *((name, variant) for variant in VARIANTS.values() for name in variant.pdn_names),
    )
}
_BY_GAME_TYPE = {str(variant.game_type): variant for variant in VARIANTS.values() if variant.game_type}


def tagged_variant(tags: Mapping[str, str]) -> Variant | None:
    """`Variant` wins over `GameType`, since PlayStrategy's codes clash with the standard."""
    name, (code, _, width, height) = tags.get("Variant", ""), _game_type(tags)
    if named := (None if code else VARIANTS.get(name)) or _BY_NAME.get(_FILLER.sub("", name.lower())):
        return named
    if not code.strip("?-"):
        return None
    variant = _BY_GAME_TYPE.get(code) or _BY_NAME.get(_FILLER.sub("", code.lower()))
    if variant is None or {width, height} - {"", str(variant.board.size)}:
        raise RulesError(Fault.PDN_GAME_TYPE, tags["GameType"])
    return variant


def fen_of(tags: Mapping[str, str]) -> str:
    return tags.get("FEN", "").strip()


def starts(variant: Variant, tags: Mapping[str, str]) -> list[Position]:
    """The first position, or two where it is left to the first move to say whose turn it is."""
    fen, usual = fen_of(tags), variant.start
    if fen.startswith("?"):
        return [read_fen(variant, side + fen[1:]) for side in ("WB" if variant.white_starts else "BW")]
    if fen:
        return [read_fen(variant, fen)]
    if "GameType" in tags and _game_type(tags)[1] == ("B" if variant.white_starts else "W"):
        return [Position(usual.enemy, usual.own, 0, not usual.white_to_move), usual]
    return [usual]


def _game_type(tags: Mapping[str, str]) -> list[str]:
    """The code, the side that starts, and the board's width and height."""
    return [part.strip() for part in (tags.get("GameType", "") + ",,,").split(",", 4)[:4]]
