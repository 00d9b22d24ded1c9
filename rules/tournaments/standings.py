"""The table: 2 points for a win and 1 for a draw, and the tie-breaks."""

from collections import Counter, defaultdict
from typing import NamedTuple

from rules.tournaments.event import BYE, WIN, Event, Format
from rules.tournaments.knockout import bracket


class Standing(NamedTuple):
    place: int  # Shared by those whom no tie-break parts.
    seed: int
    points: int
    buchholz: int  # The points of each round's opponent.
    sonneborn_berger: float  # The points of each opponent beaten, and half of each one drawn with.
    wins: int


def points(event: Event) -> Counter[int]:
    totals: Counter[int] = Counter()
    for pairing in event.pairings:
        if pairing.score:
            first, second = pairing.score.points
            games = event.legs if pairing.second == BYE else 1
            totals[pairing.first] += first * games
            totals[pairing.second] += second
    return totals


def standings(event: Event) -> list[Standing]:
    """A forfeit counts as a game. A bye adds nothing to a tie-break."""
    totals = points(event)
    buchholz, wins = Counter[int](), Counter[int]()
    berger: dict[int, float] = defaultdict(float)
    for pairing in event.pairings:
        if pairing.score and pairing.second != BYE:
            for seed, scored in zip((pairing.first, pairing.second), pairing.score.points, strict=True):
                theirs = totals[pairing.opponent_of(seed)]
                buchholz[seed] += theirs * (pairing.leg == 0)
                berger[seed] += theirs * scored / WIN
                wins[seed] += scored == WIN
    rounds_won = Counter(
        match.winner
        for round in (bracket(event) if event.format is Format.KNOCKOUT else ())
        for match in round
    )

    def merit(seed: int) -> tuple[float, ...]:
        if event.format is Format.KNOCKOUT:
            return (rounds_won[seed],)
        # In a round robin all meet the same field, so Buchholz can part nobody.
        return totals[seed], buchholz[seed] * (event.format is Format.SWISS), berger[seed], wins[seed]

    table: list[Standing] = []
    for row, seed in enumerate(sorted(event.seeds, key=merit, reverse=True), 1):
        place = table[-1].place if table and merit(table[-1].seed) == merit(seed) else row
        table.append(Standing(place, seed, totals[seed], buchholz[seed], berger[seed], wins[seed]))
    return table


def champions(event: Event, table: list[Standing]) -> list[Standing]:
    """The best of those who stayed to the end. There are none unless a game was played."""
    if all(not game.score or game.score.is_forfeit for game in event.pairings):
        return []
    stayed = [one for one in table if one.seed not in event.withdrawn]
    if event.format is Format.KNOCKOUT:
        [final] = bracket(event)[-1]
        return [one for one in stayed if one.seed == final.winner]
    return [one for one in stayed if one.points and one.place == stayed[0].place]
