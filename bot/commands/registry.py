"""Commands and buttons are declared here once. Menus, slash commands and /help derive from it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from inspect import get_annotations

from bot.commands.context import Context
from bot.jobs import Say
from bot.reply import Refusal, Reply
from bot.request import Command
from bot.text import spans
from bot.wording import refusals
from rules.variants import VARIANTS

type Handler = Callable[[Context, Command], Reply | None]
type Suggester = Callable[[Context, Command, str], list[tuple[str, str]]]


@dataclass(frozen=True)
class Option:
    """Where a platform has named options, their values become the command's words."""

    name: str
    help: str
    person: bool = False
    choices: tuple[tuple[str, str], ...] = ()  # Labels and values.
    suggest: Suggester | None = None
    required: bool = False
    prefix: str = ""
    file: bool = False  # Arrives as the command's `file`, and not among its words.


@dataclass(frozen=True)
class CommandSpec:
    name: str
    help: str
    options: tuple[Option, ...]
    handler: Handler
    for_admins: bool  # An admin may do more with it.
    needs_player: bool
    secret: bool  # Its answer is for the sender alone.

    @property
    def family(self) -> str:
        return self.handler.__module__.rpartition(".")[2]

    @property
    def takes_file(self) -> bool:
        return any(option.file for option in self.options)


# The files of commands, by their page of /help and in the order of the menu.
TOPICS = {
    "playing": ("starting", "rematching", "proposing", "moving", "huffing", "ending", "showing", "solo"),
    "slow": ("planning", "corresponding", "inviting"),
    "club": ("ranking", "queueing", "organising"),
    "study": ("archive", "analysing", "puzzles", "learning"),
    "settings": ("preferring", "forgetting", "helping"),
}
VARIANT_CHOICES = tuple((variant.name, variant.id) for variant in VARIANTS.values())
COMMANDS: dict[str, CommandSpec] = {}
BUTTONS: dict[str, Callable[[Context, str], Reply | None]] = {}
BUTTONS_FOR_ADMINS: set[str] = set()


def command(
    name: str,
    help: str,
    *options: Option,
    for_admins: bool = False,
    needs_player: bool = True,
    secret: bool = False,
) -> Callable[[Handler], Handler]:
    def declare(handler: Handler) -> Handler:
        COMMANDS[name] = CommandSpec(name, help, options, handler, for_admins, needs_player, secret)
        return handler

    return declare


def button[F: Callable[..., Reply | None]](name: str, for_admins: bool = False) -> Callable[[F], F]:
    """Handle the payload `name:a:b`. The handler's `int` and `str` parameters say what a and b must be."""

    def declare(handler: F) -> F:
        kinds = [kind for kind in get_annotations(handler).values() if kind in (int, str)]

        def press(context: Context, payload: str) -> Reply | None:
            parts = payload.split(":", len(kinds))[1:]
            pairs = list(zip(kinds, parts, strict=False))
            if len(parts) != len(kinds) or not all(kind is str or is_number(part) for kind, part in pairs):
                raise Refusal(refusals.UNKNOWN_BUTTON)
            return handler(context, *(kind(part) for kind, part in pairs))

        assert name not in BUTTONS, f"Two buttons are called {name}"
        BUTTONS[name] = press
        if for_admins:
            BUTTONS_FOR_ADMINS.add(name)
        return handler

    return declare


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 16


def run(context: Context, command: Command) -> Reply | None:
    spec = COMMANDS.get(command.name.lower())
    if spec is None:
        raise Refusal(refusals.unknown_command(command.name))
    request = context.request
    if spec.secret and command.words and not (request.is_private or request.discreet):
        # A link cannot carry the words.
        if not context.player.private_open:
            raise Refusal(refusals.say_it_in_private(spec.name))
        context.request = replace(request, discreet=True)
        if answer := spec.handler(context, command):
            context.tx.queue(request.private_chat, Say(answer))
        return Reply(spans(refusals.ANSWERED_IN_PRIVATE))
    if spec.secret:
        context.require_privacy(spec.name)
    return spec.handler(context, command)


@button("as-me")
def run_as_presser(context: Context, name: str, words: str) -> Reply | None:
    if name not in COMMANDS:
        raise Refusal(refusals.UNKNOWN_BUTTON)
    return run(context, Command(name, words))
