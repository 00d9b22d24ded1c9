"""A chat in which the soak's people play, on either platform."""

import time
from abc import ABC, abstractmethod
from math import inf


class Venue(ABC):
    patience: float  # Seconds before someone who got no answer tries again.
    is_listening = True
    has_backlog = False  # While it has, trying again would only add to it.

    def __init__(self, server, ledger, kind):
        self.server, self.ledger, self.kind = server, ledger, kind
        self.closures = []  # The start and end of each time in which the bot could not post here.
        self.former_places = []  # A group gets a new id when it becomes a supergroup.
        self.missing = {}  # Games whose boards the players must ask for, and since when.
        self.deleted = set()  # The messages that an admin removed.
        self.has_pictures = True
        self.throttled_until = 0

    @property
    def boards(self):
        return self.ledger.boards[self.place]

    @property
    def open_games(self):
        return [game for game, board in self.boards.items() if not board.is_result]

    @property
    def is_closed(self):
        return bool(self.closures) and time.time() < self.closures[-1][1]

    @property
    def is_gone(self):
        return any(end == inf for _, end in self.closures)

    @property
    def retry_after(self):
        return max(0, self.throttled_until - time.time())

    def close(self, seconds=inf):
        """Nothing tells the bot when it is let back in, so the players will have to."""
        self.closures.append((time.time(), time.time() + seconds))
        self.missing |= dict.fromkeys(self.open_games, time.time() + seconds)

    def delete_board(self, game):
        self.remove(self.boards[game])
        self.deleted.add(self.boards[game].id)
        self.missing[game] = time.time()

    @property
    @abstractmethod
    def place(self):
        """The platform, and the id by which the bot knows the chat."""

    @abstractmethod
    async def command(self, who, name, **options): ...
    @abstractmethod
    async def press(self, who, shown, payload): ...
    @abstractmethod
    async def type_move(self, who, shown, move): ...
    @abstractmethod
    def remove(self, shown): ...
    @abstractmethod
    def holds(self, shown): ...
