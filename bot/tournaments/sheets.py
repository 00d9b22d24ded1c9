"""A tournament's table in pages that fit a phone. This runs in a worker."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import batched

from bot.keyboards import arrange, payload
from bot.reply import Button, File, Keyboard, Reply
from bot.tournaments.state import LONGEST_NAME, State
from bot.wording import phrases
from bot.wording import tables as wording
from bot.wording.standings import figure, round_name
from renderers import crosstable
from renderers.crosstable import Cell, Line, Row, Sheet, Stage, Tone
from renderers.theme import THEMES
from rules.tournaments.event import BYE, Format, Pairing
from rules.tournaments.knockout import Match, bracket
from rules.tournaments.standings import Standing, standings

ROWS, STAGES = 16, 4
# Columns to a page: in a picture, and in text.
_OPPONENTS, _ROUNDS = (16, 8), (8, 3)


@dataclass(frozen=True, slots=True)
class Page:
    """Numbers past the end come round again."""

    as_text: bool = False
    rows: int | None = None  # None: wherever the news is.
    columns: int = 0


def table_page(state: State, page: Page, theme: str) -> Reply:
    show = _bracket_page if state.event.format is Format.KNOCKOUT else _sheet_page
    return show(state, page, theme)


def _by_opponent(state: State) -> bool:
    return state.event.format in (Format.ROUND_ROBIN, Format.DOUBLE_ROUND_ROBIN)


def all_columns(state: State) -> range:
    return range(state.event.players if _by_opponent(state) else state.event.round)


def sheet_of(
    state: State, table: list[Standing], rows: range, columns: range, longest: int = phrases.LONGEST_NAME
) -> Sheet:
    """A round robin has a column for each opponent, and the others one for each round."""
    by_opponent, numbers = _by_opponent(state), {one.seed: number for number, one in enumerate(table, 1)}
    games: dict[tuple[int, int], list[Pairing]] = defaultdict(list)
    for game in state.event.pairings:
        for seed in game.pair:
            games[seed, game.opponent_of(seed) if by_opponent else game.round].append(game)

    def cell(seed: int, column: int) -> Cell:
        if by_opponent and table[column].seed == seed:
            return Cell("x", "void")
        match = games.get((seed, table[column].seed if by_opponent else column + 1))
        if not match or match[0].second == BYE:
            return Cell(wording.BYE, "won") if match else Cell()
        row = numbers[match[0].opponent_of(seed)]
        text = points_in(match, seed) if by_opponent else wording.against(match, seed, row)
        return Cell(text, _tone(match, seed))

    has_buchholz = state.event.format is Format.SWISS
    return Sheet(
        ["Pts", *["Bh"] * has_buchholz, "SB", wording.PLACE],
        [f"{'' if by_opponent else 'R'}{column + 1}" for column in columns],
        [
            Row(
                row + 1,
                _name(state, seed, longest),
                [
                    *map(figure, (points, *[buchholz] * has_buchholz, berger)),
                    wording.place(table[row], table),
                ],
                [cell(seed, column) for column in columns],
            )
            for row in rows
            for _, seed, points, buchholz, berger, _ in (table[row],)
        ],
    )


def _name(state: State, seed: int, longest: int) -> str:
    """The mark comes first, where the picture cannot cut it off."""
    return wording.LEFT * state.field[seed].withdrawn + state.name(seed, longest)


def points_in(match: list[Pairing], seed: int) -> str:
    scores = [game.score for game in match if game.score]
    star = "*" * any(score.is_forfeit for score in scores)
    return f"{sum(game.points_of(seed) for game in match)}{star}" if scores else ""


def _tone(match: list[Pairing], seed: int) -> Tone:
    par, points = sum(game.score is not None for game in match), sum(game.points_of(seed) for game in match)
    return "plain" if not par else "won" if points > par else "lost" if points < par else "drawn"


def _sheet_page(state: State, page: Page, theme: str) -> Reply:
    table, width = standings(state.event), (_OPPONENTS if _by_opponent(state) else _ROUNDS)[page.as_text]
    down, across = _cut(range(len(table)), ROWS), _cut(all_columns(state), width)
    page = Page(page.as_text, (page.rows or 0) % len(down), page.columns % len(across))
    rows, longest = down[page.rows or 0], LONGEST_NAME if page.as_text else phrases.LONGEST_NAME
    sheet = sheet_of(state, table, rows, across[page.columns], longest)
    buttons = _buttons(state, page, len(down), len(across))
    if page.as_text:
        return Reply(wording.sheet_in_text(state, sheet, table[rows.start : rows.stop]), buttons)
    picture = crosstable.sheet_picture(sheet, THEMES[theme])
    return Reply(
        wording.sheet_caption(state, sheet),
        buttons,
        file=File("table.png", picture, crosstable.sheet_text(sheet)),
    )


def _cut(whole: range, size: int) -> list[range]:
    return [whole[start : start + size] for start in range(0, len(whole) or 1, size)]


def _bracket_page(state: State, page: Page, theme: str) -> Reply:
    """The last four rounds have a page, and each page before it leads up to them."""
    rounds = [
        Stage(round_name(state.tournament, number), [_lines(state, match) for match in matches])
        for number, matches in enumerate(bracket(state.event), 1)
    ]
    early, pages = rounds[:-STAGES], list[list[Stage]]()
    for part in range(parts := len(early[0].matches) // (ROWS // 2) if early else 0):
        pages.append(
            [
                Stage(title, list(batched(matches, len(matches) // parts, strict=True))[part])
                for title, matches in early
            ]
        )
    pages.append(rounds[-STAGES:])
    latest = -1 if state.event.round > len(early) else 0
    number = (latest if page.rows is None else page.rows) % len(pages)
    stages, buttons = pages[number], _buttons(state, Page(page.as_text, number), len(pages), 1)
    heading = wording.bracket_heading(state, number + 1, len(pages))
    if page.as_text:
        return Reply(wording.bracket_in_text(heading, stages), buttons)
    picture = File(
        "bracket.png", crosstable.bracket_picture(stages, THEMES[theme]), wording.bracket_alt(stages)
    )
    return Reply(wording.bracket_caption(heading, stages), buttons, file=picture)


def _lines(state: State, match: Match) -> tuple[Line, Line]:
    top, bottom = (
        Line(
            seed, _name(state, seed, phrases.LONGEST_NAME), points_in(match.games, seed), seed == match.winner
        )
        if seed
        else Line(name=wording.BYE * (seed == BYE))
        for seed in (match.top, match.bottom)
    )
    return top, bottom


def _buttons(state: State, page: Page, down: int, across: int) -> Keyboard:
    def to(label: str, rows: int, columns: int, as_text: bool = page.as_text) -> Button:
        return Button(label, payload("table", state.tournament.id, int(as_text), rows % down, columns))

    rows, labels = page.rows or 0, wording.LABELS
    return arrange(
        [to(labels["up"], rows - 1, page.columns), to(labels["down"], rows + 1, page.columns)] * (down > 1),
        [
            *[to(labels["across"], rows, page.columns + 1)] * (across > 1),
            to(labels["picture" if page.as_text else "text"], rows, 0, not page.as_text),
        ],
    )
