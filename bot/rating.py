"""Rating a finished game, and entering it in its players' histories."""

from bot.jobs import Transaction
from rules.clocks import DAY
from rules.game import Side, first_side
from rules.ratings import Rating
from storage import history, ratings
from storage.records import GameRecord

# Each game is rated at once, as a period of its own. This is the length of a period without any.
IDLE_PERIOD = 7 * DAY


def settle(tx: Transaction, record: GameRecord) -> None:
    if record.rated:
        _rate(tx, record)
    for side in Side:
        if side is not record.computer:
            history.add(tx.db, record, side)


def _rate(tx: Transaction, record: GameRecord) -> None:
    variant, spaces = record.game.variant.id, {chat.space for chat in history.shared_chats(tx.db, record)}
    before = {side: _current(tx, seat.player.id, variant) for side, seat in record.seats.items()}
    first = first_side(record.game.variant)
    for side in (first, first.other):  # As the caption lists them.
        if (score := history.score_of(record, side)) is not None:
            after = before[side].after([(before[side.other], score)])
            ratings.save(tx.db, record.seats[side].player.id, variant, after, tx.now, spaces)
            record.rating_changes[side] = round(before[side].value), round(after.value)


def _current(tx: Transaction, player_id: int, variant: str) -> Rating:
    rating, rated_at = ratings.load(tx.db, player_id, variant) or (Rating(), tx.now)
    return rating.after_idling((tx.now - rated_at) / IDLE_PERIOD)
