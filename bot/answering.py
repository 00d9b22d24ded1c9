"""Acting on a request once, and choosing the way for its reply."""

from collections.abc import Callable
from dataclasses import replace

from bot import deadlines
from bot.jobs import Say, Transaction
from bot.platforms.base import Platform
from bot.reply import Reply
from bot.request import Reaction, Request
from bot.styles import in_style_of
from storage import chats, events

# More unsent answers than this are a flood, and would hold up the chat's boards.
MOST_WAITING_ANSWERS = 10

type Handler = Callable[[Transaction, Request], Reply | None]


def answer_once(platform: Platform, request: Request, handler: Handler, tx: Transaction) -> Reply | None:
    """Return the reply if the platform shows it itself. Otherwise it joins the outbox."""
    if not events.record_if_new(tx.db, platform.name, request.event_id, tx.now):
        return None
    if isinstance(request.input, Reaction) and request.about:
        # Telegram does not say in which topic a reaction was made.
        request = replace(request, chat=chats.with_topic(tx.db, request.chat, request.about))
    reply = handler(tx, request)
    if reply is None or platform.answers_itself(request, reply):
        return reply and in_style_of(tx.db, request.chat, reply)
    if tx.answers_waiting(request.chat) < MOST_WAITING_ANSWERS:
        edits, is_awaited = (
            request.about if reply.replaces else None,
            deadlines.holds_up(tx, request, reply),
        )
        tx.queue(request.chat, Say(reply, edits, request.own_message, holds_up_turn=is_awaited))
    return None
