"""Conditional moves. A plan is a line of moves that starts with the opponent's."""

import re
from contextlib import suppress
from itertools import batched

from bot.reply import Refusal
from bot.wording import planning
from rules.errors import RulesError
from rules.game import Game, Side
from rules.moves import Move
from rules.notation import read_move
from rules.spelling import tidy
from storage.records import GameRecord

MOST_PLANS, MOST_MOVES = 10, 20
_CLAUSE = re.compile(r"\b(?:(or|else|otherwise)\b(?:\W+(?:else|if)\b)*|(then|after that)\W+if\b|if\b)")
_FILLER = re.compile(r"\b(?:then|and|play|i|they)\b|[;,](?=\s|$)|\b\d+\.+(?=\s)")

type Line = list[str]


def read_lines(record: GameRecord, side: Side, words: str) -> list[Line]:
    """“Or if” starts a line and “then if” goes on with one. A bare “if” does whichever is legal."""
    parts = _CLAUSE.split(tidy(words).replace(" to ", "-"))
    clauses = [
        (is_other, is_later, texts)
        for is_other, is_later, clause in batched([None, None, *parts], 3, strict=True)
        if (texts := _moves_in(clause or ""))
    ]
    sizes = [len(texts) for *_, texts in clauses]
    bad_shape = Refusal(planning.plan_shape(record, side, MOST_MOVES))
    if not sizes or any(size % 2 or size > MOST_MOVES for size in sizes):
        raise bad_shape
    lines: list[Line] = []
    for is_other, is_later, texts in clauses:
        if is_other or not lines:
            lines.append(_checked(record.game, texts))
        elif is_later or not (branch := _if_legal(record.game, texts)) or branch[0] == lines[-1][0]:
            lines[-1] = _checked(record.game, lines[-1] + texts)
        elif _if_legal(record.game, lines[-1] + texts):
            raise Refusal(planning.plan_reads_two_ways(lines[-1], branch))
        else:
            lines.append(branch)
        if len(lines[-1]) > MOST_MOVES:
            raise bad_shape
    return lines


def _moves_in(clause: str) -> list[str]:
    return re.sub(r"\s*([-x])\s*(?=[a-j]?\d)", r"\1", _FILLER.sub(" ", clause)).split()


def _if_legal(game: Game, texts: list[str]) -> Line | None:
    with suppress(Refusal):
        return _checked(game, texts)
    return None


def _checked(game: Game, texts: list[str]) -> Line:
    """Check every move, and write each in full."""
    line: Line = []
    for text in texts:
        if game.outcome:
            raise Refusal(planning.plan_past_the_end(text))
        if len(line) % 2 and game.position.liable:
            raise Refusal(planning.plan_meets_huff(line[-1]))
        try:
            game = game.move(read_move(game.variant, game.position, text))
        except RulesError as error:
            raise Refusal(planning.plan_is_illegal(text, str(error))) from None
        line.append(game.last[-1].text)
    return line


def with_line(lines: list[Line], new: Line) -> list[Line]:
    """The new line replaces any that it extends or contradicts. One that it only begins stays whole."""
    if is_planned(lines, new):
        return lines

    def branches_off(old: Line) -> bool:
        parting = next(
            (at for at, (one, other) in enumerate(zip(old, new, strict=False)) if one != other), None
        )
        return parting is not None and parting % 2 == 0

    kept = [*filter(branches_off, lines), new]
    if len(kept) > MOST_PLANS:
        raise Refusal(planning.too_many_plans(MOST_PLANS))
    return kept


def is_planned(lines: list[Line], line: Line) -> bool:
    return any(longer[: len(line)] == line for longer in lines)


def answer(lines: list[Line], before: Game, after: Game) -> tuple[Move | None, list[Line]]:
    """The planned reply to the action that has just been played, and what is left of the plans."""
    action = after.last[-1]
    if action.kind != "move" or after.outcome or after.position.liable or not lines:
        return None, []

    def foresaw(line: Line) -> bool:
        expected = read_move(before.variant, before.position, line[0])
        return action.path in expected.routes and action.taken == expected.victims

    matching = list(filter(foresaw, lines))
    if not matching:
        return None, []
    return read_move(after.variant, after.position, matching[0][1]), [
        line[2:] for line in matching if line[2:]
    ]
