"""A review as one message: the chart, and a page for each mistake."""

from pydantic import TypeAdapter

from bot.keyboards import arrange, payload
from bot.replaying import redo
from bot.reply import Button, File, Reply
from bot.score import Score
from bot.views import view_of
from bot.wording import analysis as wording
from engine.review import WON, Mistake, Review, prospects
from renderers.chart import Chart, chart_picture, round_ticks
from rules.game import Game

FINDINGS = TypeAdapter(Review)
PLAYED, BETTER = "played", "better"

_SCORES_MARKED = (-WON, -200, -100, 0, 100, 200, WON)


def draw_chart(score: Score, found: Review) -> bytes:
    points = [(moves, prospects(value)) for moves, value in found.scores]
    first, last = points[0][0], points[-1][0]
    chart = Chart(
        points,
        [tick for tick in round_ticks(first, last, 8) if first <= tick[0] <= last],
        [(prospects(value), wording.on_axis(value)) for value in _SCORES_MARKED],
        *wording.chart_legend(score),
        level=0,
        marks=[(points[mistake.ply + 1], str(number)) for number, mistake in enumerate(found.mistakes, 1)],
    )
    return chart_picture(chart)


def summary(score: Score, found: Review, chart: bytes) -> Reply:
    file = File("evaluation.png", chart, wording.CHART_DESCRIBED)
    return Reply(wording.summary(score, found), arrange(_mistake_buttons(score, found)), file=file)


def walk(score: Score, mistake: Mistake, way: str) -> list[Game]:
    """The position before the mistake, and after each action of one of its two lines."""
    # A huff or a force needs the move that it answers.
    since = mistake.ply - bool(score.position(mistake.ply).liable)
    stages = [score.stage(since)]
    if since < mistake.ply:
        stages = [redo(stages[0], *score.steps[since][:2])]
    for kind, text in mistake.played if way == PLAYED else mistake.better:
        stages.append(redo(stages[-1], kind, text))
    return stages


def mistake_page(score: Score, found: Review, number: int, way: str, step: int) -> Reply:
    """Mistakes count from 1. Each line's button plays its next action, and after the last starts again."""
    mistake = found.mistakes[number - 1]
    stages = walk(score, mistake, way)
    steps = {PLAYED: 0, BETTER: 0} | {way: step}
    onward = [
        Button(label, payload("review", score.reference, number, one, (steps[one] + 1) % (len(line) + 1)))
        for one, label, line in (
            (PLAYED, wording.STEP_PLAYED, mistake.played),
            (BETTER, wording.STEP_BETTER, mistake.better),
        )
    ]
    others = _mistake_buttons(score, found)
    del others[number - 1]
    chart = Button(wording.CHART, payload("review", score.reference, 0, PLAYED, 0))
    return Reply(
        wording.mistake_page(score, mistake, number, steps[PLAYED], steps[BETTER]),
        arrange(onward, [chart, *others]),
        view_of(stages[step], mistake.side),
    )


def _mistake_buttons(score: Score, found: Review) -> list[Button]:
    return [
        Button(wording.mistake_label(number), payload("review", score.reference, number, PLAYED, 0))
        for number in range(1, len(found.mistakes) + 1)
    ]
