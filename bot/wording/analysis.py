"""What is said about an analysis."""

from bot.score import Score
from bot.text import Bold, Code, Text, Wording, lines
from bot.wording import phrases, viewer
from bot.wording.lines import line_of_play, written
from engine.review import BLUNDER, MOST_PLIES, WON, Line, Mistake, Review, Verdict, for_side, line_of
from renderers.names import drawable
from rules.errors import Fault, RulesError
from rules.game import Game, Side
from rules.variants import Variant

CHART = "Chart"
STEP_PLAYED = "Played ▶"
STEP_BETTER = "Better ▶"
CHART_DESCRIBED = "A chart of who was ahead at each move, with the mistakes numbered."

FAILED = "I could not finish that analysis. Please ask again later."
NO_MOVES = "That game has no moves to analyse."
ALREADY_DECIDED = "That position is already decided, so there is nothing to analyse."
FORGOTTEN = "I no longer have that analysis. Ask for it again with /analyse."
ONE_THING = "Give either a game or a position, not both."
VARIANT_WITHOUT_FEN = t"A variant goes with a position, like {Code('/analyse english B:W18,27:B1,15')}"
POSITION_BEGUN = "⏳ Analysing that position…"

# From the least lead, in hundredths of a man: the words for being ahead, and for being behind.
_STANDINGS = (
    (WON, "a forced win", "a forced loss"),
    (150, "winning", "losing"),
    (70, "clearly ahead", "clearly behind"),
    (25, "a little ahead", "a little behind"),
    (0, "about level", "about level"),
)


def too_near(game_id: int) -> Wording:
    return t"That would help with your game #{game_id}, which is still going on. Ask again when it is over."


def unknown_words(words: str) -> Wording:
    return lines(
        t"“{phrases.clipped(words)}” is not a game or a position.",
        t"Try {Code('/analyse 12')}, {Code('/analyse i7')} or {Code('/analyse english B:W18,27:B1,15')}",
    )


def cannot_analyse(error: RulesError) -> str:
    if error.fault is Fault.TOO_MANY_CAPTURES:
        return "I cannot analyse that: a position has too many captures to follow."
    return f"I cannot analyse that. {error}"


def progress(score: Score, done: int) -> Text:
    total = min(len(score.steps), MOST_PLIES) + 1
    return lines(viewer.heading(score), f"⏳ Analysing: {done} of {total} positions…")


def standing(score: int) -> str:
    """Of one side."""
    words = next(ahead if score > 0 else behind for least, ahead, behind in _STANDINGS if abs(score) >= least)
    return words if abs(score) == WON else f"{words} ({score / 100:+z.1f})"


def position(game: Game, verdict: Verdict) -> Text:
    variant, score = game.variant, for_side(game.to_move, verdict.score)
    mover = variant.sides[game.to_move]
    return lines(
        t"{Bold(variant.name)} · {mover} to move",
        t"{mover} {'has' if abs(score) == WON else 'is'} {Bold(standing(score))}.",
        t"Best line: {_line(line_of(verdict.line), 1)}",
        None if abs(score) == WON else _unit(variant),
    )


def summary(score: Score, found: Review) -> Text:
    blamed = {mistake.side for mistake in found.mistakes}
    return lines(
        viewer.heading(score),
        f"Only the first {MOST_PLIES // 2} moves are analysed." if len(score.steps) > MOST_PLIES else None,
        "",
        *(
            t"{Bold(f'{number}.')} {blame(score.names, mistake)} Better: {_actions(mistake.better)[0]}."
            for number, mistake in enumerate(found.mistakes, 1)
        ),
        *(no_mistakes(score.names[side]) for side in Side if side not in blamed),
    )


def no_mistakes(name: str) -> str:
    return f"I found no serious mistake by {name}."


def blame(names: tuple[str, str], mistake: Mistake) -> str:
    kind = "a blunder" if mistake.loss >= BLUNDER else "a mistake"
    return f"{names[mistake.side]}, move {mistake.number}: {_actions(mistake.played)[0]} was {kind}."


def mistake_page(score: Score, mistake: Mistake, number: int, played: int, better: int) -> Text:
    """`played` and `better` say how far along each line the diagram is."""
    moved = (_actions(mistake.played)[:played] or _actions(mistake.better)[:better])[-1:]
    return lines(
        t"{Bold(f'{number}.')} {blame(score.names, mistake)}",
        "",
        comparison(score.names[mistake.side], mistake, played, better),
        "",
        f"The board is after {moved[0]}." if moved else "The board is before that move. ▶ plays out a line.",
        _unit(score.variant),
    )


def comparison(name: str, mistake: Mistake, played: int = 0, better: int = 0) -> Text:
    def outlook(sign: str, line: Line, score: int, shown: int) -> Text:
        left = f"{name}{' with' * (abs(score) == WON)} {standing(score)}"
        sequel = t"Play goes on: {_line(line[1:], shown - 1)}" if line[1:] else None
        return lines(f"{sign} {_actions(line)[0]} leaves {left}.", sequel)

    return lines(
        outlook("❌", mistake.played, mistake.after, played),
        outlook("✅", mistake.better, mistake.before, better),
    )


def mistake_label(number: int) -> str:
    return f"Mistake {number}"


def chart_legend(score: Score) -> tuple[str, str]:
    """A player whose name the chart cannot spell goes by their side."""
    spelt = (phrases.clipped(drawable(name), 12) for name in score.names)
    white, black = (name or side for name, side in zip(spelt, score.variant.sides, strict=True))
    return f"Above 0, {white} is ahead. Below, {black}.", "Move"


def on_axis(score: int) -> str:
    return "Win" if abs(score) == WON else f"{score // 100:+}" if score else "0"


def _unit(variant: Variant) -> str | None:
    return None if variant.traits.no_move_wins else f"+1.0 is about one {variant.man} ahead."


def _actions(line: Line) -> list[str]:
    return ["forcing the capture" if kind == "force" else written(text) for kind, text in line]


def _line(line: Line, shown: int) -> Text:
    return line_of_play(_actions(line), shown)
