"""Text as typed spans. A bare string is literal, and each platform escapes it."""

from dataclasses import dataclass
from string.templatelib import Template
from typing import Literal

from storage.values import Chat, Person


@dataclass(frozen=True, slots=True)
class Bold:
    text: str
    kind: Literal["bold"] = "bold"  # Tells spans of the same shape apart in the outbox.


@dataclass(frozen=True, slots=True)
class Code:
    """Something to type or copy, inside a line."""

    text: str
    kind: Literal["code"] = "code"


@dataclass(frozen=True, slots=True)
class Block:
    """Lines in a fixed-width font."""

    text: str
    kind: Literal["block"] = "block"


@dataclass(frozen=True, slots=True)
class Mention:
    """The only span that pings. A person with no id is known by username alone."""

    person: Person


@dataclass(frozen=True, slots=True)
class Countdown:
    """A moment to come: a live timestamp where the platform has them, else `text` ("in 30 seconds")."""

    at: float
    text: str
    kind: Literal["countdown"] = "countdown"


@dataclass(frozen=True, slots=True)
class StartLink:
    """How someone else sends the bot `/start code` in private: a deep link, or the command to type."""

    code: str


@dataclass(frozen=True, slots=True)
class Place:
    """A channel, thread or topic: a link to it where the platform has one, else its name."""

    chat: Chat
    name: str


type Span = str | Bold | Code | Block | Mention | Countdown | StartLink | Place
type Text = tuple[Span, ...]
type Wording = Span | Template | Text | int


def spans(wording: Wording) -> Text:
    """Flatten a template string, whose holes may hold spans, numbers or more templates."""
    match wording:
        case Template():
            return tuple(
                span for part in wording for span in spans(part if isinstance(part, str) else part.value)
            )
        case tuple():
            return wording
        case int():
            return (str(wording),)
    return (wording,)


def lines(*parts: Wording | None) -> Text:
    """One line for each part that is not None."""
    return tuple(span for part in parts if part is not None for span in ("\n", *spans(part)))[1:]


def plain(text: Text) -> str:
    """The text with no markup, as for a toast."""
    return "".join(map(_plain, text))


def _plain(span: Span) -> str:
    match span:
        case str():
            return span
        case Mention(person):
            return person.name
        case StartLink(code):
            return f"/start {code}"
        case Place(name=name):
            return name
    return span.text
