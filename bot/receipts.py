"""Recording how a delivery went. A turn's clock starts here."""

from dataclasses import replace

from bot import notifying, offers, referee
from bot.deadlines import LONG_OUTAGE
from bot.following import follow_in
from bot.jobs import Say, ShowBoard, ShowOffer, Transaction
from bot.parcels import Parcel
from bot.platforms.base import Chore
from bot.reply import Reply
from bot.styles import with_text_board
from bot.text import lines
from bot.wording import notices
from storage import chats, finding, games, history, outbox, players, queues, ratings
from storage import notices as stored_notices
from storage.chats import GameMessage
from storage.notices import Kind
from storage.records import GameRecord, Status
from storage.values import Chat

MOST_BOARDS_CARRIED = 20  # To a new supergroup. More would take minutes, and follow their next move.


def mark_delivered(tx: Transaction, parcel: Parcel, message_id: str) -> None:
    job, chat = parcel.board or parcel.rows[0].job, parcel.chat
    discard(tx, parcel)
    if chat.private and not isinstance(job, ShowBoard):
        players.set_private_open(tx.db, chat.platform, chat.id, True)
    if isinstance(job, Say) and job.slot:
        chats.fill_slot(tx.db, chat, job.slot, message_id)
    if isinstance(job, Chore) or not job.game_id or not (record := games.load(tx.db, job.game_id)):
        return
    if isinstance(job, Say):
        offers.note_message(tx, record, GameMessage(chat, message_id, record.id))
        if job.holds_up_turn:
            record.clock = record.clock.refund(tx.now - parcel.rows[0].at)
            games.save(tx.db, record)
    elif isinstance(job, ShowOffer):
        offers.note_message(tx, record, GameMessage(chat, message_id, record.id, "draw", job.number))
    elif board := record.boards.get(chat):
        if message_id != board.message:
            offer = GameMessage(
                chat, message_id, record.id, "huff" if parcel.offers_huff else None, job.revision
            )
            offers.note_message(tx, record, offer, _is_called_up(record, chat, job))
            if board.message:
                tx.queue(chat, Chore("delete", board.message))
            board.message, board.posted_at = message_id, tx.now
        if chat.single and job.ping and board.revision != job.revision:
            _tell_result_in_private(tx, record)
        if job.fresh or board.revision != job.revision:
            board.revision, board.shown_at = job.revision, tx.now
        board.reachable = True
        games.save_board(tx.db, record, board)
        _run_clock(tx, record, parcel, job)
        if record.status is Status.OVER and job.revision == record.revision:
            _note_result_told(tx, record, parcel)
    if any(isinstance(row.job, ShowOffer) for row in parcel.rows):
        _note_offer(tx, record, parcel)


def mark_unreachable(tx: Transaction, parcel: Parcel) -> None:
    """Reach the players elsewhere if that can be done, and start the clock either way."""
    job, chat, parcel = parcel.board or parcel.rows[0].job, parcel.chat, replace(parcel, alerts=False)
    discard(tx, parcel)
    if chat.private:
        players.set_private_open(tx.db, chat.platform, chat.id, False)
    if isinstance(job, Say) and job.otherwise:
        tx.queue(job.otherwise[0], Say(Reply(job.otherwise[1])))
    if isinstance(job, Say | ShowBoard) and job.notices:
        notifying.mention_instead(tx, *job.notices)
    if isinstance(job, Chore) or not job.game_id or not (record := games.load(tx.db, job.game_id)):
        return
    if not isinstance(job, ShowBoard) and chat in record.boards and record.boards[chat].reachable:
        # The board will fail in turn, and be sent wherever its players can be reached.
        tx.queue(chat, ShowBoard(record.id, record.revision))
    if any(isinstance(row.job, ShowOffer) for row in parcel.rows):
        _note_offer(tx, record, parcel)
    if isinstance(job, ShowBoard) and (board := record.boards.get(chat)):
        games.save_board(tx.db, record, replace(board, reachable=False))
        _run_clock(tx, record, parcel, job)
        if board.reachable and not job.notices:
            _try_elsewhere(tx, record, parcel)


def move_chat(tx: Transaction, old: Chat, new: Chat) -> None:
    """Message ids start again in the new chat, where an old one would name somebody else's message."""
    for row in tx.queued(old):
        if isinstance(row.job, Chore | Say):
            outbox.remove(tx.db, [row.id])
        if isinstance(row.job, Say):
            tx.queue(new, replace(row.job, edits=None, quotes=None))
    for part in (chats, history, ratings, queues):
        part.move_chat(tx.db, old, new)
    for game_id in finding.last_shown(tx.db, new, Status.PLAYING, MOST_BOARDS_CARRIED):
        if (record := games.load(tx.db, game_id)) and record.boards[new].message is None:
            tx.queue(new, ShowBoard(record.id, record.revision))


def fall_back_to_text(tx: Transaction, parcel: Parcel) -> None:
    job = parcel.board or parcel.rows[-1].job
    discard(tx, parcel)
    if isinstance(job, Say) and (job.reply.picture or job.reply.file):
        tx.queue(parcel.chat, replace(job, reply=without_pictures(job.reply)))
    elif isinstance(job, ShowBoard) and (record := games.load(tx.db, job.game_id)):
        games.save_board(tx.db, record, replace(record.boards[parcel.chat], style="text"))
        tx.queue(parcel.chat, replace(job, fresh=True, notice=notices.NO_PICTURES))


def without_pictures(reply: Reply) -> Reply:
    if reply.file:
        return replace(reply, text=lines(notices.NO_FILES, reply.text), file=None)
    return with_text_board(reply)


def discard(tx: Transaction, parcel: Parcel) -> None:
    outbox.remove(tx.db, [row.id for row in parcel.rows])


def _is_called_up(record: GameRecord, chat: Chat, job: ShowBoard) -> bool:
    if chat.private:
        return job.by is not None
    return job.asked_for and record.awaited is not None and job.by == record.awaited.player.id


def _note_result_told(tx: Transaction, record: GameRecord, parcel: Parcel) -> None:
    """Whoever's phone this board has sounded needs no notice of the result."""
    for side, seat in record.seats.items():
        if side in parcel.pings or (parcel.alerts and record.owner_of(parcel.chat) is side):
            stored_notices.remove(tx.db, seat.player.id, record.id, Kind.RESULT)


def _try_elsewhere(tx: Transaction, record: GameRecord, parcel: Parcel) -> None:
    if record.status is Status.CHALLENGE and record.awaited and record.awaited.chat != parcel.chat:
        tx.queue(record.awaited.chat, ShowBoard(record.id, record.revision, notice=notices.NOT_DELIVERED))
        return
    if parcel.chat.guest and record.status is Status.EXPIRED:
        return  # Every unanswered challenge there ends like this, and said when it would.
    elsewhere = set()
    for seat in record.seats.values():
        is_told = (
            seat is record.awaited if record.status is Status.CHALLENGE else not seat.player.person.level
        )
        if seat.chat == parcel.chat and is_told:
            private = seat.player.person.private_chat
            if private not in record.boards:
                follow_in(tx, record, private)
            usable = (board.chat for board in record.boards.values() if board.reachable)
            elsewhere |= {chat for chat in usable if chat == private or not chat.private}
    for chat in elsewhere:
        tx.queue(chat, ShowBoard(record.id, record.revision, True, True, notices.SENT_HERE_INSTEAD))


def _tell_result_in_private(tx: Transaction, record: GameRecord) -> None:
    """An edit makes no sound, and nobody is watching a slow game's board when it ends."""
    if record.status is Status.OVER and not record.clock.control.is_quick:
        for player in (seat.player for seat in record.seats.values()):
            chat = player.person.private_chat
            if player.private_open and player.preferences.notices != "off" and chat not in record.boards:
                follow_in(tx, record, chat)
                tx.queue(chat, ShowBoard(record.id, record.revision, fresh=True))


def _note_offer(tx: Transaction, record: GameRecord, parcel: Parcel) -> None:
    if record.game.offer is not None and not (parcel.alerts and parcel.chat.private):
        side = record.game.offer.other
        notifying.note(tx, record, side, Kind.DRAW_OFFER, pinged=parcel.alerts, wait=notifying.AFTER_A_GAP)


def _run_clock(tx: Transaction, record: GameRecord, parcel: Parcel, job: ShowBoard) -> None:
    if record.revision != job.revision or not record.awaited:
        return
    if record.status is Status.CHALLENGE:
        invited = record.seats.get(record.challenger.other)
        if invited and invited.chat == parcel.chat and job.ping:
            _note(tx, record, parcel, Kind.CHALLENGE)
        return
    if record.awaited.chat != parcel.chat or (record.clock.started is not None and not job.holds_up_turn):
        return
    waited = tx.now - parcel.rows[-1].at
    if waited > LONG_OUTAGE and not record.paused and record.clock.control.is_quick:
        referee.restart_turn(tx, record, notices.back_after(waited, paused=True), paused=True)
        return
    if record.clock.started is None:
        referee.start_clock(record, tx.now)
        _note(tx, record, parcel, Kind.TURN)
    else:
        record.clock = record.clock.refund(waited)
    games.save(tx.db, record)


def _note(tx: Transaction, record: GameRecord, parcel: Parcel, kind: Kind) -> None:
    if not (parcel.alerts and parcel.chat.private):
        side = record.challenger.other if kind is Kind.CHALLENGE else record.game.to_move
        wait = notifying.AFTER_A_GAP if parcel.board and parcel.board.ping else notifying.IN_BRISK_PLAY
        notifying.note(tx, record, side, kind, pinged=parcel.alerts, wait=wait)
