"""A whole tournament. It is plain data, and can cross to a worker."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from bot.jobs import Transaction
from bot.tasks import Transact
from bot.wording import phrases
from rules.tournaments.event import Event, Pairing
from storage import pairings, tournaments
from storage.tournaments import Entrant, Tournament

LONGEST_NAME = 24
ROUNDS_AT_A_TIME = 16


@dataclass(frozen=True)
class State:
    tournament: Tournament
    field: dict[int, Entrant]
    event: Event

    @classmethod
    def load(cls, tournament_id: int, tx: Transaction, first: int = 1, last: int | None = None) -> Self:
        """With the games of these rounds, or of all."""
        tournament, field = tournaments.load(tx.db, tournament_id), tournaments.field(tx.db, tournament_id)
        played = pairings.in_rounds(
            tx.db, tournament_id, first, last or pairings.rounds_paired(tx.db, tournament_id)
        )
        return cls(tournament, field, pairings.event_of(tournament, field, played))

    @classmethod
    async def read(cls, tournament_id: int, transact: Transact) -> Self:
        """In parts, so that moves get in between. Later parts may be newer than the revision that it has."""

        def part(first: int, tx: Transaction) -> list[Pairing]:
            return pairings.in_rounds(tx.db, tournament_id, first, first + ROUNDS_AT_A_TIME - 1)

        state, rounds = await transact(
            lambda tx: (
                cls.load(tournament_id, tx, last=ROUNDS_AT_A_TIME),
                pairings.rounds_paired(tx.db, tournament_id),
            )
        )
        played = list(state.event.pairings)
        for first in range(ROUNDS_AT_A_TIME + 1, rounds + 1, ROUNDS_AT_A_TIME):
            played += await transact(partial(part, first))
        return replace(state, event=replace(state.event, pairings=tuple(played)))

    def name(self, seed: int, most: int = LONGEST_NAME) -> str:
        return phrases.clipped(self.field[seed].player.person.name, most)
