"""A whole tournament at one moment. It is plain data, and can cross to a worker."""

from dataclasses import dataclass
from typing import Self

from bot.jobs import Transaction
from bot.wording import phrases
from rules.tournaments.event import Event
from storage import pairings, tournaments
from storage.tournaments import Entrant, Tournament

LONGEST_NAME = 24


@dataclass(frozen=True)
class State:
    tournament: Tournament
    field: dict[int, Entrant]
    event: Event

    @classmethod
    def load(cls, tournament_id: int, tx: Transaction) -> Self:
        tournament, field = tournaments.load(tx.db, tournament_id), tournaments.field(tx.db, tournament_id)
        return cls(tournament, field, pairings.event_of(tx.db, tournament, field))

    def name(self, seed: int, most: int = LONGEST_NAME) -> str:
        return phrases.clipped(self.field[seed].player.person.name, most)
