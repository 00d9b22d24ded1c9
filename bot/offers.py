"""Messages that carry an offer, and the reactions that answer them."""

from bot.jobs import Say, Transaction
from bot.platforms.base import Chore
from bot.reply import Reply
from bot.wording import notices
from storage import chats
from storage.chats import GameMessage
from storage.records import GameRecord, Status
from storage.values import Chat

ACCEPT, DECLINE, HUFF = "🤝", "👎", "🔥"
REACTIONS: dict[str | None, tuple[str, ...]] = {"draw": (ACCEPT, DECLINE), "huff": (HUFF,), None: ()}


def draw_offer_stands(record: GameRecord, number: int) -> bool:
    return record.game.offer is not None and record.game.offers_made == number


def stands(record: GameRecord, message: GameMessage) -> bool:
    if message.offer == "draw":
        return draw_offer_stands(record, message.number)
    return message.offer == "huff" and record.status is Status.PLAYING and record.revision == message.number


def note_message(tx: Transaction, record: GameRecord, message: GameMessage, called_up: bool = False) -> None:
    """Remember a new message of the game's, and set out its reactions."""
    chats.add_message(tx.db, message, tx.now, called_up)
    if stands(record, message):
        for emoji in REACTIONS[message.offer]:
            tx.queue(message.chat, Chore("add reaction", message.id, emoji))
    elif message.offer:
        retire_lapsed_offers(tx, record)


def retire_lapsed_offers(
    tx: Transaction, record: GameRecord, answered: tuple[Chat, str | None] | None = None
) -> None:
    """Have each say that it no longer stands, but for the message that an answer is about to replace."""
    for message in chats.open_offers(tx.db, record.id):
        if not stands(record, message):
            chats.close_offer(tx.db, message)
            for emoji in REACTIONS[message.offer]:
                tx.queue(message.chat, Chore("remove reaction", message.id, emoji))
            if message.offer == "draw" and (message.chat, message.id) != answered:
                fate = Reply(notices.draw_offer_closed(record))
                tx.queue(message.chat, Say(fate, edits=message.id, silent=True, background=True))
