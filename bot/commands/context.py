"""What a handler works with, and the checks of person, turn and staleness."""

from dataclasses import dataclass, replace
from functools import cached_property

from bot import referee
from bot.fair_play import refuse_if_near_live
from bot.following import follow_in
from bot.jobs import Transaction
from bot.reply import Refusal
from bot.request import Press, Reaction, Request
from bot.wording import archive, captions, refusals, settings
from rules.game import Game, Side
from storage import games, pairings, players, preferences, tournaments
from storage.players import Player
from storage.preferences import PlayerPreferences, SpacePreferences
from storage.records import GameRecord, Status
from storage.values import Chat

# Past this many unsent messages, more would hold up the chat's boards.
MOST_WAITING = 6


@dataclass
class Context:
    tx: Transaction
    request: Request
    game_id: int | None = None  # The game that the sender turned out to be playing.

    @cached_property
    def player(self) -> Player:
        player = players.enrol(self.tx.db, self.request.person)
        if self.request.chat.private and not player.private_open:
            return players.save(self.tx.db, replace(player, private_open=True))
        return player

    @cached_property
    def space(self) -> SpacePreferences:
        return preferences.of_space(self.tx.db, self.request.chat.space)

    @property
    def looks(self) -> PlayerPreferences | SpacePreferences:
        """Whose board style and theme hold in this chat."""
        return self.player.preferences if self.request.chat.private else self.space

    @property
    def is_busy(self) -> bool:
        return self.tx.answers_waiting(self.request.chat) >= MOST_WAITING

    def refuse_if_busy(self) -> None:
        if self.is_busy:
            raise Refusal(archive.BUSY_CHAT)

    def require_privacy(self, command: str) -> None:
        if not (self.request.is_private or self.request.discreet):
            raise Refusal(refusals.private_only(command))

    def require_place_for_games(self) -> None:
        here = {chat.key for chat in (self.request.chat, self.request.parent) if chat}
        if self.space.places and here.isdisjoint(self.space.places.split()):
            raise Refusal(settings.not_here(self.space.places, self.request.chat))

    @property
    def is_tap(self) -> bool:
        return isinstance(self.request.input, Press | Reaction)

    def load(self, game_id: int, in_private: bool = False) -> GameRecord:
        """A game is visible in the chats that show it, in its tournament's, and to its players in private.

        With `in_private`, as for looking without playing, they may name it anywhere.
        """
        record, chat = games.load(self.tx.db, game_id), self.request.chat
        if record and (
            chat in record.boards
            or ((in_private or self.request.is_private) and record.side_of(self.player) is not None)
            or (record.tournament_id and self.is_at(tournaments.home_of(self.tx.db, record.tournament_id)))
        ):
            return record
        raise Refusal(refusals.no_such_game(game_id))

    def is_at(self, chat: Chat) -> bool:
        """In it, or in one of its threads."""
        return chat in (self.request.chat, self.request.parent)

    def tournament_games(self, own: bool = True) -> list[int]:
        """Those going on in this chat's tournaments, whose boards may be in threads or in private."""
        return pairings.games_going_on(self.tx.db, self.request.chat, self.player.id if own else None)

    def side_in(self, record: GameRecord) -> Side:
        side = record.side_of(self.player)
        if side is None:
            raise Refusal(refusals.not_a_player(record))
        return side

    def take_seat(self, record: GameRecord, revision: int | None = None) -> Side:
        """The sender's side in a game that is still going on. From now on they play it from this chat."""
        side, self.game_id = self.side_in(record), record.id
        if record.status is not Status.PLAYING:
            raise Refusal(refusals.not_playing(record))
        if revision not in (None, record.revision):
            raise Refusal(refusals.stale(record))
        # Another platform's deadline may yet be put off, if that platform has been cut off.
        same_time = record.seats[record.game.to_move].chat.platform == self.request.chat.platform
        if (
            same_time
            and not record.paused
            and record.deadline is not None
            and self.request.at > record.deadline
        ):
            raise Refusal(refusals.too_late(record))
        follow_in(self.tx, record, self.request.chat)
        # The board that will start the mover's clock is already on its way to their old chat.
        if side is not record.game.to_move or (same_time and record.clock.started is not None):
            record.seats[side].chat = self.request.chat
        return side

    def take_turn(self, record: GameRecord, revision: int | None = None) -> Game:
        side = self.take_seat(record, revision)
        if record.absent:
            raise Refusal(captions.waiting_for_ready(record, self.tx.now))
        if side is not record.game.to_move:
            raise Refusal(refusals.not_your_turn(record))
        return record.game

    def advance(self, record: GameRecord, game: Game) -> None:
        """A tap on the live board changes it in place; anything else brings it back to the bottom."""
        if record.computer is not None:
            refuse_if_near_live(self.tx.db, self.player, game.variant, [game.position])
        record.seats[record.game.to_move].chat = self.request.chat
        on_board = self.is_tap and self.request.about == record.boards[self.request.chat].message
        referee.advance(self.tx, record, game, self.request.at, fresh=not on_board)
