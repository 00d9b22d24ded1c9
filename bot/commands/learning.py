"""Learning the game: /variants, /rules and /tips."""

from collections.abc import Sequence

from bot.commands.context import Context
from bot.commands.registry import VARIANT_CHOICES, Option, button, command
from bot.keyboards import arrange, payload
from bot.lessons.catalogue import catalogue
from bot.lessons.page import Page
from bot.lessons.rulebook import rulebook
from bot.lessons.tips import tips
from bot.reply import Button, Refusal, Reply
from bot.request import Command
from bot.text import Bold, lines
from bot.views import view_of
from bot.wording import refusals
from rules.variants import DEFAULT_VARIANT, VARIANTS, Variant, find_variant
from storage import chats, finding
from storage.records import Status

_VARIANT = Option(
    "variant",
    "That of your game here, or Nigerian, unless you choose",
    choices=VARIANT_CHOICES,
)


@command("variants", "List the kinds of draughts", needs_player=False)
def list_variants(_: Context, __: Command) -> Reply:
    return Reply(catalogue(), private=True)


@command("rules", "Learn a variant's rules", _VARIANT, needs_player=False)
def show_rules(context: Context, command: Command) -> Reply:
    words = command.words.strip()
    variant = find_variant(words) if words else _variant_in_play(context)
    return _open(f"{variant.name} rules", rulebook(variant), payload("rules", variant.id))


@button("rules")
def turn_rules(_: Context, variant_id: str, number: int) -> Reply:
    if not (variant := VARIANTS.get(variant_id)):
        raise Refusal(refusals.UNKNOWN_BUTTON)
    return _open(f"{variant.name} rules", rulebook(variant), payload("rules", variant.id), number)


@command("tips", "Learn to win more often", needs_player=False)
def show_tips(_: Context, __: Command) -> Reply:
    return _open("Tips", tips(), "tips")


@button("tips")
def turn_tips(_: Context, number: int) -> Reply:
    return _open("Tips", tips(), "tips", number)


def _variant_in_play(context: Context) -> Variant:
    """That of the board replied to, else of the sender's game here; of several, the one last shown."""
    db, chat, about = context.tx.db, context.request.chat, context.request.about
    if about and (message := chats.find_message(db, chat, about)):
        return context.load(message.game_id).game.variant
    own = finding.of_player(db, context.player.id, Status.PLAYING, None if chat.private else chat)
    shown = [game_id for game_id in finding.last_shown(db, chat, Status.PLAYING) if game_id in own]
    return context.load((shown or own)[-1]).game.variant if own else DEFAULT_VARIANT


def _open(book: str, pages: Sequence[Page], address: str, turned_to: int | None = None) -> Reply:
    number = turned_to or 0
    if number >= len(pages):
        raise Refusal(refusals.UNKNOWN_BUTTON)
    page = pages[number]
    steps = [
        Button(f"{way}: {pages[to].title}", payload(address, to))
        for way, to in (("Back", number - 1), ("Next", number + 1))
        if 0 <= to < len(pages)
    ]
    # Discord refuses two buttons with one payload, so the neighbours are not listed again.
    topics = [Button(p.title, payload(address, to)) for to, p in enumerate(pages) if abs(to - number) > 1]
    return Reply(
        lines(
            t"{Bold(page.title)} · {book}, {number + 1}/{len(pages)}",
            *(t"\n{paragraph}" for paragraph in page.paragraphs),
        ),
        arrange(steps, topics),
        view_of(page.game),
        private=turned_to is None,
        replaces=turned_to is not None,
    )
