"""The changes that a stored game can go through. Each saves it and queues its boards."""

from dataclasses import replace

from bot import computer, notifying, plans, results
from bot.following import chat_to_reach
from bot.jobs import ShowBoard, Transaction
from bot.offers import retire_lapsed_offers
from bot.replaying import before_last_turn
from bot.text import Text
from bot.wording import notices, planning
from rules.clocks import DAY
from rules.game import Ending, Game, Outcome, Side
from rules.moves import Move
from storage import finding, games
from storage.notices import Kind
from storage.players import Player
from storage.records import GameRecord, Seat, Status

TIME_TO_RETURN = 30


def begin(tx: Transaction, record: GameRecord, notice: Text = (), by: Seat | None = None) -> None:
    """Start the game. `by` is whoever accepted it, or asked for it, just now."""
    record.invited_username = ""
    record.status, record.code, record.clock = Status.PLAYING, None, record.clock.stop()
    record.revision += 1
    record.game = record.game.judged()
    if record.game.outcome:
        finish(tx, record, record.game.outcome, fresh=True)
        return
    accepted = by is not None and by is not record.seats[record.challenger]
    publish(tx, record, by, fresh=True, ping=True, notice=notice, accepted=accepted)
    computer.prompt(tx, record)
    if record.clock.control.is_quick:
        for seat in record.seats.values():
            _withdraw_quick_challenges(tx, seat.player)


def _withdraw_quick_challenges(tx: Transaction, player: Player) -> None:
    """Nobody can keep up with two quick games."""
    for challenge in challenges_by(tx, player):
        if challenge.clock.control.is_quick:
            withdraw(tx, challenge, Status.CANCELLED)


def challenges_by(tx: Transaction, player: Player) -> list[GameRecord]:
    records = (games.load(tx.db, game) for game in finding.of_player(tx.db, player.id, Status.CHALLENGE))
    return [record for record in records if record and not record.wants(player)]


def advance(tx: Transaction, record: GameRecord, game: Game, at: float, fresh: bool) -> None:
    """Take the game on by one move, huff or force, made at that time by the side to move."""
    before, action, mover = record.game, game.last[-1], record.seats[record.game.to_move]
    notice = notices.declined_capture(record, action.missed) if action.kind == "huff" else ()
    if reply := _play(tx, record, game, at):
        notice = planning.played_as_planned(record, action.text)
    while reply:
        reply = _play(tx, record, record.game.move(reply), at)
    if outcome := record.game.outcome:
        finish(tx, record, outcome, fresh=fresh, notice=notice, mover=mover)
        return
    publish(
        tx,
        record,
        mover,
        # A reaction carries no revision, so a huff is offered on a message of its own.
        fresh=fresh or bool(record.game.position.liable),
        ping=record.paused,
        notice=notice,
        holds_up_turn=game.to_move is before.to_move,
    )
    computer.prompt(tx, record)


def _play(tx: Transaction, record: GameRecord, game: Game, at: float) -> Move | None:
    """Record the game's latest action, and return the reply that was planned to it."""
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
    planner = action.side.other
    reply, record.plans[planner] = plans.answer(record.plans[planner], before, game)
    if reply and game.offer is action.side:  # To move would be to decline it.
        notifying.whisper(tx, record.seats[planner], planning.stopped_by_offer(record, reply))
        reply, record.plans[planner] = None, []
    games.add_action(tx.db, record, record.seats[action.side].player, action.kind, action.text, at)
    if before.offer is not None or before.position.liable:
        retire_lapsed_offers(tx, record)
    return reply


def take_back(tx: Transaction, record: GameRecord, side: Side, notice: Text) -> None:
    """Go back to the start of this side's last turn."""
    stages, undone = before_last_turn(tx.db, record, side)
    games.remove_actions(tx.db, record.id, undone[0].revision)
    record.game = replace(stages[-1], offers_made=record.game.offers_made)
    record.clock, record.paused = record.clock.stop(), False
    record.asks_takeback, record.plans = None, [[], []]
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
    mover: Seat | None = None,
) -> None:
    """Every game ends here: `by` someone's word, or with a move."""
    record.game, record.status, record.ended_at = record.game.ended(outcome), Status.OVER, tx.now
    record.clock, record.paused = record.clock.stop(), False
    record.revision += 1
    games.add_action(tx.db, record, by, "end", outcome.ending.value, tx.now)
    retire_lapsed_offers(tx, record)
    record.plans = [[], []]
    if outcome.ending is Ending.RESIGNATION and not record.game.both_have_moved:
        results.settle(tx, replace(record, rated=False))  # Its terms stay as they were, for a rematch.
    else:
        results.settle(tx, record)
    for side, seat in record.seats.items():
        if seat is not mover and not (by and by.id == seat.player.id):
            notifying.note(tx, record, side, Kind.RESULT, pinged=False, wait=notifying.IN_BRISK_PLAY)
    publish(tx, record, mover, fresh=fresh, ping=ping, notice=notice)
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
    by: Seat | None = None,
    *,
    fresh: bool = False,
    ping: bool = False,
    notice: Text = (),
    holds_up_turn: bool = False,
    accepted: bool = False,
) -> None:
    """Save the game, and bring every chat that shows it up to date."""
    job = ShowBoard(record.id, record.revision, fresh, ping, notice, accepted=accepted)
    if record.clock.started is None:
        record.warn_at = None
    seat, only_way = record.awaited, {chat_to_reach(record, side) for side in record.seats}
    for chat, board in record.boards.items():
        is_movers = seat is not None and seat.chat == chat
        if board.reachable or chat in only_way:
            actor = by.player.id if by and by.chat == chat else None
            tx.queue(chat, replace(job, holds_up_turn=holds_up_turn and is_movers, by=actor))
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
