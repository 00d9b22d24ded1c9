"""Mine combinations from seeded self-play, or check those already mined with a deeper search.

python -m tools.mine_puzzles english
python -m tools.mine_puzzles english --check 30
"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from bot.puzzling import stage_of
from engine.analysis import Limits, analyse, deepen
from engine.memory import Memory, new_memory
from engine.puzzles import Grade, Puzzle, puzzle_file, puzzles_of
from rules.fen import write_fen
from rules.game import Game
from rules.generator import capturers
from rules.geometry import Square
from rules.variants import Variant, find_variant
from tools.self_play import self_play

# In hundredths of a man. Mining leaves a margin on each side, so that a deeper search seldom disagrees.
WINS, SURELY_WINS, SURELY_NO_WIN = 75, 110, 35
# The players are weak, so that they walk into combinations.
PLAY_NODES, GLANCE_NODES, LOOK_NODES, PROOF_NODES, CHECK_NODES = 200, 1_500, 8_000, 150_000, 1_500_000
LONGEST_LINE, FEWEST_PIECES, FEWEST_CHOICES = 11, 8, 4
MOST_CHOICES = 20  # Each needs a button.
LARGEST_SHARE = 0.42  # Of one grade.


def mine(variant: Variant, seed: int, count: int) -> Iterator[Puzzle]:
    memory, seen, graded = new_memory(variant, 14), set(), Counter[Grade]()
    for played in self_play(variant, seed, PLAY_NODES):
        for stage in played:
            game = Game(variant, stage.position)
            if not _is_promising(game, memory) or not (line := combination(game, LOOK_NODES)):
                continue
            if _idea(line) in seen or graded[grade(line)] >= LARGEST_SHARE * count:
                continue
            seen.add(_idea(line))
            if (proof := combination(game, PROOF_NODES)) and _idea(proof) == _idea(line):
                graded[grade(line)] += 1
                texts = tuple(step.last[-1].text for step in line)
                yield Puzzle(grade(line), write_fen(variant.board, game.position), texts)
                if graded.total() == count:
                    return
                break  # The rest of this game would look much the same.


def combination(start: Game, nodes: int) -> list[Game] | None:
    """The line, if it gives up a piece, wins more back, and has just one winning action at each step.

    The search weighs a declined capture and its huff, so the defence is the best of those too.
    """
    game, line = start, list[Game]()
    while len(line) < LONGEST_LINE and not game.outcome:
        best = analyse(game, nodes=nodes)
        if best.score < SURELY_WINS or len(game.moves()) + game.position.liable.bit_count() > MOST_CHOICES:
            return None
        after = best.line[0]
        if analyse(game, nodes=nodes, without=[after]).score > SURELY_NO_WIN:
            return None
        line.append(after)
        if after.outcome or (_is_quiet(after) and -_lead(after) > max(0, _lead(start))):
            taken = [bool(defence.last[-1].taken) for defence in line[1::2]]
            return line if any(taken) and taken.count(False) <= 1 else None
        game = (best.line[1:] or analyse(after, nodes=nodes).line)[0]
        line.append(game)
    return None


def grade(line: Sequence[Game]) -> Grade:
    """By the solver's moves. One that leaves the defender a free move is hard to see, and counts twice."""
    effort = len(line[::2]) + sum(not defence.last[-1].taken for defence in line[1::2])
    return Grade.EASY if effort <= 2 else Grade.MEDIUM if effort == 3 else Grade.HARD


def flaw(variant: Variant, puzzle: Puzzle, nodes: int) -> str | None:
    """What a search of this size finds wrong with the puzzle."""
    for ply in range(0, len(puzzle.line), 2):
        game, after = stage_of(variant, puzzle, ply), stage_of(variant, puzzle, ply + 1)
        if -analyse(after, nodes=nodes).score < WINS:
            return f"{puzzle.line[ply]} does not win"
        if (other := analyse(game, nodes=nodes, without=[after])).score >= WINS:
            return f"{other.line[0].last[-1].text} wins as well as {puzzle.line[ply]}"
    return None


def flaws(variant: Variant, size: int, seed: int, nodes: int = CHECK_NODES) -> list[str]:
    """Those of a random sample of the variant's puzzles."""
    sample = Random(seed).sample(puzzles_of(variant), size)
    return [f"{puzzle}: {why}" for puzzle in sample if (why := flaw(variant, puzzle, nodes))]


def _is_promising(game: Game, memory: Memory) -> bool:
    position = game.position
    if not -2 <= _lead(game) <= 0 or (position.own | position.enemy).bit_count() < FEWEST_PIECES:
        return False
    if not _is_quiet(game) or len(game.moves()) < FEWEST_CHOICES:
        return False
    *_, best = deepen(game, memory, Limits(nodes=GLANCE_NODES))
    return best.score >= WINS and not all(map(_is_quiet, best.line[:3]))


def _is_quiet(game: Game) -> bool:
    return not game.position.liable and not capturers(game.variant.traits, game.position)


def _lead(game: Game) -> float:
    """In men, for the side to move."""
    position, crown = game.position, 2 if game.variant.traits.kings_fly else 0.5
    own, enemy = (
        pieces.bit_count() + crown * (pieces & position.kings).bit_count()
        for pieces in (position.own, position.enemy)
    )
    return own - enemy


def _idea(line: Sequence[Game]) -> tuple[tuple[Square, ...], ...]:
    """The same for the same moves by either colour, whatever stands elsewhere on the board."""
    squares = list(line[0].variant.board.names)
    seen_as = dict(zip(squares, squares[:: 1 if line[0].position.white_to_move else -1], strict=True))
    return tuple(tuple(seen_as[square] for square in step.last[-1].path) for step in line)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("variant", type=find_variant)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=320)
    parser.add_argument("--check", type=int, metavar="N", help="check a sample of N instead of mining")
    parser.add_argument("--nodes", type=int, default=CHECK_NODES, help="for each search of a check")
    options = parser.parse_args()
    variant = options.variant
    if options.check:
        found = flaws(variant, options.check, options.seed, options.nodes)
        print(*found, f"{variant.id}: {options.check - len(found)} of {options.check} hold", sep="\n")
        return
    with puzzle_file(variant).open("w", encoding="utf-8") as file:
        for puzzle in mine(variant, options.seed, options.count):
            print(puzzle, file=file, flush=True)


if __name__ == "__main__":
    main()
