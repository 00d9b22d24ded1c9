"""From a pairing to an ordinary game, and getting its players to the board."""

from bot import notifying, referee
from bot.following import chat_to_reach, follow_in
from bot.jobs import Say, Transaction
from bot.keyboards import ready_button
from bot.reply import Reply
from bot.wording import tournaments as wording
from rules.clocks import Clock
from rules.fen import write_fen
from rules.game import Game, Side, first_side
from rules.tournaments.ballot import balloted_opening
from rules.tournaments.event import Pairing
from storage import games, pairings, tournaments
from storage.players import Player
from storage.records import GameRecord, Seat
from storage.tournaments import Stage, Tournament
from storage.values import Chat


def start_game(tournament_id: int, pairing: Pairing, thread: Chat | None, tx: Transaction) -> None:
    tournament = tournaments.load(tx.db, tournament_id)
    if tournament.stage is not Stage.RUNNING or not pairings.is_unchanged(tx.db, tournament_id, pairing):
        return
    variant, field = tournament.variant, tournaments.field(tx.db, tournament_id, *pairing.pair)
    first = first_side(variant)
    seated = {first: field[pairing.first].player, first.other: field[pairing.second].player}
    opening = opening_of(tournament, pairing)
    position = opening[-1].position if opening else variant.start
    record = GameRecord(
        Game(variant, position),
        write_fen(variant.board, position),
        Clock.new(tournament.control),
        {side: Seat(player, thread or _own_chat(tournament, player)) for side, player in seated.items()},
        first,
        tx.now,
        tournament_id=tournament_id,
        absent=set(Side) if tournament.control.is_quick else set(),
        rated=tournament.rated,
    )
    games.save(tx.db, record)
    pairings.save(tx.db, tournament_id, pairing._replace(game_id=record.id))
    for seat in record.seats.values():
        follow_in(tx, record, seat.chat)
    pings = {
        side for side, seat in record.seats.items() if notifying.may_ping(record, side, seat.chat, tx.now)
    }
    moves = [game.last[-1].text for game in opening]
    referee.begin(tx, record, wording.game_begins(tournament, pairing, record, pings, moves))


def opening_of(tournament: Tournament, pairing: Pairing) -> list[Game]:
    """The game after each balloted move. The lot is the same whenever it is drawn, and for both legs."""
    lot = f"{tournament.created_at} {pairing.round} {pairing.pair} {pairing.leg // 2}"
    return balloted_opening(tournament.variant, lot) if tournament.balloted else []


def remind(tx: Transaction, game_id: int) -> None:
    """Half the time to appear is gone. Whoever their board cannot reach is called in the group."""
    record = games.load(tx.db, game_id)
    if not record or record.warn_at is None or record.game.outcome:
        return
    calls: dict[Chat, list[Side]] = {}
    for side in sorted(record.yet_to_appear):
        chat = chat_to_reach(record, side)
        if record.tournament_id and not record.boards[chat].reachable:
            chat = follow_in(tx, record, tournaments.home_of(tx.db, record.tournament_id)).chat
        calls.setdefault(chat, []).append(side)
    buttons = ((ready_button(record),),) * bool(record.absent)
    for chat, sides in calls.items():
        tx.queue(chat, Say(Reply(wording.reminder(record, sides, tx.now), buttons, game_id=game_id)))


def _own_chat(tournament: Tournament, player: Player) -> Chat:
    """A round's boards would use up a group's messages, so they go in private where they can."""
    in_private = player.private_open and player.person.platform == tournament.chat.platform
    return player.person.private_chat if in_private else tournament.chat
