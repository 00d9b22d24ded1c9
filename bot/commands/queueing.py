"""Winner stays on: /queue, Join and Leave."""

from dataclasses import replace

from bot import queues
from bot.commands.context import Context
from bot.commands.registry import Option, button, command
from bot.commands.starting import TERMS
from bot.commands.terms import UnknownWord, read_terms
from bot.reply import Refusal, Reply
from bot.request import Command
from bot.wording import queues as wording
from storage import games
from storage import queues as stored
from storage.queues import Queue

LONGEST_LINE = 30
CLOCK_IN_PLACE_OF_SLOW = "1m"


@command(
    "queue",
    "Winner stays on: take turns at one board",
    *(option for option in TERMS if option.name == "variant"),
    Option("clock", "A quick one, such as 30s or 5+3"),
    *(option for option in TERMS if option.name == "rating"),
    Option("admin", "For admins", choices=(("Close the queue", "close"),)),
    for_admins=True,
)
def open_queue(context: Context, command: Command) -> Reply | None:
    tx, chat = context.tx, context.request.chat
    if chat.private or chat.guest or chat.single:
        raise Refusal(wording.NEEDS_GROUP)
    queue = stored.in_chat(tx.db, chat)
    if (word := command.words.strip().lower()) == "leave":
        if queue is None:
            raise Refusal(wording.NOT_OPEN)
        return leave(context, queue.id)
    if word == "close":
        if queue is None or not context.request.admin:
            raise Refusal(wording.ADMINS_ONLY if queue else wording.NOT_OPEN)
        queues.close(tx, queue)
        return Reply(wording.CLOSED_BY_ADMIN, private=True)
    context.require_place_for_games()
    asked = _asked_for(context, command)
    if queue and word and _terms(queue) != _terms(asked):
        if queue.game_id:
            raise Refusal(wording.IN_USE)
        # Whoever waits alone has not agreed to the new terms, and may be long gone.
        queues.close(tx, queue)
        queue = None
    queues.post_afresh(tx, queue or asked)
    return None


@button("join-queue")
def join(context: Context, queue_id: int) -> Reply:
    queue = _pressed(context, queue_id)
    context.require_place_for_games()
    if queue.has(context.player):
        raise Refusal(wording.ALREADY_IN)
    if len(queue.line) >= LONGEST_LINE:
        raise Refusal(wording.FULL)
    queue.line.append(context.player)
    queues.move_on(context.tx, queue)
    return Reply(wording.JOINED, private=True)


@button("leave-queue")
def leave(context: Context, queue_id: int) -> Reply:
    queue, player = _pressed(context, queue_id), context.player
    if not queue.has(player):
        raise Refusal(wording.NOT_IN)
    queue.drop(player)
    queues.move_on(context.tx, queue)
    record = games.load(context.tx.db, queue.game_id) if queue.game_id else None
    is_playing = record and record.side_of(player) is not None
    return Reply(wording.LEFT_WHILE_PLAYING if is_playing else wording.LEFT, private=True)


def _asked_for(context: Context, command: Command) -> Queue:
    request = replace(context.request, replied_to=None)
    try:
        terms = read_terms(request, command, context.space)
    except UnknownWord as unknown:
        raise Refusal(wording.unknown_word(unknown.word)) from None
    if not terms.control.is_quick:
        terms = read_terms(request, command, replace(context.space, clock=CLOCK_IN_PLACE_OF_SLOW))
    variant = terms.game.variant
    if terms.opponent or terms.level or terms.side is not None or terms.game.position != variant.start:
        raise Refusal(wording.ONLY_VARIANT_AND_CLOCK)
    if not terms.control.is_quick:
        raise Refusal(wording.NEEDS_QUICK_CLOCK)
    return Queue(request.chat, variant, terms.control, terms.casual, [context.player])


def _terms(queue: Queue) -> tuple[object, ...]:
    return queue.variant.id, queue.control, queue.casual


def _pressed(context: Context, queue_id: int) -> Queue:
    queue = stored.in_chat(context.tx.db, context.request.chat)
    if queue is None or queue.id != queue_id:
        raise Refusal(wording.GONE)
    return queue
