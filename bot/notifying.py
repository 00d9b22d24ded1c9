"""Telling a player, once and at a decent hour, what their slow games want of them."""

from dataclasses import replace
from itertools import groupby
from math import inf

from bot import hours, offers
from bot.following import chat_to_reach, follow_in
from bot.jobs import Say, ShowBoard, Transaction
from bot.keyboards import game_buttons
from bot.reply import Reply
from bot.text import Text
from bot.wording import correspondence
from rules.clocks import HOUR, MINUTE
from rules.game import Side
from storage import games, notices, players
from storage.notices import Kind, Notice
from storage.players import Player
from storage.records import GameRecord, Seat, Status
from storage.values import Chat

# Whoever was at the board a moment ago gets a while to answer by themselves.
AFTER_A_GAP, IN_BRISK_PLAY = 30, 5 * MINUTE
BETWEEN_DIGESTS = 10 * MINUTE

type Item = tuple[Notice, GameRecord]


def may_ping(record: GameRecord, side: Side, chat: Chat, now: float) -> bool:
    """Whether a message in this chat should mention the player. If not, a notice will tell them."""
    player = record.seats[side].player
    if chat.private or not chat.is_on(player.person.platform):
        return False
    if record.clock.control.is_quick:
        return True
    choice = player.preferences.notices
    hears_in_private = (choice == "private" and player.private_open) or (
        record.status is Status.OVER and record.seats[side].chat.private
    )
    return not (choice == "off" or hears_in_private or _is_resting(player, record, now))


def is_asleep(record: GameRecord, chat: Chat, now: float) -> bool:
    """Whether this is the private chat of a player whom the game should not disturb now."""
    owner = record.owner_of(chat)
    is_slow = not record.clock.control.is_quick
    return owner is not None and is_slow and _is_resting(record.seats[owner].player, record, now)


def _is_resting(player: Player, record: GameRecord, now: float) -> bool:
    return _rests_until(player, record, now) > now


def _rests_until(player: Player, record: GameRecord, now: float) -> float:
    """A tournament's clocks run on through a vacation, and so does its news."""
    return hours.quiet_until(player, now if record.tournament_id else max(now, player.away_until))


def tell(tx: Transaction, record: GameRecord, chat: Chat, reply: Reply, slot: str = "") -> None:
    """News of a game that its reader did not ask for."""
    reply = replace(reply, game_id=record.id)
    tx.queue(chat, Say(reply, slot=slot, silent=is_asleep(record, chat, tx.now)))


def whisper(tx: Transaction, seat: Seat, text: Text) -> None:
    """For their eyes only, or not at all."""
    person = seat.player.person
    if seat.player.private_open is not False and seat.chat.platform == person.platform:
        tx.queue(person.private_chat, Say(Reply(text), silent=True))


def note(tx: Transaction, record: GameRecord, side: Side, kind: Kind, *, pinged: bool, wait: float) -> None:
    seat = record.seats[side]
    player = seat.player
    has_heard = pinged and (player.private_open is not None or player.preferences.notices != "private")
    # At one keyboard, or against the computer, nobody is kept waiting.
    is_remote = seat.chat.platform == player.person.platform and record.computer is None
    if is_remote and not record.clock.control.is_quick and not has_heard:
        number = record.game.offers_made if kind is Kind.DRAW_OFFER else record.game.turns
        notices.add(
            tx.db, player.id, seat.chat.platform, Notice(record.id, kind, number, pinged), tx.now + wait
        )


def warn(tx: Transaction, game_id: int) -> None:
    if record := games.load(tx.db, game_id):
        record.warn_at = None
        games.save(tx.db, record)
        note(tx, record, record.game.to_move, Kind.WARNING, pinged=False, wait=0)


def send_due(tx: Transaction, player_id: int) -> None:
    """All that waits for the player goes in one message."""
    player = players.load(tx.db, player_id)
    if not _still_true(tx, player, notices.of_player(tx.db, player_id, due_by=tx.now)):
        notices.clear(tx.db, player_id, due_by=tx.now)
        return
    items = _still_true(tx, player, notices.of_player(tx.db, player_id))
    soonest = max(tx.now, player.noticed_at + BETWEEN_DIGESTS)
    moments = [
        max(soonest, min(_rests_until(player, record, soonest), _last_chance(notice, record)))
        for notice, record in items
    ]
    # A message that goes now takes along what would have to wait for the next.
    horizon = tx.now + BETWEEN_DIGESTS * (min(moments, default=inf) <= tx.now)
    due = [item for item, moment in zip(items, moments, strict=True) if moment <= horizon]
    if later := [moment for moment in moments if moment > horizon]:
        notices.put_off(tx.db, player_id, min(later))
        for notice, _ in due:
            notices.remove(tx.db, player_id, notice.game_id, notice.kind)
            if notice.kind is Kind.WARNING:  # It stood in for this.
                notices.remove(tx.db, player_id, notice.game_id, Kind.TURN)
    else:
        notices.clear(tx.db, player_id)
    if due and player.preferences.notices != "off":
        _send(tx, players.save(tx.db, replace(player, noticed_at=tx.now)), due)


def _last_chance(notice: Notice, record: GameRecord) -> float:
    """Only a game about to be lost on time is worth breaking quiet hours or a vacation for."""
    is_turn = notice.kind in (Kind.TURN, Kind.WARNING)
    return record.deadline - HOUR if is_turn and record.deadline else inf


def _send(tx: Transaction, player: Player, items: list[Item]) -> None:
    chat, told = player.person.private_chat, (player.id, tuple(notice for notice, _ in items))
    (notice, record), *others = items
    if player.preferences.notices != "private" or player.private_open is False:
        mention_instead(tx, *told)
    elif player.private_open and not others and notice.kind in (Kind.TURN, Kind.RESULT):
        follow_in(tx, record, chat)
        heading = correspondence.WAITING if notice.kind is Kind.TURN else ()
        tx.queue(chat, ShowBoard(record.id, record.revision, fresh=True, notice=heading, notices=told))
    else:
        tx.queue(chat, Say(_digest(tx, player, items), notices=told))


def _digest(tx: Transaction, player: Player, items: list[Item], mention: bool = False) -> Reply:
    records = list({record.id: record for _, record in items}.values())
    return Reply(
        correspondence.digest(player, items, tx.now, mention),
        game_buttons(player, records),
        game_id=records[0].id if len(records) == 1 else None,
    )


def mention_instead(tx: Transaction, player_id: int, unsent: tuple[Notice, ...]) -> None:
    """With no private chat to use, each game's own chat gets one message."""
    player = players.load(tx.db, player_id)

    def chat_of(item: Item) -> str:
        side = item[1].side_of(player)
        return "" if side is None else chat_to_reach(item[1], side, shared_first=True).key

    items = _still_true(tx, player, [notice for notice in unsent if not notice.pinged])
    for key, together in groupby(sorted(items, key=chat_of), chat_of):
        chat = Chat.from_key(key)
        digest = _digest(tx, player, list(together), mention=True)
        # In a single message, the board is there already.
        tx.queue(chat, Say(Reply(digest.text) if chat.single else digest))


def _still_true(tx: Transaction, player: Player, waiting: list[Notice]) -> list[Item]:
    warned = {(notice.game_id, notice.number) for notice in waiting if notice.kind is Kind.WARNING}
    items = ((notice, games.load(tx.db, notice.game_id)) for notice in waiting)
    return [
        (notice, record)
        for notice, record in items
        if record
        and _stands(notice, record, player)
        and not (notice.kind is Kind.TURN and (record.id, notice.number) in warned)
    ]


def _stands(notice: Notice, record: GameRecord, player: Player) -> bool:
    if notice.kind is Kind.RESULT:
        return True
    if notice.kind is Kind.CHALLENGE:
        return record.status is Status.CHALLENGE
    if notice.kind is Kind.DRAW_OFFER:
        return offers.draw_offer_stands(record, notice.number)
    if notice.kind is Kind.TAKEBACK:
        return record.status is Status.PLAYING and record.asks_takeback not in (None, record.side_of(player))
    is_theirs = record.side_of(player) is record.game.to_move
    return record.status is Status.PLAYING and is_theirs and record.game.turns == notice.number
