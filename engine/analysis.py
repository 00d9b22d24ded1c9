"""The best line in a game's position, by iterative deepening."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import log2
from time import monotonic_ns

from engine.compiled import compiled
from engine.lines import follow, game_after, searched_actions
from engine.loading import prepare
from engine.memory import (
    AGE,
    DEADLINE,
    EXCLUDED,
    MOST_EARLIER,
    NO_LIMIT,
    NODE_LIMIT,
    NODES,
    NOISE,
    ROOT_SCORE,
    SALT,
    STOPPED,
    Memory,
    new_memory,
)
from engine.path import FAR, KEY, PLIES_LEFT, REVERSIBLE, RULE_COUNTS, frame_of, position_key
from engine.search import search
from engine.table import PROVEN, WIN
from rules.fen import read_position
from rules.game import Game, rule_name
from rules.generator import HEADER

__all__ = ["PROVEN", "WIN", "Analysis", "Limits", "analyse", "deepen", "set_root", "think"]

DEEPEST = 100
NODES_A_SECOND = 4_000_000  # Roughly, to size the table.
LARGEST_TABLE = 22  # Bits, which is 32 MB.
WINDOW = 12

FIRST_PLY_NODES, FIRST_PLY_SECONDS = 2_000_000, 3


@dataclass(frozen=True)
class Analysis:
    game: Game
    score: int  # Hundredths of a man for the side to move. A win in n plies is WIN - n, above PROVEN.
    depth: int = 0
    nodes: int = 0
    actions: tuple[int, ...] = ()  # As the search numbers them.
    forces: bool = False  # Before those actions.

    @cached_property
    def line(self) -> tuple[Game, ...]:
        """The game after each action of the best line."""
        if self.forces:
            return (forced := self.game.force(), *follow(forced, self.actions))
        return follow(self.game, self.actions)

    @property
    def is_win(self) -> bool:
        return self.score > PROVEN

    @property
    def is_loss(self) -> bool:
        return self.score < -PROVEN


@dataclass(frozen=True)
class Limits:
    """The search ends at the first of these that it meets, but not before it is one ply deep."""

    seconds: float | None = None
    depth: int | None = None
    nodes: int | None = None


def analyse(
    game: Game, *, seconds: float | None = None, depth: int | None = None, nodes: int | None = None,
    without: Collection[Game] = (),
) -> Analysis:  # fmt: skip
    """Search until a limit, or for a second. Without `seconds`, the result is always the same.

    `without` are actions to leave out, each as the game after it. If none is left, that is a loss.
    """
    limits = Limits(1.0) if seconds is depth is nodes is None else Limits(seconds, depth, nodes)
    return think(game, limits, without)


def think(
    game: Game, limits: Limits, without: Collection[Game] = (), noise: int = 0, salt: int = 0
) -> Analysis:
    """Analyse with a fresh table. Each evaluation is off by up to `noise`, in a way that `salt` picks."""
    if game.outcome:
        winner = game.outcome.winner
        return Analysis(game, 0 if winner is None else WIN if winner is game.to_move else -WIN)
    expected = min(
        NO_LIMIT if limits.seconds is None else limits.seconds * NODES_A_SECOND,
        limits.nodes or NO_LIMIT,
        200 << min(limits.depth or DEEPEST, DEEPEST),
    )
    memory = new_memory(game.variant, min(LARGEST_TABLE, int(log2(max(1024, expected)))))
    memory.state[NOISE], memory.state[SALT] = noise, salt
    if not game.can_force or any(other.position.forced for other in without):
        return list(deepen(game, memory, limits, without))[-1]

    # A force leads back to a position that the search cannot reach, so it has half of the effort.
    half = Limits(limits.seconds and limits.seconds / 2, limits.depth, limits.nodes and limits.nodes // 2)
    *_, forced = deepen(game.force(), memory, half)
    *_, best = deepen(game, memory, half, without)
    if -forced.score > best.score or not best.actions:
        score = -forced.score + forced.is_win - forced.is_loss
        return replace(forced, game=game, score=score, nodes=best.nodes + forced.nodes, forces=True)
    return replace(best, nodes=best.nodes + forced.nodes)


def deepen(game: Game, memory: Memory, limits: Limits, without: Collection[Game] = ()) -> Iterator[Analysis]:
    """Yield the analysis at each depth; the last is the best. Forces are left to `think`."""
    variant, state, lines = game.variant, memory.state, memory.lines
    prepare(variant)
    run = compiled(search, variant)
    deadline = NO_LIMIT if limits.seconds is None else monotonic_ns() + min(limits.seconds, 1e9) * 1e9
    actions, unwanted = searched_actions(game), {other.position for other in without}
    excluded = [bool(unwanted) and game_after(game, action).position in unwanted for action in actions]
    if all(excluded):
        yield Analysis(game, -WIN)
        return
    set_root(game, memory)
    state[EXCLUDED : EXCLUDED + len(actions)] = excluded
    state[NODES] = state[STOPPED] = 0
    # The first ply outlasts any limit that was asked for, but not a composed tangle of captures.
    state[NODE_LIMIT], state[DEADLINE] = FIRST_PLY_NODES, monotonic_ns() + FIRST_PLY_SECONDS * 10**9
    state[AGE] += 1

    best = Analysis(game, 0, actions=(excluded.index(False),))
    for depth in range(1, max(1, min(DEEPEST if limits.depth is None else limits.depth, DEEPEST)) + 1):
        below = above = WINDOW if depth > 4 and abs(best.score) < PROVEN else 2 * WIN
        guess = best.score
        while True:
            alpha, beta = max(guess - below, -WIN), min(guess + above, WIN)
            score = run(variant, memory, game.position, alpha, beta, depth, 0, HEADER, 0)
            # Even in an unfinished search, a line is written only for an action that beat those before it.
            if lines[0]:
                line = tuple(map(int, lines[1 : 1 + lines[0]]))
                best = Analysis(game, int(state[ROOT_SCORE]), depth, actions=line)
            if state[STOPPED] or alpha < score < beta:
                break
            below, above = (4 * below, above) if score <= alpha else (below, 4 * above)
        yield replace(best, nodes=int(state[NODES]), depth=0 if depth == 1 and state[STOPPED] else best.depth)
        if state[STOPPED] or depth >= WIN - abs(best.score) + 4:
            return
        state[DEADLINE] = int(deadline)
        state[NODE_LIMIT] = NO_LIMIT if limits.nodes is None else min(limits.nodes, NO_LIMIT)


def set_root(game: Game, memory: Memory) -> None:
    """Write what the game's past means for a draw into the path."""
    variant, path, root = game.variant, memory.path, frame_of(0)
    key = compiled(position_key, variant)
    earlier = [read_position(variant, text) for text in game.earlier[-MOST_EARLIER:]]
    for back, position in enumerate(reversed([*earlier, game.position])):
        path[frame_of(-back) + KEY] = key(position)
    path[root + REVERSIBLE], path[root + PLIES_LEFT] = len(earlier), FAR
    for at, rule in enumerate(variant.draw_rules):
        path[root + RULE_COUNTS + at] = game.counts.get(rule_name(rule), 0)
