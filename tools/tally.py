"""The result of a match."""

from math import sqrt
from typing import NamedTuple, Self

Z = 1.96  # For 95% confidence.


class Tally(NamedTuple):
    wins: int
    draws: int
    losses: int

    @classmethod
    def of(cls, results: list[int]) -> Self:
        """From 1 for each win, 0 for each draw and -1 for each loss."""
        return cls(*map(results.count, (1, 0, -1)))

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / sum(self)

    @property
    def interval(self) -> tuple[float, float]:
        """A normal interval, with two wins and two losses added so that it holds for a clean sweep too."""
        padded = Tally(self.wins + 2, self.draws, self.losses + 2)
        games, mean = sum(padded), padded.score
        margin = Z * sqrt(((padded.wins + padded.draws / 4) / games - mean**2) / games)
        return max(0, mean - margin), min(1, mean + margin)

    def __str__(self) -> str:
        low, high = self.interval
        return f"+{self.wins} ={self.draws} -{self.losses}, {self.score:.1%} ({low:.1%} to {high:.1%})"
