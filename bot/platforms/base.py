"""What delivery asks of a platform."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from bot.reply import Reply
from bot.request import Attachment, Request
from storage.values import Chat, Person

if TYPE_CHECKING:
    from bot.service import Service


@dataclass(frozen=True, slots=True)
class Post:
    """One message to send or edit."""

    chat: Chat
    content: Reply
    number: int  # The same on a resend, for platforms that can drop a double.
    cause: str | None = None  # The id of the event that led to it.
    edits: str | None = None  # The message to edit. If it cannot be, post afresh.
    same_picture: bool = False  # That message shows this picture already: spare the upload.
    quotes: str | None = None  # The message that it answers.
    awaits: Person | None = None  # For a board: whose move or answer it waits for.
    silent: bool = False  # Without a sound, where the platform can do that.


@dataclass(frozen=True, slots=True)
class Chore:
    """Housekeeping on one of the bot's messages. Play never waits for it."""

    task: Literal["delete", "remove buttons", "add reaction", "remove reaction"]
    message: str
    emoji: str = ""


class TryLater(Exception):
    """A passing failure. With no wait named, delivery backs off by itself."""

    def __init__(self, seconds: float | None = None) -> None:
        self.seconds = seconds


class Unreachable(Exception):
    """The chat is gone, or the bot may not post there. Trying again would not help."""


class NoPictures(Exception):
    """The bot may post in this chat, but not pictures or files."""


class ChatMoved(Exception):
    def __init__(self, to: Chat) -> None:
        self.to = to


class NoSuchFile(Exception):
    """An attachment is gone, or is not where the platform keeps its files."""


class FileTooLarge(Exception):
    """An attachment turned out larger than the platform first said."""


class SetupError(Exception):
    """The platform cannot be served until the operator mends what the message names."""


class Platform(ABC):
    name: str
    button_rows: int
    # With several processes on one database:
    hears_alone = True  # Only one of them can take the events of a link.
    sends_alone = False  # One of them sends everything, so that there is one flood budget.

    @property
    def links(self) -> list[str]:
        """The parts of the platform that can fall silent one by one, such as shards."""
        return [self.name]

    @property
    def own_links(self) -> list[str]:
        """Those that this process hears."""
        return self.links

    def link_of(self, chat: Chat) -> str:
        return self.name

    async def identify(self) -> str:
        """The bot's name there, which proves its token. Raises `SetupError` for a wrong one."""
        return self.name

    @abstractmethod
    async def serve(self, service: Service) -> None:
        """Hand the platform's events to the service until cancelled."""

    @abstractmethod
    async def send(self, post: Post) -> str:
        """Return the id of the message that now shows the post, or raise one of the errors above."""

    @abstractmethod
    async def tidy(self, chat: Chat, chore: Chore) -> None:
        """Do the chore, if the platform has such a thing."""

    async def download(self, file: Attachment, most: int) -> bytes:
        """Fetch a file of up to `most` bytes, or raise `FileTooLarge`, `NoSuchFile` or `TryLater`."""
        raise NoSuchFile

    async def open_thread(self, chat: Chat, title: str) -> Chat | None:
        """A new public thread in or beside this chat; None if there can be none. May raise `TryLater`."""
        return None

    @abstractmethod
    def answers_itself(self, request: Request, reply: Reply) -> bool:
        """Whether it will show this reply at once and for free. If not, the reply joins the outbox."""

    def task_ended(self, cause: str) -> None:  # noqa: B027
        """The slow work that this event asked for is over, and whatever it has to say is in the outbox."""

    def delay(self, chat: Chat) -> float:
        """Seconds until the flood limits let a message into this chat."""
        return 0

    def has_spare_budget(self, chat: Chat) -> bool:
        return True
