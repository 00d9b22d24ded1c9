"""The engine's opinion of a position or a game."""

import sys
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.base import Fen, app, fail, loading, read_game
from bot.cli.records import players, printable, records_in
from rules.errors import RulesError

if TYPE_CHECKING:
    from engine.review import Verdict
    from rules.game import Game
    from rules.pdn import Record


@app.command()
def analyse(
    subject: Annotated[str, typer.Argument(metavar="VARIANT|FILE", help="A variant, or a PDN file.")],
    fen: Fen = None,
    variant: Annotated[str | None, typer.Option(help="Read a file's records as this.")] = None,
    effort: Annotated[float, typer.Option(min=0.01, max=1000, help="Search this many times as long.")] = 1,
) -> None:
    """Find the best line in a position, or the worst mistakes in each game of a PDN file."""
    from rules.variants import BY_ANY_NAME

    if isnan(effort):
        fail("The effort must be a number.")
    is_file = Path(subject).exists() or "." in subject or "/" in subject
    if is_file and subject.lower() not in BY_ANY_NAME:
        if fen is not None:
            fail("--fen goes with a variant, not with a file.")
        _analyse_file(Path(subject), variant, effort)
    elif variant is not None:
        fail("--variant goes with a file. For a position, name the variant first.")
    else:
        _analyse_position(read_game(subject, fen), effort)


def _analyse_position(game: Game, effort: float) -> None:
    with loading():
        from bot.reviewing import POSITION_NODES
        from bot.text import plain
        from bot.wording import analysis as wording

    if game.judged().outcome:
        fail(wording.ALREADY_DECIDED)
    try:
        print(plain(wording.position(game, _judge(game, POSITION_NODES * effort))))
    except RulesError as error:
        fail(wording.cannot_analyse(error))


def _analyse_file(file: Path, variant: str | None, effort: float) -> None:
    records = records_in(file, variant)
    with loading():
        from bot.wording.analysis import cannot_analyse

    total = bad = 0
    for total, record in enumerate(records, 1):
        error = record.error and record.error + " Use --variant." * bool(record.candidates)
        try:
            report = _report(record, effort)
        except RulesError as refused:
            report, error = [], cannot_analyse(refused)
        heading = f"Game {total}: {players(record)}".rstrip(": ")
        for line in (heading, *report, *[f"BAD. {error}"] * bool(error), ""):
            print(printable(line), flush=True)
        bad += bool(error)
    if bad:
        print(f"{bad} of {total} records could not be analysed in full.", file=sys.stderr)
        raise SystemExit(1)


def _report(record: Record, effort: float) -> list[str]:
    import asyncio

    from bot.reviewing import POSITION_NODES, stages_of
    from bot.text import plain
    from bot.wording import analysis as wording
    from engine.review import review
    from rules.game import Side

    async def judge(game: Game, nodes: int) -> Verdict:
        await asyncio.sleep(0)  # Lets Ctrl-C in.
        return _judge(game, nodes * effort)

    if not record.variant or not record.final or record.candidates:
        return []
    stages = stages_of(record.variant, record.start, [(one.kind, one.text) for one in record.actions])
    if not record.actions:
        if record.error or stages[0].judged().outcome:
            return [] if record.error else [wording.ALREADY_DECIDED]
        return plain(wording.position(stages[0], _judge(stages[0], POSITION_NODES * effort))).splitlines()
    report, names = [], record.variant.sides
    mistakes = asyncio.run(review(stages, judge)).mistakes
    for mistake in mistakes:
        report.append(wording.blame(names, mistake))
        report += [
            f"    {line}" for line in plain(wording.comparison(names[mistake.side], mistake)).splitlines()
        ]
    blamed = {mistake.side for mistake in mistakes}
    return report + [wording.no_mistakes(names[side]) for side in Side if side not in blamed]


def _judge(game: Game, nodes: float) -> Verdict:
    from bot import thinking
    from bot.text import plain
    from bot.wording import notices

    if not thinking.is_ready(game.variant):
        print(plain(notices.compiling(game.variant)), file=sys.stderr, flush=True)
        thinking.get_ready(game.variant)
    return thinking.judge(game, int(nodes))
