"""What is said about puzzles."""

from collections.abc import Iterable
from datetime import date

from bot.text import Bold, Code, Text, Wording, lines
from bot.wording import phrases
from bot.wording.lines import line_of_play, written
from engine.puzzles import Puzzle
from rules.game import Game
from rules.notation import example_move
from rules.variants import Variant
from storage.puzzles import Solver
from storage.values import Person

GIVE_UP = "Give up"
SOLUTION = "Solution"
STEP = "Next move"
FROM_THE_START = "From the start"
NEXT = "Next puzzle"
THE_PUZZLE = "The puzzle"

PUZZLE_OR_GAME = "Is that for your puzzle, or for a game? Next time, reply to its board."
NOT_YOURS = "That is someone else's puzzle. Get your own with /puzzle."
MOVED_ON = "That puzzle has moved on since this board. /puzzle brings it back."
OVER = "That puzzle is over. Get another with /puzzle."
NOT_OVER = "Try the puzzle first, or give it up."
NONE_OPEN = "You have no puzzle open. Get one with /puzzle."
MOVE_ALONE = "A move answers your open puzzle, so give it with no variant or grade."
GAVE_UP = "You gave this one up."
DAILY_SOLVED = "✅ You have solved today's puzzle. The next comes at midnight UTC."
DAILY_MISSED = "You have had your try at today's puzzle. The next comes at midnight UTC."


def unknown_words(words: str) -> Wording:
    return lines(
        t"“{phrases.clipped(words)}” is not a variant, a grade or a move.",
        t"Try {Code('/puzzle english hard')} or {Code('/puzzle daily')}. Grades: easy, medium, hard.",
    )


def none_for(variant: Variant, others: Iterable[Variant]) -> Wording:
    return t"I have no puzzles for {variant.name}. Choose {phrases.either([one.id for one in others])}."


def heading(variant: Variant, puzzle: Puzzle, day: date | None, solver: Person) -> Wording:
    title = f"Daily puzzle, {day.day} {day:%B}" if day else "Puzzle"
    return t"{Bold(title)} · {variant.name}, {puzzle.grade.value} · for {phrases.name(solver)}"


def task(game: Game, puzzle: Puzzle, ply: int) -> Text:
    side, sides = game.to_move, game.variant.sides
    if not ply:
        return lines(
            t"{phrases.DISCS[side]} {Bold(f'{sides[side]} to play and win.')} Only one move does it.",
            t"Tap a move, or type one like {Code(f'/puzzle {example_move(game.variant)}')}",
        )
    played, answer = map(written, puzzle.line[ply - 2 : ply])
    return lines(
        t"✅ {played} is right. {sides[side.other]} answers {answer}.",
        f"🔥 {sides[side.other]} skipped a capture." if game.position.liable else None,
        t"{phrases.DISCS[side]} {Bold('Your move again.')}",
    )


def solved(puzzle: Puzzle, end: Game, solver: Solver, is_daily: bool) -> Text:
    best = "" if solver.streak == solver.best_streak else f" Your best is {solver.best_streak}."
    return lines(
        t"🏆 {Bold('Solved!')} {line_of_play(puzzle.line)} wins {'the game' if end.outcome else 'material'}.",
        f"Streak: {solver.streak} in a row.{best}",
        f"Daily streak: {phrases.counted(solver.days, 'day')}." if is_daily else None,
    )


def wrong(action: str) -> Wording:
    return t"❌ {Bold(written(action))} lets the win slip."


def streak_ended(streak: int) -> str | None:
    return f"That ends your streak of {streak}." if streak > 1 else None


def solution(puzzle: Puzzle, shown: int) -> Text:
    return lines(
        t"Solution: {line_of_play(puzzle.line, shown)}",
        f"The board is after {written(puzzle.line[shown - 1])}." if shown else "The board is at the start.",
    )
