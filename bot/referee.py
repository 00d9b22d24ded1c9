"""The changes that a stored game can go through. Each saves it and queues its boards."""

from dataclasses import replace

from bot import computer, notifying, plans, results
from bot.jobs import ShowBoard, Transaction
from bot.offers import retire_lapsed_offers
from bot.replaying import each_stage
from bot.reply import Refusal
from bot.text import Text
from bot.wording import correspondence, refusals
from rules.clocks import DAY
from rules.game import Game, Outcome, Side
from storage import games
from storage.notices import Kind
from storage.players import Player
from storage.records import GameRecord, LiveBoard, Status
from storage.values import Chat

TIME_TO_RETURN = 30


def begin(tx: Transaction, record: GameRecord, notice: Text = ()) -> None:
    record.invited_username = ""
    record.status, record.code, record.clock = Status.PLAYING, None, record.clock.stop()
    record.revision += 1
    record.game = record.game.judged()
    if record.game.outcome:
        finish(tx, record, record.game.outcome, fresh=True)
    else:
        publish(tx, record, fresh=True, ping=True, notice=notice)
        computer.prompt(tx, record)


def advance(
    tx: Transaction, record: GameRecord, game: Game, at: float, fresh: bool, notice: Text = ()
) -> None:
    """Take the game on by one move, huff or force, made at that time by the side to move."""
    before, action, clock = record.game, game.last[-1], record.clock
    turn_is_over = game.to_move is not before.to_move
    # A move from before the pause was announced does not show that anyone is still there.
    stays_paused = record.paused and (clock.started is None or at < clock.started - 1)
    if record.paused or (turn_is_over and not before.both_have_moved):
        clock = clock.stop()
    if turn_is_over and before.both_have_moved:
        clock = clock.end_turn(action.side, at, increments=action.kind != "force")
    if action.kind == "force" and game.both_have_moved:
        clock = clock.add(game.to_move, -clock.control.increment)
    record.game, record.clock, record.paused = game, clock, stays_paused
    record.revision += 1
    record.asks_takeback = None
    reply, record.plans[action.side.other] = plans.answer(record.plans[action.side.other], before, game)
    games.add_action(tx.db, record, record.seats[action.side].player, action.kind, action.text, at)
    if before.offer is not None or before.position.liable:
        retire_lapsed_offers(tx, record)
    if game.outcome:
        finish(tx, record, game.outcome, fresh=fresh, notice=notice)
    elif reply:
        advance(
            tx, record, game.move(reply), at, fresh, correspondence.played_as_planned(record, action.text)
        )
    else:
        # A reaction carries no revision, so a huff is offered on a message of its own.
        publish(
            tx,
            record,
            fresh=fresh or bool(game.position.liable),
            ping=stays_paused,
            notice=notice,
            holds_up_turn=not turn_is_over,
        )
        computer.prompt(tx, record)


def take_back(tx: Transaction, record: GameRecord, side: Side, notice: Text) -> None:
    """Go back to the start of this side's last turn."""
    stages = each_stage(tx.db, record)
    starts = [
        index
        for index, stage in enumerate(stages[:-1])
        if stage.to_move is side and (index == 0 or stages[index - 1].to_move is not side)
    ]
    if not starts:
        raise Refusal(refusals.NOTHING_TO_UNDO)
    games.remove_actions(tx.db, record.id, games.actions_of(tx.db, record.id)[starts[-1]].revision)
    record.game = replace(stages[starts[-1]], offers_made=record.game.offers_made)
    record.clock, record.paused, record.asks_takeback, record.plans = (
        record.clock.stop(),
        False,
        None,
        [[], []],
    )
    record.revision += 1
    retire_lapsed_offers(tx, record)
    publish(tx, record, fresh=True, notice=notice)


def finish(
    tx: Transaction,
    record: GameRecord,
    outcome: Outcome,
    by: Player | None = None,
    *,
    fresh: bool = True,
    ping: bool = False,
    notice: Text = (),
) -> None:
    """Every game ends here."""
    record.game, record.status, record.ended_at = record.game.ended(outcome), Status.OVER, tx.now
    record.clock, record.paused = record.clock.stop(), False
    record.revision += 1
    games.add_action(tx.db, record, by, "end", outcome.ending.value, tx.now)
    retire_lapsed_offers(tx, record)
    record.plans = [[], []]
    results.settle(tx, record)
    publish(tx, record, fresh=fresh, ping=ping, notice=notice)
    results.follow_on(tx, record)


def withdraw(tx: Transaction, record: GameRecord, status: Status) -> None:
    """Close a challenge that was never played."""
    record.status, record.code, record.ended_at, record.invited_username = status, None, tx.now, ""
    record.revision += 1
    publish(tx, record)


def restart_turn(tx: Transaction, record: GameRecord, notice: Text = (), *, paused: bool = False) -> None:
    """Start the mover's turn again; with a notice, on a fresh board. A bank keeps what was fairly spent."""
    clock, side = record.clock, record.game.to_move
    paused = paused and record.computer is not side and not record.absent
    if record.game.both_have_moved and not record.paused:
        clock = clock.end_turn(side, tx.now, increments=0)
        clock = clock.add(side, max(0, min(record.clock.banks[side], TIME_TO_RETURN) - clock.banks[side]))
    record.paused, record.clock = paused, clock.stop()
    publish(tx, record, fresh=bool(notice), ping=bool(notice), notice=notice)


def publish(
    tx: Transaction,
    record: GameRecord,
    *,
    fresh: bool = False,
    ping: bool = False,
    notice: Text = (),
    holds_up_turn: bool = False,
) -> None:
    """Save the game, and bring every chat that shows it up to date."""
    job = ShowBoard(record.id, record.revision, fresh, ping, notice)
    if record.clock.started is None:
        record.warn_at = None
    seat, only_way = record.awaited, {chat_to_reach(record, side) for side in record.seats}
    for chat, board in record.boards.items():
        is_movers = seat is not None and seat.chat == chat
        if board.reachable or chat in only_way:
            tx.queue(chat, replace(job, holds_up_turn=holds_up_turn and is_movers))
        elif is_movers and record.clock.started is None:
            start_clock(record, tx.now)
            notifying.note(
                tx, record, record.game.to_move, Kind.TURN, pinged=False, wait=notifying.AFTER_A_GAP
            )
    games.save(tx.db, record)


def start_clock(record: GameRecord, now: float) -> None:
    away_until = record.seats[record.game.to_move].player.away_until if record.honours_vacations else 0
    record.clock = record.clock.start(max(now, away_until))
    set_warning(record)


def set_warning(record: GameRecord) -> None:
    if (record.is_slow or record.yet_to_appear) and record.deadline and record.allowance:
        record.warn_at = record.deadline - min(record.allowance / 2, DAY)


def follow_in(tx: Transaction, record: GameRecord, chat: Chat) -> LiveBoard:
    """Have this chat show the game from now on."""
    board = record.boards.get(chat)
    if board is None or not board.reachable:
        board = replace(board, reachable=True) if board else LiveBoard(chat)
        games.save_board(tx.db, record, board)
    return board


def drop_unseated_chats(tx: Transaction, record: GameRecord) -> None:
    """Whoever only looked at a challenge does not get to follow the game."""
    for chat in record.boards.keys() - {seat.chat for seat in record.seats.values()}:
        games.remove_board(tx.db, record, chat)


def chat_to_reach(record: GameRecord, side: Side, shared_first: bool = False) -> Chat:
    """Where the player plays, or failing that another chat of theirs that shows the game."""
    seat = record.seats[side]
    shared = [chat for chat in record.boards if not chat.private and chat.platform == seat.chat.platform]
    theirs = (*(shared if shared_first else ()), seat.chat, seat.player.person.private_chat, *shared)
    return next(
        (chat for chat in theirs if chat in record.boards and record.boards[chat].reachable), seat.chat
    )
