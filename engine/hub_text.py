"""Lines, positions, moves and limits as the Hub protocol writes them."""

import re
from collections.abc import Iterable
from math import isfinite

from engine.analysis import Analysis, Limits
from engine.lines import follow
from rules.fen import colours, read_fen
from rules.game import Action, Game
from rules.geometry import Board, Square, Squares
from rules.moves import Move
from rules.position import Position
from rules.variants import Variant

MOVES_TO_PLAN_FOR = 30
SECONDS_TO_ANSWER = 0.002


def read_line(line: str) -> tuple[str, dict[str, str]]:
    """The command and its arguments. A flag has an empty value."""
    command, *rest = line.split(maxsplit=1) or [""]
    arguments = re.findall(r'([^\s=]+)(?:\s*=\s*(?:"([^"]*)"|(\S*)))?', "".join(rest))
    return command, {name: quoted or bare for name, quoted, bare in arguments}


def write_position(board: Board, position: Position) -> str:
    white, black = colours(position)
    letters = ["W" if position.white_to_move else "B"]
    for square in board.cells:
        letter = "w" if square & white else "b" if square & black else "e"
        letters.append(letter.upper() if square & position.kings else letter)
    return "".join(letters)


def read_position(variant: Variant, text: str) -> Position:
    squares = len(variant.board.cells)
    if not re.fullmatch(f"[WB][wbWBe]{{{squares}}}", text):
        raise ValueError(f"a position is W or B and then {squares} of w, b, W, B and e")
    white, black = (
        ",".join(f"{'K' * letter.isupper()}{n}" for n, letter in enumerate(text[1:], 1) if letter in side)
        for side in ("wW", "bB")
    )
    return read_fen(variant, f"{text[0]}:W{white}:B{black}")


def write_move(board: Board, action: Action) -> str:
    numbers = _numbers(board, action.path[0], action.path[-1], action.taken)
    return ("x" if action.taken else "-").join(map(str, numbers))


def read_move(game: Game, text: str) -> Move:
    numbers = [int(number) for number in re.findall(r"[0-9]+", text)]
    for move in game.moves():
        if _numbers(game.variant.board, move.origin, move.target, move.victims) == [
            *numbers[:2],
            *sorted(numbers[2:]),
        ]:
            return move
    raise ValueError(f"{text} is not a legal move")


def read_limits(arguments: dict[str, str]) -> Limits:
    given = {
        name: float(arguments[name])
        for name in ("depth", "nodes", "move-time", "time", "inc", "moves")
        if name in arguments
    }
    if not all(isfinite(number) and 0 <= number < 1e15 for number in given.values()):
        raise ValueError("a limit is a number from 0 up")
    seconds = given.get("move-time")
    if seconds is None and "time" in given:
        moves, increment = max(1, given.get("moves") or MOVES_TO_PLAN_FOR), given.get("inc", 0)
        seconds = min(given["time"] / moves + increment, 0.8 * (given["time"] + increment))
    depth, nodes = (int(given[name]) if name in given else None for name in ("depth", "nodes"))
    return Limits(None if seconds is None else min(max(0, seconds - SECONDS_TO_ANSWER), 1e6), depth, nodes)


def write_info(best: Analysis, seconds: float) -> str:
    line = " ".join(_moves(best.line))
    return (
        f"info depth={best.depth} score={best.score / 100:.2f} nodes={best.nodes} time={seconds:.3f} "
        f'nps={best.nodes / max(seconds, 1e-6) / 1e6:.1f} pv="{line}"'
    )


def write_error(error: Exception) -> str:
    return 'error message="{}"'.format(str(error).replace('"', "'"))


def write_done(best: Analysis) -> str:
    return "done move=" + " ponder=".join(_moves(follow(best.game, best.actions[:2])))


def _moves(line: Iterable[Game]) -> list[str]:
    return [write_move(after.variant.board, after.last[-1]) for after in line]


def _numbers(board: Board, origin: Square, target: Square, victims: Squares) -> list[int]:
    return [board.numbers[square] for square in (origin, target, *board.in_order(victims))]
