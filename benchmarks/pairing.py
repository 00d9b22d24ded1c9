"""A large tournament that is about to pair a late round."""

from dataclasses import replace
from random import Random

from rules.tournaments.berger import berger_round
from rules.tournaments.event import Event, Format, Pairing, Score
from rules.tournaments.rounds import next_step
from storage import pairings, players, tournaments
from storage.tournaments import Entrant, Stage

SWISS_ROUNDS = 8
_LOTS = Random(1)


def swiss_history(entrants):
    event = Event(Format.SWISS, entrants, SWISS_ROUNDS + 1)
    for _ in range(min(SWISS_ROUNDS, entrants // 4)):
        event = replace(event, pairings=(*event.pairings, *_scored(next_step(event).due)))
    return list(event.pairings)


def round_robin_history(entrants):
    """All but the last round."""
    rounds = range(1, entrants - 1)
    return _scored(Pairing(round, *pair) for round in rounds for pair in berger_round(entrants, round))


def _scored(due):
    return [game._replace(score=_LOTS.choice([Score.FIRST, Score.DRAW, Score.SECOND])) for game in due]


def resume(number, people, history, tx):
    """Give an open tournament these entrants and results."""
    field = (Entrant(players.enrol(tx.db, person), seed) for seed, person in enumerate(people, 1))
    tournaments.save_entrants(tx.db, number, *field)
    tournament = tournaments.load(tx.db, number)
    tournament.stage, tournament.rounds = Stage.RUNNING, history[-1].round + 1
    pairings.add(tx.db, number, history)
    tournaments.save(tx.db, tournament)
