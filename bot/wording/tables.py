"""The words around a tournament's cross-table, its bracket and its files."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.text import Block, Bold, Text, Wording, lines, plain, spans
from bot.tournaments.state import State
from bot.wording import phrases
from bot.wording.standings import round_name, tie_breaks, title
from renderers.crosstable import Line, Sheet, Stage, sheet_text
from renderers.names import drawable
from rules.tournaments.event import Format, Pairing
from rules.tournaments.standings import Standing
from storage.tournaments import Tournament

# What a caption can spare for names, of Telegram's 1,024 characters.
ROOM_FOR_NAMES = 560
BYE, LEFT, PLACE = "bye", "(left) ", "Place"
LABELS = {
    "up": "Previous",
    "down": "Next",
    "across": "More columns",
    "text": "As text",
    "picture": "As a picture",
}
LEAGUE_HEADINGS = (
    "No",
    "Place",
    "Name",
    "Seed",
    "Points",
    "Buchholz",
    "Sonneborn-Berger",
    "Wins",
    "Withdrawn",
)
KNOCKOUT_HEADINGS = ("Place", "Name", "Seed", "Result", "Withdrawn")


def against(match: list[Pairing], seed: int, row: int) -> str:
    """A letter for each game, and the opponent's row: W5, or WD5 for two games."""
    letters = "".join("LDW"[game.points_of(seed)] for game in match if game.score)
    return f"{letters or 'v'}{row}{'*' * any(game.score and game.score.is_forfeit for game in match)}"


def place(standing: Standing, table: list[Standing]) -> str:
    return f"{'=' * (sum(other.place == standing.place for other in table) > 1)}{standing.place}"


def fate(tournament: Tournament, lost_in: int | None, is_winner: bool) -> str:
    if lost_in:
        return f"Out: {round_name(tournament, lost_in)}"
    return "Winner" if is_winner else "Unbeaten" if tournament.is_over else "Still in"


def match_result(scored: str, conceded: str, opponent: str) -> str:
    return f"{scored.rstrip('*')}-{conceded} v {opponent}" if scored else f"v {opponent}"


def sheet_in_text(state: State, sheet: Sheet, shown: list[Standing]) -> Text:
    return lines(
        _sheet_heading(state, sheet), Block(sheet_text(sheet)), _level(sheet, shown), _key(state, sheet)
    )


def sheet_caption(state: State, sheet: Sheet) -> Text:
    names = _undrawn((row.number, row.name) for row in sheet.rows)
    return lines(_sheet_heading(state, sheet), *names, tie_breaks(state.event.format), _key(state, sheet))


def bracket_heading(state: State, page: int, pages: int) -> Wording:
    return t"{Bold(title(state.tournament))} · bracket{f', page {page} of {pages}' * (pages > 1)}"


def bracket_in_text(heading: Wording, stages: Sequence[Stage]) -> Text:
    return lines(heading, *_matches(stages))


def bracket_alt(stages: Sequence[Stage]) -> str:
    return plain(lines(*_matches(stages)))


def bracket_caption(heading: Wording, stages: Sequence[Stage]) -> Text:
    sides = {side[:2] for stage in stages for match in stage.matches for side in match}
    return lines(heading, *_undrawn(sorted(sides)), "Seeds are on the left, points on the right. * forfeit")


def file_name(tournament: Tournament, suffix: str, part: int = 1) -> str:
    return f"tournament-{tournament.id}{f'-part-{part}' * (part > 1)}.{suffix}"


def file_caption(tournament: Tournament, name: str) -> Text:
    return spans(t"{Bold(title(tournament))}: the {'table' if name.endswith('.csv') else 'finished games'}.")


def _sheet_heading(state: State, sheet: Sheet) -> Wording:
    first, last, players = sheet.rows[0].number, sheet.rows[-1].number, state.event.players
    rows = f", {first}–{last} of {players}" * (len(sheet.rows) < players)
    return t"{Bold(title(state.tournament))} · table{rows}"


def _level(sheet: Sheet, shown: list[Standing]) -> str | None:
    """The text form has no room for a column of places."""
    places = groupby(zip(shown, sheet.rows, strict=True), lambda pair: pair[0].place)
    runs = ([row.number for _, row in level] for _, level in places)
    shared = [f"{rows[0]}–{rows[-1]}" for rows in runs if len(rows) > 1]
    return f"Rows that share a place: {', '.join(shared)}." if shared else None


def _key(state: State, sheet: Sheet) -> str | None:
    notes = (
        "W5, D5, L5: won, drew, lost against row 5. v5: still playing."
        * (state.event.format is Format.SWISS),
        "* forfeit" * any("*" in cell.text for row in sheet.rows for cell in row.cells),
    )
    return " ".join(filter(None, notes)) or None


def _undrawn(names: Iterable[tuple[int, str]]) -> list[str]:
    hard = [(number, name) for number, name in names if drawable(name) != name]
    spelt = [f"{number}. {phrases.clipped(name, ROOM_FOR_NAMES // len(hard))}" for number, name in hard]
    return ["Names that the picture cannot spell, by their numbers:", *spelt] if spelt else []


def _matches(stages: Sequence[Stage]) -> Iterable[Wording]:
    def side(line: Line) -> Wording:
        name = f"{phrases.clipped(line.name, 24)} ({line.number})" if line.number else line.name or "?"
        return Bold(name) if line.won else name

    for stage in stages:
        if known := [match for match in stage.matches if any(line.number for line in match)]:
            yield t"\n{stage.title}"
        for top, bottom in known:
            yield t"{side(top)} {f'{top.score}–{bottom.score}' if top.score else 'v'} {side(bottom)}"
