"""Winner stays on."""

from bot.text import Bold, Code, Mention, Text, Wording, lines, spans
from bot.wording import phrases
from bot.wording.misspelling import variant_like
from rules.game import Ending
from storage.players import Player
from storage.queues import Queue
from storage.records import GameRecord

JOIN, LEAVE = "Join", "Leave"
NEEDS_GROUP = "A queue is for a group that I am a member of. Ask there, or use /play here."
NEEDS_QUICK_CLOCK = t"Others will be waiting, so choose a quick clock, like {Code('30s')} or {Code('5+3')}."
ONLY_VARIANT_AND_CLOCK = t"A queue takes a variant, a clock and “casual”, like {Code('/queue english 1m')}."
IN_USE = "This chat's queue is in use, on other terms. /queue shows it."
GONE = "That queue has closed. Start another with /queue."
NOT_OPEN = "There is no queue here. Start one with /queue."
ADMINS_ONLY = "Only an admin can close the queue. Press Leave to step out of it."
ALREADY_IN = "You are in the queue already."
NOT_IN = "You are not in the queue."
FULL = "The queue is full. Try again after this game."
JOINED = spans("You are in the queue. I will mention you when your game starts.")
LEFT = spans("You have left the queue.")
LEFT_WHILE_PLAYING = spans("You have left the queue, but your game goes on.")
CLOSED = spans(t"{Bold('Winner stays on')} has closed. Start again with /queue.")
CLOSED_BY_ADMIN = spans("The queue is closed.")
_RULES = (
    "The loser goes to the back. After a draw, so does the newcomer. "
    "Abort, miss your first move or lose on time, and you are out of the queue."
)


def unknown_word(word: str) -> Text:
    return lines(
        t"“{phrases.clipped(word)}” is not a variant or a clock.{variant_like(word)}", ONLY_VARIANT_AND_CLOCK
    )


def queue_message(queue: Queue, record: GameRecord | None, waiting: list[Player]) -> Text:
    rated = "unrated" if queue.casual else "rated"
    return lines(
        Bold("👑 Winner stays on"),
        t"{queue.variant.name}, {phrases.time_control(queue.control)}, {rated}.",
        "",
        t"Playing #{record.id}: {_pairing(record)}" if record else "Play starts when one more joins.",
        t"In line: {', '.join(map(_name, waiting)) or 'nobody'}",
        "",
        _RULES,
    )


def next_game(queue: Queue) -> Text:
    """Above the board, which spares the group a message."""
    holder, _, *waiting = queue.line
    up_next = f" Next: {_name(waiting[0])}." if waiting else ""
    if not queue.streak:  # They may have waited alone for some time.
        return spans(t"👑 {Mention(holder.person)} holds the board.{up_next}")
    return spans(t"👑 {_name(holder)} stays on, with {phrases.counted(queue.streak, 'win')}.{up_next}")


def dropped(player: Player, ending: Ending) -> Text:
    reason = {Ending.TIME: "ran out of time", Ending.NO_FIRST_MOVE: "made no first move"}
    return spans(
        t"{Mention(player.person)}, you {reason.get(ending, 'aborted')}, so you are out of the queue."
    )


def _pairing(record: GameRecord) -> Wording:
    return " v ".join(
        _name(record.seats[side].player) for side in (record.challenger, record.challenger.other)
    )


def _name(player: Player) -> str:
    return phrases.clipped(player.person.name, 20)
