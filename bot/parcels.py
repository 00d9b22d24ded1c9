"""A chat's next message, drawn as the game stands now."""

from dataclasses import dataclass, replace

from bot import notifying, offers
from bot.jobs import Job, Queued, Say, Selection, ShowBoard, ShowOffer, Transaction
from bot.keyboards import board_keyboard, payload
from bot.platforms.base import Chore, Post
from bot.reply import Button, Reply
from bot.styles import in_style_of
from bot.text import Text, lines
from bot.views import view_of
from bot.wording import captions, guests, labels, notices
from rules.clocks import MINUTE
from rules.game import Side
from storage import chats, finding, games
from storage.database import Db
from storage.records import GameRecord, Status
from storage.values import Chat

BRISK = 5 * MINUTE
# Discord rations edits to messages over an hour old.
OLDEST_TO_EDIT = 50 * MINUTE


@dataclass(frozen=True, slots=True)
class Parcel:
    chat: Chat
    rows: list[Queued]
    content: Post | Chore | None = None  # None: there is no longer anything to say.
    board: ShowBoard | None = None  # The board jobs as one, with the revision that was drawn.
    offers_huff: bool = False
    alerts: bool = False  # It gets the attention of whoever is to answer.
    pings: frozenset[Side] = frozenset()


def next_rows(queue: list[Queued], with_chores: bool) -> list[Queued]:
    """The oldest job, with any others for the same message. What nobody waits for comes last."""
    posts = [row for row in queue if not isinstance(row.job, Chore)]
    first = min(
        posts, key=lambda row: isinstance(row.job, ShowBoard | Say) and row.job.background, default=None
    )
    if first is None:
        return queue[:1] if with_chores else []
    if isinstance(first.job, Say) and first.job.slot:
        return [row for row in queue if isinstance(row.job, Say) and row.job.slot == first.job.slot]
    if not isinstance(first.job, ShowBoard):
        return [first]
    return [row for row in queue if isinstance(row.job, ShowBoard) and row.job.game_id == first.job.game_id]


def pack(tx: Transaction, chat: Chat, rows: list[Queued], button_rows: int) -> Parcel:
    job, number, cause = rows[-1].job, rows[-1].id, rows[-1].cause
    if isinstance(job, Chore):
        return Parcel(chat, rows, job)
    if chat.single:
        return _pack_single(tx, chat, button_rows)
    if isinstance(job, Say):
        edits = chats.message_in_slot(tx.db, chat, job.slot) if job.slot else job.edits
        reply = in_style_of(tx.db, chat, job.reply)
        return Parcel(
            chat, rows, Post(chat, reply, number, cause, edits, quotes=job.quotes, silent=job.silent)
        )
    record = games.load(tx.db, job.game_id)
    if record and isinstance(job, ShowBoard) and chat in record.boards:
        # An invitation is a secret, so a chat that never saw it does not hear of its end.
        if (
            record.status in (Status.CANCELLED, Status.EXPIRED)
            and record.boards[chat].message is None
            and not chat.private
        ):
            return Parcel(chat, rows)
        return _pack_board(tx, record, chat, rows, button_rows)
    if record and isinstance(job, ShowOffer) and offers.draw_offer_stands(record, job.number):
        side = Side.WHITE if record.game.offer is Side.BLACK else Side.BLACK
        ping, silent = (
            notifying.may_ping(record, side, chat, tx.now),
            notifying.is_asleep(record, chat, tx.now),
        )
        reply = _draw_offer(record, side, ping)
        alerts = ping or (chat.private and not silent)
        return Parcel(chat, rows, Post(chat, reply, number, cause, silent=silent), alerts=alerts)
    return Parcel(chat, rows)


def game_in(db: Db, chat: Chat) -> GameRecord | None:
    """The game that a single message shows. A rematch takes the place of the result while it is open."""
    order = (Status.PLAYING, Status.CHALLENGE, Status.OVER, Status.CANCELLED, Status.EXPIRED)
    ids = (game_id for status in order for game_id in finding.last_shown(db, chat, status))
    return next((games.load(db, game_id) for game_id in ids), None)


def with_warning(caption: Text, record: GameRecord, chat: Chat) -> Text:
    """Before anyone accepts a slow game, say what it means that the bot is not in the chat."""
    is_slow_challenge = record.status is Status.CHALLENGE and not record.clock.control.is_quick
    if is_slow_challenge and (chat.guest or chat.single):
        return lines(caption, guests.slow_game_warning(chat))
    return caption


def _draw_offer(record: GameRecord, to: Side, ping: bool) -> Reply:
    accept = Button(labels.ACCEPT_DRAW, payload("agree", record.id, record.game.offers_made), "good")
    decline = Button(labels.DECLINE_DRAW, payload("decline", record.id, record.game.offers_made))
    return Reply(notices.draw_offer(record, to, ping), ((accept, decline),))


def _pack_single(tx: Transaction, chat: Chat, button_rows: int) -> Parcel:
    """All that waits is one edit: the board, with whatever would have been a message of its own below it."""
    rows = [row for row in tx.queued(chat) if not isinstance(row.job, Chore)]
    record = game_in(tx.db, chat)
    if record is None:
        return Parcel(chat, rows)
    as_boards = [replace(row, job=_as_board(row.job, record)) for row in rows]
    parcel = _pack_board(tx, record, chat, as_boards, button_rows)
    assert isinstance(parcel.content, Post)
    last, content = rows[-1].job, parcel.content.content
    asides = [last.reply] if isinstance(last, Say) else []
    if record.status is Status.PLAYING and record.game.offer is not None:
        asides.append(_draw_offer(record, record.game.offer.other, ping=False))
    # The board keeps its own buttons, or one player's question would use up the other's time.
    content = Reply(
        lines(content.text, *(aside.text for aside in asides)),
        (*content.buttons, *(row for aside in asides for row in aside.buttons)),
    )
    return replace(parcel, rows=rows, content=replace(parcel.content, content=content, edits=chat.id))


def _as_board(job: Job, record: GameRecord) -> ShowBoard:
    if isinstance(job, ShowBoard) and job.game_id == record.id:
        return job
    return ShowBoard(record.id, record.revision, holds_up_turn=isinstance(job, Say) and job.holds_up_turn)


def _pack_board(
    tx: Transaction, record: GameRecord, chat: Chat, rows: list[Queued], button_rows: int
) -> Parcel:
    board, game = record.boards[chat], record.game
    job = _merged([row.job for row in rows if isinstance(row.job, ShowBoard)], record, chat, tx.now)
    awaited = record.challenger.other if record.status is Status.CHALLENGE else game.to_move
    wanted = record.seats.keys() & (Side if record.status is Status.OVER else {awaited})
    if job.accepted:
        wanted.add(record.challenger)
    pings = {side for side in wanted if job.ping and notifying.may_ping(record, side, chat, tx.now)}
    if job.ping and record.invited_username and record.status is Status.CHALLENGE and not chat.private:
        pings.add(awaited)
    if chat.single:  # An edit gets nobody's attention.
        pings.clear()
    viewer = record.owner_of(chat) if record.computer is None else record.computer.other
    content = Reply(
        with_warning(captions.caption(record, chat, tx.now, pings, job.notice), record, chat),
        board_keyboard(record, button_rows, job.selection, viewer, _others_wait(tx.db, record, viewer)),
        view_of(game, viewer) if record.status in (Status.PLAYING, Status.OVER) else None,
    )
    seat = record.seats.get(awaited) if record.computer is None else record.human
    post = Post(
        chat,
        in_style_of(tx.db, chat, content, board.style),
        rows[-1].id,
        rows[-1].cause,
        edits=None if job.fresh else board.message,
        same_picture=not job.fresh and board.revision == record.revision,
        awaits=seat.player.person if seat else None,
        silent=not job.notices and notifying.is_asleep(record, chat, tx.now),
    )
    alerts = awaited in pings or (chat.private and job.fresh and not post.silent)
    offers_huff = record.status is Status.PLAYING and bool(game.position.liable)
    return Parcel(chat, rows, post, job, offers_huff, alerts, frozenset(pings))


def _others_wait(db: Db, record: GameRecord, viewer: Side | None) -> bool:
    if viewer is None or not record.is_slow:
        return False
    player = record.seats[viewer].player
    ids = (
        game_id
        for status in (Status.PLAYING, Status.CHALLENGE)
        for game_id in finding.of_player(db, player.id, status)
    )
    others = (games.load(db, game_id) for game_id in ids if game_id != record.id)
    return any(other and other.wants(player) for other in others)


def _merged(jobs: list[ShowBoard], record: GameRecord, chat: Chat, now: float) -> ShowBoard:
    board = record.boards[chat]
    has_changed = record.status in (Status.PLAYING, Status.OVER) and board.revision != record.revision
    after_gap = has_changed and now - board.shown_at > BRISK
    too_old = has_changed and now - board.posted_at > OLDEST_TO_EDIT
    ping, asked_for = any(job.ping for job in jobs), any(job.asked_for for job in jobs)
    told = next((job.notices for job in jobs if job.notices), None)
    by = next((job.by for job in reversed(jobs) if job.by and job.asked_for == asked_for), None)
    # After a planned reply, whoever is to move has just moved.
    mover_is_here = record.awaited is not None and jobs[-1].by == record.awaited.player.id
    can_wait = not (ping or asked_for or told or by) and _can_wait(record, chat, after_gap)
    fresh = any(job.fresh for job in jobs) or after_gap or too_old
    return ShowBoard(
        record.id,
        record.revision,
        fresh=board.message is None or (fresh and not can_wait),
        ping=ping or (after_gap and not mover_is_here),
        notice=next((job.notice for job in reversed(jobs) if job.notice), ()),
        asked_for=asked_for,
        by=by,
        accepted=any(job.accepted for job in jobs),
        notices=told,
        selection=jobs[-1].selection if jobs[-1].revision == record.revision else Selection(),
        holds_up_turn=any(job.holds_up_turn and job.revision == record.revision for job in jobs),
    )


def _can_wait(record: GameRecord, chat: Chat, after_gap: bool) -> bool:
    """Fifteen slow games would be fifteen buzzes. A private board changes in silence; a notice follows.

    It comes afresh only for a player who is at it, and is to move.
    """
    owner = record.owner_of(chat)
    if owner is None or not record.is_slow:
        return False
    return after_gap or owner is not record.game.to_move or record.seats[owner].chat != chat
