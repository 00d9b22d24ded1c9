"""A game as it is stored: the play, its seats, its clock and the chats that show it."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from rules.clocks import DAY, GRACE, MINUTE, Clock
from rules.fen import write_fen
from rules.game import Ending, Game, Side
from storage.players import Player
from storage.values import Chat, Person


class Status(StrEnum):
    CHALLENGE = auto()
    CANCELLED = auto()
    EXPIRED = auto()
    PLAYING = auto()
    OVER = auto()

    @property
    def is_open(self) -> bool:
        return self in (Status.CHALLENGE, Status.PLAYING)


@dataclass(slots=True)
class Seat:
    player: Player
    chat: Chat  # Where they last played. Their time runs from the board's delivery there.


@dataclass(slots=True)
class LiveBoard:
    """The one message in a chat that follows the game."""

    chat: Chat
    style: str = ""  # In place of the one that the chat has chosen.
    reachable: bool = True
    message: str | None = None
    revision: int = 0
    posted_at: float = 0
    shown_at: float = 0


@dataclass(slots=True)
class GameRecord:
    game: Game
    start: str  # A FEN.
    clock: Clock
    seats: dict[Side, Seat]  # An open challenge has only one.
    challenger: Side
    created_at: float
    id: int = 0
    status: Status = Status.CHALLENGE
    revision: int = 0  # Goes up whenever the buttons of the board before would be out of date.
    sides_chosen: bool = False
    invited_username: str = ""
    code: str | None = None  # Takes up the challenge from another chat.
    rematch_id: int | None = None
    tournament_id: int | None = None
    queue_id: int | None = None
    absent: set[Side] = field(default_factory=set)  # Yet to press Ready; after the game, who walked away.
    rated: bool = False
    rating_changes: dict[Side, tuple[int, int]] = field(default_factory=dict)  # Before and after.
    plans: list[list[list[str]]] = field(default_factory=lambda: [[], []])  # The lines of each side.
    asks_takeback: Side | None = None
    paused: bool = False
    warn_at: float | None = None
    ended_at: float | None = None
    boards: dict[Chat, LiveBoard] = field(default_factory=dict)

    def side_of(self, player: Player) -> Side | None:
        return next((side for side, seat in self.seats.items() if seat.player.id == player.id), None)

    def person(self, side: Side) -> Person:
        return self.seats[side].player.person

    def owner_of(self, chat: Chat) -> Side | None:
        """Whose private chat this is."""
        return next((side for side in self.seats if self.person(side).private_chat == chat), None)

    def wants(self, player: Player) -> bool:
        """Whether a move or an answer is due from them."""
        side = self.side_of(player)
        if self.status is Status.CHALLENGE:
            return side is self.challenger.other
        return side is self.game.to_move or (
            side is not None and side.other in (self.game.offer, self.asks_takeback)
        )

    @property
    def is_slow(self) -> bool:
        return self.status is Status.PLAYING and not self.clock.control.is_quick and self.computer is None

    @property
    def honours_vacations(self) -> bool:
        return self.is_slow and not self.tournament_id

    @property
    def allows_takebacks(self) -> bool:
        return not (self.rated or self.tournament_id)

    @property
    def yet_to_appear(self) -> set[Side]:
        """Who keeps a tournament or a queue waiting, by not being ready or making no first move."""
        is_due = (self.tournament_id or self.queue_id) and self.clock.control.is_quick
        return self.absent or ({self.game.to_move} if is_due and not self.game.both_have_moved else set())

    @property
    def forfeited_by(self) -> set[Side]:
        """A tournament game that is not played still counts, against whoever is to blame."""
        ending = self.game.outcome.ending if self.game.outcome and self.tournament_id else None
        if ending not in (Ending.ABORTED, Ending.NO_FIRST_MOVE):
            return set()
        return self.absent or {self.game.to_move}

    @property
    def computer(self) -> Side | None:
        return next((side for side in self.seats if self.person(side).level), None)

    @property
    def human(self) -> Seat:
        """The computer's opponent."""
        return next(seat for seat in self.seats.values() if not seat.player.person.level)

    @property
    def from_usual_start(self) -> bool:
        return self.start == write_fen(self.game.variant.board, self.game.variant.start)

    @property
    def awaited(self) -> Seat | None:
        """Whose platform the deadline depends on."""
        side = {Status.CHALLENGE: self.challenger, Status.PLAYING: self.game.to_move}.get(self.status)
        return None if side is None else self.seats[side]

    @property
    def allowance(self) -> float | None:
        if self.status is Status.CHALLENGE:
            return 30 * MINUTE if self.clock.control.is_quick else 7 * DAY
        if self.status is not Status.PLAYING or self.computer is self.game.to_move:
            return None
        if self.paused:
            return 10 * MINUTE if self.tournament_id or self.queue_id else DAY  # Others are waiting.
        if self.queue_id and not self.game.both_have_moved:
            return max(self.clock.control.per_turn, 2 * MINUTE)  # The whole line is waiting.
        return self.clock.allowance(self.game.to_move, self.game.both_have_moved)

    @property
    def deadline(self) -> float | None:
        if self.clock.started is None or self.allowance is None:
            return None
        return self.clock.started + self.allowance + GRACE
