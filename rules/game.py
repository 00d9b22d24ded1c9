"""A game: moves, huffs, draw offers and how it ends."""

from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum, auto
from typing import Literal

from rules.draws import ADVANCE, CAPTURE, Draw, DrawRule, is_drawn, kind_of_move, plies_counted
from rules.errors import Fault, RulesError
from rules.fen import write_position
from rules.generator import capturers
from rules.geometry import Square, Squares
from rules.moves import Move, Path, captures, play, remembered_moves
from rules.paths import write_move
from rules.position import Position, after_huff
from rules.variants import VARIANTS, Variant


class Side(IntEnum):
    WHITE = 0
    BLACK = 1

    @property
    def other(self) -> Side:
        return Side(1 - self)


class Ending(StrEnum):
    NO_PIECES = auto()
    BLOCKED = auto()
    FIRST_KING = auto()
    RESIGNATION = auto()
    TIME = auto()
    AGREEMENT = auto()
    REPETITION = auto()
    MOVE_COUNT = auto()
    ABORTED = auto()
    NO_FIRST_MOVE = auto()
    STOPPED_BY_ADMIN = auto()

    @property
    def has_result(self) -> bool:
        return self not in (Ending.ABORTED, Ending.NO_FIRST_MOVE, Ending.STOPPED_BY_ADMIN)


@dataclass(frozen=True, slots=True)
class Outcome:
    ending: Ending
    winner: Side | None = None
    rule: str = ""  # For a move count, the `rule_name` of the rule.


@dataclass(frozen=True, slots=True)
class Action:
    kind: Literal["move", "huff", "force"]
    side: Side
    text: str  # As in PDN; for a force, the move that was taken back.
    path: Path = ()
    taken: Squares = 0
    missed: str = ""  # The capture that a huff or a force answers.


def rule_name(rule: DrawRule) -> str:
    return f"{Draw(rule.reason).name} {rule.moves}"


@dataclass(frozen=True, slots=True)
class Game:
    variant: Variant
    position: Position
    turns: int = 0  # Finished ones, of both sides.
    counts: dict[str, int] = field(default_factory=dict)  # Plies towards each draw rule.
    earlier: tuple[str, ...] = ()  # The earlier positions that could still come again.
    last: tuple[Action, ...] = ()  # The latest turn: one action, or a huff and a move.
    before_decline: Game | None = None  # While a huff is open.
    outcome: Outcome | None = None
    offer: Side | None = None  # Whose draw offer stands.
    offers_made: int = 0
    have_offered: tuple[Side, ...] = ()  # Since their last move.

    @property
    def to_move(self) -> Side:
        return Side.WHITE if self.position.white_to_move else Side.BLACK

    @property
    def both_have_moved(self) -> bool:
        return self.turns >= 2

    @property
    def can_force(self) -> bool:
        return bool(self.position.liable) and self.variant.has_forcing

    def moves(self) -> list[Move]:
        return list(remembered_moves(self.variant.traits, self.position))

    def move(self, move: Move) -> Game:
        traits, board, before = self.variant.traits, self.variant.board, self.position
        after = play(traits, before, move)
        kind = kind_of_move(traits, before, after, move.origin, move.target)
        counts = {
            name: plies
            for rule in self.variant.draw_rules
            for name in [rule_name(rule)]
            if (plies := plies_counted(traits, rule, self.counts.get(name, 0), before, after, kind))
        }
        irreversible = kind & (CAPTURE | ADVANCE) and not traits.reentry
        return replace(
            self._after(
                Action("move", self.to_move, write_move(board, move), move.path, move.victims), after
            ),
            counts=counts,
            earlier=() if irreversible else (*self.earlier, write_position(board, before)),
            before_decline=replace(self, before_decline=None) if after.liable else None,
        ).judged()

    def huff(self, square: Square) -> Game:
        before, name = self._open_huff(Fault.NOTHING_TO_HUFF), self.variant.board.names[square]
        if not square & self.position.liable:
            raise RulesError(Fault.NOT_LIABLE, square=name)
        declined = self.last[-1].path
        missed = before._best_capture(declined[0] if square == declined[-1] else square)
        action = Action("huff", self.to_move, f"h{name}", taken=square, missed=missed)
        huffed = self._after(action, after_huff(self.variant.traits, self.position, square))
        return replace(huffed, counts={}, earlier=()).judged()

    def force(self) -> Game:
        """Take the last move back, so that its player must capture."""
        if not self.variant.has_forcing:
            others = (variant.name for variant in VARIANTS.values() if variant.has_forcing)
            raise RulesError(Fault.NO_FORCING, variants=" and ".join(others))
        before = self._open_huff(Fault.NOTHING_TO_FORCE)
        missed = before._best_capture(capturers(self.variant.traits, before.position))
        action = Action("force", self.to_move, self.last[-1].text, missed=missed)
        forced = self._after(action, before.position._replace(liable=0, forced=True))
        return replace(forced, turns=before.turns, counts=before.counts, earlier=before.earlier)

    def offer_draw(self, side: Side) -> Game:
        if self.offer is side.other:
            return self.answer_offer(side, accept=True)
        if self.offer is side or side in self.have_offered:
            raise RulesError(Fault.OFFER_STANDS if self.offer is side else Fault.ONE_OFFER_A_MOVE)
        return replace(
            self, offer=side, offers_made=self.offers_made + 1, have_offered=(*self.have_offered, side)
        )

    def answer_offer(self, side: Side, accept: bool) -> Game:
        if self.offer is not side.other:
            raise RulesError(Fault.OWN_OFFER if self.offer is side else Fault.NO_OFFER)
        return self.ended(Outcome(Ending.AGREEMENT)) if accept else replace(self, offer=None)

    def ended(self, outcome: Outcome) -> Game:
        return replace(self, outcome=outcome, offer=None)

    def judged(self) -> Game:
        """The game, ended if the board ends it. Nothing is decided while a huff is open."""
        outcome = None if self.position.liable else self._win() or self._draw()
        return self.ended(outcome) if outcome else self

    def _win(self) -> Outcome | None:
        traits, position, side = self.variant.traits, self.position, self.to_move
        if traits.first_king_wins and position.kings:
            return Outcome(Ending.FIRST_KING, side.other if position.kings & position.enemy else side)
        if not position.enemy and not position.enemy_hand:  # Only a set-up position can be so.
            return Outcome(Ending.NO_PIECES, side.other if traits.no_move_wins else side)
        if self.moves():
            return None
        ending = Ending.BLOCKED if position.own else Ending.NO_PIECES
        return Outcome(ending, side if traits.no_move_wins else side.other)

    def _draw(self) -> Outcome | None:
        variant, position = self.variant, self.position
        repeats = len(self.earlier) > 2 and self.earlier.count(write_position(variant.board, position))
        if variant.repetition_draws and repeats >= 2:
            return Outcome(Ending.REPETITION)
        for rule in variant.draw_rules:
            if is_drawn(variant.traits, rule, position, self.counts.get(rule_name(rule), 0)):
                return Outcome(Ending.MOVE_COUNT, rule=rule_name(rule))
        return None

    def _after(self, action: Action, position: Position) -> Game:
        side = action.side
        mid_turn = self.last if self.last and self.last[-1].side is side else ()
        ends_turn = position.white_to_move != self.position.white_to_move
        return replace(
            self,
            position=position,
            turns=self.turns + ends_turn,
            last=(*mid_turn, action),
            before_decline=None,
            offer=self.offer if self.offer is side else None,
            have_offered=tuple(other for other in self.have_offered if other is not side or not ends_turn),
        )

    def _open_huff(self, otherwise: Fault) -> Game:
        if not self.variant.traits.decline:
            raise RulesError(Fault.NO_HUFFING, variant=self.variant.name)
        if self.before_decline is None:
            raise RulesError(otherwise)
        return self.before_decline

    def _best_capture(self, hunters: Squares) -> str:
        options = captures(self.variant.traits, self.position, hunters)
        return write_move(self.variant.board, max(options, key=lambda move: move.victims.bit_count()))


def first_side(variant: Variant) -> Side:
    """The one that opens from the usual start."""
    return Side.WHITE if variant.white_starts else Side.BLACK
