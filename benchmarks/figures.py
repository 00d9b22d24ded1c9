"""One row of the table that `python -m benchmarks` prints."""

from typing import NamedTuple


class Figure(NamedTuple):
    """Two measurements from one run. The target, if there is one, bounds the first over the second."""

    name: str
    ours: float
    against: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def ratio(self):
        return self.ours / self.against

    @property
    def is_met(self):
        return (self.at_least or 0) <= self.ratio <= (self.at_most or float("inf"))


def show(figures):
    """Print each row as it comes, and return whether all the targets are met."""
    print("| Measure | Ours | Against | Ratio | Target |\n|---|---|---|---|---|")
    all_met = True
    for figure in figures:
        ours, against = (f"{_rounded(value)} {figure.unit}".strip() for value in figure[1:3])
        bounds = (("≤", figure.at_most), ("≥", figure.at_least))
        target = " ".join(f"{sign} {bound:g}" for sign, bound in bounds if bound)
        verdict = "" if figure.is_met else " **missed**"
        print(f"| {figure.name} | {ours} | {against} | {figure.ratio:.2f} | {target}{verdict} |", flush=True)
        all_met &= figure.is_met
    return all_met


def _rounded(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
