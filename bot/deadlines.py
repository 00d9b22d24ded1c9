"""What happens when time runs out, and when the time that passed was not the players' fault."""

from collections.abc import Callable
from functools import partial

from bot import notifying, referee
from bot.jobs import Say, ShowBoard, Transaction
from bot.links import Link
from bot.reply import Reply
from bot.request import Request
from bot.tournaments import progress, seating
from bot.wording import notices
from rules.clocks import MINUTE, MOST_REFUNDS_A_TURN
from rules.game import Ending, Outcome
from storage import events, finding, games, lost_time, tournaments
from storage import notices as stored_notices
from storage.records import GameRecord, Status

# Platforms report in every few seconds, so a silence this long is an outage.
OUTAGE = 15
LONG_OUTAGE = 5 * MINUTE


type Change = Callable[[Transaction], None]


def due(tx: Transaction, link: Link, heard_until: float) -> list[Change]:
    """What the time calls for. Each change gets a transaction of its own, so that none can block the rest."""
    platform = link.platform.name
    overdue, nearly = (
        link.awaited_in(tx.db, find(tx.db, platform, heard_until))
        for find in (finding.overdue, finding.to_warn)
    )
    to_tell = stored_notices.players_due(tx.db, platform, tx.now)
    to_start = tournaments.due_to_start(tx.db, platform, heard_until)
    return [
        *(partial(call_time, game_id=game_id, heard_until=heard_until) for game_id in overdue),
        *(partial(progress.start_on_time, tournament_id=number) for number in to_start),
        *(partial(seating.remind, game_id=game_id) for game_id in nearly),
        *(partial(notifying.warn, game_id=game_id) for game_id in nearly),
        *(partial(notifying.send_due, player_id=player_id) for player_id in to_tell),
    ]


def holds_up(tx: Transaction, request: Request, reply: Reply) -> bool:
    """Whether the sender is on the move, and cannot go on until they have read this."""
    record = games.load(tx.db, reply.game_id) if reply.game_id and reply.private else None
    seat = record.awaited if record and record.status is Status.PLAYING else None
    return seat is not None and seat.player.person.private_chat == request.person.private_chat


def call_time(tx: Transaction, game_id: int, heard_until: float) -> None:
    record = games.load(tx.db, game_id)
    if not record or record.deadline is None or record.deadline >= heard_until or _is_held_up(tx, record):
        return
    if record.status is Status.CHALLENGE:
        referee.withdraw(tx, record, Status.EXPIRED)
    elif record.paused:
        referee.restart_turn(tx, record, notices.PAUSE_OVER)
    elif record.game.both_have_moved:
        record.clock = record.clock.end_turn(record.game.to_move, heard_until, increments=0)
        referee.finish(tx, record, Outcome(Ending.TIME, record.game.to_move.other), ping=True)
    else:
        referee.finish(tx, record, Outcome(Ending.NO_FIRST_MOVE), ping=True)


def make_good_outage(tx: Transaction, link: Link) -> None:
    """Give back all the time since the link was last heard."""
    platform = link.platform.name
    events.set_links(tx.db, platform, link.platform.links, tx.now)
    last_heard = events.last_heard(tx.db, link.name)
    events.set_last_heard(tx.db, link.name, tx.now)
    if last_heard is None or (gap := tx.now - last_heard) <= 0:
        return
    if link.is_whole_platform:
        lost_time.give_back(tx.db, platform, gap)
    else:
        lost_time.give_back_to(tx.db, link.awaited_in(tx.db, finding.with_deadline(tx.db, platform)), gap)
    for game_id in link.awaited_in(tx.db, finding.quick_and_running(tx.db, platform)) if gap > OUTAGE else ():
        if record := games.load(tx.db, game_id):
            paused = gap > LONG_OUTAGE
            referee.restart_turn(tx, record, notices.back_after(gap, paused), paused=paused)


def _is_held_up(tx: Transaction, record: GameRecord) -> bool:
    if record.awaited is None or record.clock.refunds >= MOST_REFUNDS_A_TURN:
        return False
    jobs = (queued.job for queued in tx.queued(record.awaited.chat))
    return any(
        isinstance(job, ShowBoard | Say) and job.holds_up_turn and job.game_id == record.id for job in jobs
    )
