"""Which variants a record's moves fit, and what the rest of its file says about them."""

from collections import Counter
from functools import cache, lru_cache

from rules.errors import Fault, RulesError, TooManyCaptures
from rules.geometry import each
from rules.pdn.replay import HUFF, Effort, Replay, replay
from rules.pdn.scanner import Scanned
from rules.pdn.tags import fen_of, starts
from rules.position import Position
from rules.variants import VARIANTS, Variant

NOWHERE = Position(0, 0, 0, True)
_IN_ORDER = sorted(VARIANTS.values(), key=lambda variant: -variant.popularity)


def attempt(variant: Variant, record: Scanned, effort: Effort) -> Replay:
    """The record under this variant's rules."""
    try:
        positions = starts(variant, record.tags)
    except RulesError as error:
        return Replay(variant, (NOWHERE, None, None, 0), -1, False, True, error.with_traceback(None))
    ways = [(start, False) for start in positions]
    if not variant.white_starts and not fen_of(record.tags) and _has_letters(record):
        # PlayStrategy puts the first mover at a1, whatever its colour.
        ways.append((variant.start, True))
    tries = [replay(variant, start, record.words, effort, turned) for start, turned in ways]
    return tries[0] if len(tries) == 1 else max(tries, key=lambda played: played.plies)


def attempts(record: Scanned, effort: Effort) -> list[Replay]:
    """The record under each variant that it could be in, the likeliest first."""
    fen = fen_of(record.tags)
    has_huffs = any(map(HUFF.fullmatch, record.words))
    has_hands = ":P" in fen.upper() or any(word[0] == "@" for word in record.words)
    variants = _worth_trying(bool(fen), has_huffs, has_hands)
    if not _has_letters(record):
        return _attempt_each(variants, record, effort)
    tries = _attempt_each(tuple(variant for variant in variants if variant.board.lettered), record, effort)
    if all(played.stuck and played.plies <= 0 for played in tries):
        tries += _attempt_each(tuple(other for other in variants if not other.board.lettered), record, effort)
    return tries


def fits(played: Replay, record: Scanned) -> bool:
    # With no moves to go by, a man left uncrowned is a slip, and no reason to think of another board.
    slip = not record.words and played.refusal is not None and played.refusal.fault is Fault.FEN_UNCROWNED
    return not played.stuck or slip


class Evidence:
    """How many of a file's untagged records each variant has fitted."""

    def __init__(self) -> None:
        self._records = 0
        self._fitted: Counter[Variant] = Counter()

    def add(self, record: Scanned, tries: list[Replay]) -> None:
        fitting = [played.variant for played in tries if fits(played, record)]
        self._fitted.update(fitting)
        self._records += bool(fitting)

    def choose(self, record: Scanned, tries: list[Replay]) -> list[Replay]:
        """The one reading to report, or several that fit with different results."""
        tries = sorted(tries, key=lambda played: -self._fitted[played.variant])
        fitting = [played for played in tries if fits(played, record)]
        if not fitting:
            return [max(tries, key=lambda played: (_is_contrived(played), played.plies))]
        fitting = [played for played in fitting if self._fitted[played.variant] == self._records] or fitting
        if len(fitting) == 1 or not record.words or _end_alike(fitting):
            return fitting[:1]
        return fitting


def _attempt_each(variants: tuple[Variant, ...], record: Scanned, effort: Effort) -> list[Replay]:
    from_the_start = record.words and not fen_of(record.tags) and "GameType" not in record.tags
    ruled_out = _false_starts(variants, record.words[0]) if from_the_start else {}
    tries = []
    for variant in variants:
        tries.append(played := ruled_out.get(variant) or attempt(variant, record, effort))
        if played.refusal and _is_contrived(played):
            break
    return tries


@lru_cache(1 << 12)
def _false_starts(variants: tuple[Variant, ...], word: str) -> dict[Variant, Replay]:
    """The attempts that fail at this first word, whatever follows. Most do."""
    tries = (attempt(variant, Scanned(words=[word]), Effort()) for variant in variants)
    return {played.variant: played for played in tries if played.stuck}


def _is_contrived(played: Replay) -> bool:
    return isinstance(played.refusal, TooManyCaptures)


@cache
def _worth_trying(has_fen: bool, has_huffs: bool, has_hands: bool) -> tuple[Variant, ...]:
    """Leave out what only the aim tells apart, and lax rules that would excuse a mistake in a plain game."""
    kept: dict[object, Variant] = {}
    strict_starts = {variant.start for variant in _IN_ORDER if not variant.traits.decline}
    for variant in _IN_ORDER:
        traits = variant.traits
        too_lax = traits.decline and not has_huffs and (has_fen or variant.start in strict_starts)
        if not too_lax and traits.reentry == has_hands:
            movement = traits._replace(no_move_wins=False, first_king_wins=False)
            kept.setdefault((movement, variant.start), variant)
    return tuple(kept.values())


def _has_letters(record: Scanned) -> bool:
    if record.words:
        return record.words[0][0].isalpha()
    return any(letter in fen_of(record.tags) for letter in "acdefgh")


def _end_alike(tries: list[Replay]) -> bool:
    distinct = {(played.variant.board, played.line[0]): played for played in tries}.values()
    return len(distinct) == 1 or len(set(map(_result, distinct))) == 1


def _result(played: Replay) -> object:
    """The last position by square numbers and from the mover's side, whatever the colours are called."""
    position, numbers = played.line[0], played.variant.board.numbers
    return tuple(sum([1 << numbers[square] for square in each(squares)]) for squares in position[:3])
