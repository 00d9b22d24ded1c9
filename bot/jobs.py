"""What the outbox can hold. Boards and offers are drawn only when their turn comes."""

from dataclasses import dataclass
from typing import Literal

from pydantic import ConfigDict, TypeAdapter

from bot.platforms.base import Chore
from bot.reply import Reply
from bot.text import Text
from storage import outbox
from storage.database import Db
from storage.notices import Notice
from storage.values import Chat

# For a message that serves as a notice: whose, and what it tells.
type Told = tuple[int, tuple[Notice, ...]]


@dataclass(frozen=True, slots=True)
class Selection:
    """A half-entered move: the piece chosen, if any, and the page of buttons."""

    piece: str = ""
    page: int = 0


@dataclass(frozen=True, slots=True)
class ShowBoard:
    game_id: int
    revision: int
    fresh: bool = False  # At the bottom of the chat, not in place.
    ping: bool = False
    notice: Text = ()
    selection: Selection = Selection()
    holds_up_turn: bool = False  # The mover cannot go on until it arrives.
    asked_for: bool = False
    by: int | None = None  # The player whose move or request in this chat called for it.
    accepted: bool = False  # The challenger has yet to hear that the game is on.
    background: bool = False  # Nobody is waiting for it, so other messages go first.
    notices: Told | None = None
    kind: Literal["board"] = "board"


@dataclass(frozen=True, slots=True)
class ShowOffer:
    game_id: int
    number: int
    kind: Literal["offer"] = "offer"


@dataclass(frozen=True, slots=True)
class Say:
    reply: Reply
    edits: str | None = None
    quotes: str | None = None
    slot: str = ""  # Messages with the same slot are one, kept up to date in place.
    holds_up_turn: bool = False
    notices: Told | None = None
    silent: bool = False
    background: bool = False
    otherwise: tuple[Chat, Text] | None = None  # What to say where, if this chat cannot be reached.

    @property
    def game_id(self) -> int | None:
        return self.reply.game_id


type Job = ShowBoard | ShowOffer | Say | Chore

_JSON: TypeAdapter[Job] = TypeAdapter(
    Job, config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
)


@dataclass(frozen=True, slots=True)
class Queued:
    id: int
    job: Job
    cause: str | None
    at: float


@dataclass(frozen=True)
class Transaction:
    db: Db
    now: float
    cause: str | None = None

    def queue(self, chat: Chat, job: Job) -> None:
        outbox.add(self.db, chat, _JSON.dump_json(job).decode(), self.now, self.cause)

    def queued(self, chat: Chat) -> list[Queued]:
        rows = outbox.waiting(self.db, chat)
        return [Queued(row.id, _JSON.validate_json(row.job), row.cause, row.queued_at) for row in rows]

    def answers_waiting(self, chat: Chat) -> int:
        return sum(isinstance(row.job, Say) for row in self.queued(chat))
