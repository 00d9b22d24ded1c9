"""Going round one's games, a board at a time."""

from math import inf

from bot.commands.context import Context
from bot.commands.planning import takeback_question
from bot.following import follow_in
from bot.jobs import Say, ShowBoard, ShowOffer
from bot.reply import Reply
from bot.wording import correspondence
from rules.clocks import HOUR
from storage import chats, finding, games
from storage.records import GameRecord, Status

# A game skipped longer ago than this takes its place by its deadline again.
LONGEST_ROUND = HOUR


def open_games(context: Context) -> list[GameRecord]:
    db, player = context.tx.db, context.player
    ids = (
        game_id
        for status in (Status.PLAYING, Status.CHALLENGE)
        for game_id in finding.of_player(db, player.id, status)
    )
    records = filter(None, (games.load(db, game_id) for game_id in ids))
    return sorted(records, key=lambda record: (not record.wants(player), record.deadline or inf, record.id))


def waiting_games(context: Context) -> tuple[list[GameRecord], list[GameRecord]]:
    """Those not yet seen in this round, the most urgent first; and those skipped, the earliest first."""
    request, now = context.request, context.tx.now
    chat = request.chat if context.player.private_open is False else request.private_chat
    seen = dict.fromkeys(
        (message.game_id, message.revision)
        for message in chats.latest_messages(context.tx.db, chat, now)
        if message.called_up and message.at > now - LONGEST_ROUND
    )
    waiting = {(game.id, game.revision): game for game in open_games(context) if game.wants(context.player)}
    return (
        [record for key, record in waiting.items() if key not in seen],
        [waiting[key] for key in reversed(seen) if key in waiting],
    )


def go_on(context: Context) -> None:
    """Show the next game, if the round has one left. They did not choose it, so no command assumes it."""
    if unseen := waiting_games(context)[0]:
        show(context, unseen[0], called_up=False)


def show(context: Context, record: GameRecord, called_up: bool = True) -> Reply | None:
    tx, request, side = context.tx, context.request, context.side_in(record)
    stays_here = context.player.private_open is False and request.chat in record.boards
    chat = request.chat if stays_here else request.private_chat
    follow_in(tx, record, chat)
    by = context.player.id if called_up else None
    tx.queue(chat, ShowBoard(record.id, record.revision, fresh=True, asked_for=True, by=by))
    if record.game.offer is side.other:
        tx.queue(chat, ShowOffer(record.id, record.game.offers_made))
    if record.asks_takeback is side.other and record.status is Status.PLAYING:
        tx.queue(chat, Say(takeback_question(tx.db, record, side, ping=False)))
    return None if chat == request.chat else Reply(correspondence.sent_in_private(record), private=True)
