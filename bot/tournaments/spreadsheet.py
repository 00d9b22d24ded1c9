"""A tournament's whole table as CSV. This runs in a worker."""

import csv
import io
from collections.abc import Iterator, Sequence

from bot.tournaments import sheets
from bot.tournaments.state import State
from bot.wording import tables as wording
from bot.wording.standings import figure, round_name
from rules.tournaments.event import BYE, Format
from rules.tournaments.knockout import Match, bracket
from rules.tournaments.standings import champions, standings

type Rows = Iterator[Sequence[object]]


def table_csv(state: State) -> bytes:
    file, rows = io.StringIO(), _knockout if state.event.format is Format.KNOCKOUT else _league
    csv.writer(file, lineterminator="\n").writerows(rows(state))
    # Without the mark, Excel reads other scripts as nonsense.
    return file.getvalue().encode("utf-8-sig")


def _league(state: State) -> Rows:
    table = standings(state.event)
    sheet = sheets.sheet_of(state, table, range(len(table)), sheets.all_columns(state))
    yield *wording.LEAGUE_HEADINGS, *sheet.columns
    for row, (place, seed, *figures) in zip(sheet.rows, table, strict=True):
        left, cells = "yes" * state.field[seed].withdrawn, (cell.text for cell in row.cells)
        yield row.number, place, _name(state, seed), seed, *map(figure, figures), left, *cells


def _knockout(state: State) -> Rows:
    """Points decide nothing here, so the order is by how far each player got."""
    rounds, tournament = bracket(state.event), state.tournament
    paths: dict[int, list[Match]] = {seed: [] for seed in state.event.seeds}
    for match in (match for matches in rounds for match in matches):
        for seed in filter(None, (match.top, match.bottom)):
            paths[seed].append(match)
    lost_in = {seed: len(path) for seed, path in paths.items() if path[-1].winner not in (None, seed)}
    yield *wording.KNOCKOUT_HEADINGS, *(round_name(tournament, number + 1) for number in range(len(rounds)))
    table = standings(state.event)
    winners = [one.seed for one in champions(state.event, table)]
    for place, seed, *_ in sorted(table, key=lambda one: (one.place, one.seed in lost_in)):
        fate = wording.fate(tournament, lost_in.get(seed), seed in winners)
        results = [_result(state, match, seed) for match in paths[seed]]
        results += [""] * (len(rounds) - len(results))
        yield place, _name(state, seed), seed, fate, "yes" * state.field[seed].withdrawn, *results


def _result(state: State, match: Match, seed: int) -> str:
    other = match.bottom if seed == match.top else match.top
    if not other:
        return wording.BYE * (other == BYE)
    scored, conceded = (sheets.points_in(match.games, side) for side in (seed, other))
    return wording.match_result(scored, conceded, state.name(other))


def _name(state: State, seed: int) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    name = " ".join(state.field[seed].player.person.name.split())
    return f"'{name}" if name.startswith(tuple("=+-@＝＋－＠")) else name
