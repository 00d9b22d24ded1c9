"""What a finished game counts towards. `referee.finish` calls these, in its own transaction."""

from bot import queues, rating
from bot.jobs import Transaction
from bot.tournaments import progress
from storage import reviews
from storage.players import Player
from storage.records import GameRecord


def settle(tx: Transaction, record: GameRecord) -> None:
    """Before the last board is queued."""
    rating.settle(tx, record)


def follow_on(tx: Transaction, record: GameRecord) -> None:
    """After it, so that whatever starts next is shown below it."""
    queues.game_over(tx, record)
    progress.game_over(tx, record)


def withdraw_everywhere(tx: Transaction, player: Player) -> None:
    """Take someone who is leaving for good out of all that would give them a game or show their name."""
    queues.withdraw_everywhere(tx, player)
    progress.withdraw_everywhere(tx, player)
    reviews.forget(tx.db, player.id)
