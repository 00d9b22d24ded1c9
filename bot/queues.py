"""Winner stays on: who plays next at a group's board, and the one message that shows the line."""

from bot.jobs import Say, ShowBoard, Transaction
from bot.keyboards import join_queue_button, payload
from bot.platforms.base import Chore
from bot.reply import Button, Reply
from bot.wording import queues as wording
from rules.game import Ending, Game, Outcome, Side
from storage import chats, games, queues
from storage.players import Player
from storage.queues import Queue
from storage.records import GameRecord, Seat


def game_over(tx: Transaction, record: GameRecord) -> None:
    queue, outcome = queues.of_game(tx.db, record.id), record.game.outcome
    if queue is None or outcome is None:
        return
    if outcome.ending is Ending.STOPPED_BY_ADMIN:
        close(tx, queue)
        return
    side = _side_that_stays(tx, record, outcome)
    stays, goes = record.seats[side].player, record.seats[side.other].player
    if queue.has(goes):
        queue.drop(goes)
        # Someone who has walked away would keep everyone waiting again.
        if outcome.ending.has_result and outcome.ending is not Ending.TIME:
            queue.line.append(goes)
        else:
            rejoin = ((join_queue_button(queue.id),),)
            tx.queue(queue.chat, Say(Reply(wording.dropped(goes, outcome.ending), rejoin)))
    queue.streak = (queue.streak if side is record.challenger else 0) + (outcome.winner is side)
    if queue.has(stays):
        queue.drop(stays)
        queue.line.insert(0, stays)
    else:
        queue.streak = 0
    queue.game_id = None
    move_on(tx, queue)


def withdraw_everywhere(tx: Transaction, player: Player) -> None:
    for queue in queues.of_player(tx.db, player.id):
        queue.drop(player)
        move_on(tx, queue)


def move_on(tx: Transaction, queue: Queue) -> None:
    """Save a changed line, start the next game if the board is free, and bring the message up to date."""
    if queue.game_id is None and not queue.line:
        close(tx, queue)
        return
    if queue.game_id is None and len(queue.line) > 1:
        queue.game_id = _start_game(tx, queue)
    queues.save(tx.db, queue)
    record = games.load(tx.db, queue.game_id) if queue.game_id else None
    waiting = [player for player in queue.line if not record or record.side_of(player) is None]
    join = Button(wording.JOIN, payload("join-queue", queue.id), "good")
    leave = Button(wording.LEAVE, payload("leave-queue", queue.id))
    _show(tx, queue, Reply(wording.queue_message(queue, record, waiting), ((join, leave),)))


def post_afresh(tx: Transaction, queue: Queue) -> None:
    if old := chats.message_in_slot(tx.db, queue.chat, _slot(queue)):
        tx.queue(queue.chat, Chore("delete", old))
    queue.postings += 1
    move_on(tx, queue)


def close(tx: Transaction, queue: Queue) -> None:
    """A game at the board goes on as an ordinary one."""
    queues.remove(tx.db, queue)
    record = games.load(tx.db, queue.game_id) if queue.game_id else None
    if record and not record.game.outcome:
        record.queue_id = None
        games.save(tx.db, record)
    _show(tx, queue, Reply(wording.CLOSED))


def _side_that_stays(tx: Transaction, record: GameRecord, outcome: Outcome) -> Side:
    """Whoever holds the board is the game's challenger."""
    holder = record.challenger
    if outcome.ending is Ending.NO_FIRST_MOVE:
        return record.game.to_move.other
    if outcome.ending is Ending.ABORTED:
        return holder.other if queues.ended_by(tx.db, record.id) == record.seats[holder].player.id else holder
    return holder if outcome.winner is None else outcome.winner


def _start_game(tx: Transaction, queue: Queue) -> int:
    # The referee imports this module, and these import the referee.
    from bot import referee
    from bot.commands.starting import create
    from bot.commands.terms import Terms

    game = Game(queue.variant, queue.variant.start)
    holder, newcomer = (Seat(player, queue.chat) for player in queue.line[:2])
    # The newcomer moves first, so the board mentions them.
    terms = Terms(game, queue.control, game.to_move.other, casual=queue.casual)
    record = create(tx, terms, holder, newcomer, queue_id=queue.id)
    referee.begin(tx, record)
    tx.queue(queue.chat, ShowBoard(record.id, record.revision, notice=wording.next_game(queue)))
    return record.id


def _show(tx: Transaction, queue: Queue, reply: Reply) -> None:
    """Changes that wait in one slot merge, so a rush to join costs one edit."""
    tx.queue(queue.chat, Say(reply, slot=_slot(queue)))


def _slot(queue: Queue) -> str:
    return f"queue:{queue.id}:{queue.postings}"
