"""Alpha-beta with null windows, reductions and quiescence. Written for Numba: see compiled.py."""

from time import monotonic_ns

from engine.actions import add_actions, after_action, can_decline
from engine.evaluation import MAN, evaluate, king_worth, man_reach
from engine.memory import (
    DEADLINE,
    EXCLUDED,
    MOST_PLIES,
    NODE_LIMIT,
    NODES,
    NOISE,
    ROOT_SCORE,
    SALT,
    STOPPED,
    Memory,
)
from engine.ordering import rank_actions, reward, take_best
from engine.path import FAR, KEY, PLIES_LEFT, frame_of, repeats, scramble, step
from engine.table import LOWER, NO_ACTION, PROVEN, UPPER, WIN, look_up, store, unpack
from rules.generator import MOVE, capturers
from rules.position import Position, count
from rules.traits import Traits
from rules.variants import Variant

FEW = 4  # With so few pieces, a side that is ahead can still be trapped.


def search(
    variant: Variant, memory: Memory, position: Position,
    alpha: int, beta: int, depth: int, ply: int, start: int, probed: int,
) -> int:  # fmt: skip
    """The score for the side to move, or a bound on it outside the window; meaningless once stopped.

    The path's frame for this ply must be filled, and the buffer is free from `start` on. `probed` is the last
    ply at which a shallow search stands in for a deep one, or 0. It may not hand on to a shallower one still.
    """
    traits, state, buffer, path = variant.traits, memory.state, memory.buffer, memory.path
    _count_node(memory)
    memory.lines[ply * MOST_PLIES] = 0
    hunters = capturers(traits, position)
    liable = position.liable if traits.decline else 0
    plies_left = path[frame_of(ply) + PLIES_LEFT]
    may_end = ply > 0 and not liable
    if may_end and variant.repetition_draws and repeats(path, ply):
        return 0
    if ply >= MOST_PLIES - 1:
        return _static_score(traits, memory, position, ply)

    # Past the horizon, only captures and huffs are played out.
    quiet = depth <= 0 and not hunters and not liable
    if quiet and _surely_moves(traits, position):
        return _static_score(traits, memory, position, ply)

    # Near a draw by count, the same position has another worth.
    key = path[frame_of(ply) + KEY] ^ scramble(plies_left)
    on_best_line, favourite = beta - alpha > 1, NO_ACTION
    if depth > 0:
        known, favourite, known_depth, bound = unpack(look_up(memory, key), ply)
        if ply and not on_best_line:
            if bound & LOWER and known >= beta and (known_depth >= depth or known > PROVEN):
                return known
            if bound & UPPER and known <= alpha and (known_depth >= depth or known < -PROVEN):
                return known
            if alpha >= WIN - ply:
                return alpha
            # A shallow search that clears beta by a margin is trusted, unless a combination may be under way.
            if (
                ply > probed
                and depth >= 3
                and not hunters
                and abs(beta) < PROVEN
                and count(position.own) > FEW
            ):
                bar = beta + 10 * depth
                score = search(variant, memory, position, bar - 1, bar, depth * 2 // 5, ply, start, ply)
                if score >= bar:
                    return score if score > PROVEN else score - 10 * depth
                if favourite == NO_ACTION:
                    favourite = unpack(look_up(memory, key), ply)[1]

    with_steps = depth > 0 or not (hunters or liable)
    end = add_actions(traits, position, buffer, start, hunters, with_steps)
    if end == start:
        return WIN - ply if traits.no_move_wins else ply - WIN
    if may_end and not plies_left:
        return 0
    if quiet:
        return _static_score(traits, memory, position, ply)

    best, best_at, first_alpha = -WIN, -1, alpha
    if traits.decline and not with_steps and (not hunters or can_decline(traits, position, hunters)):
        # A guess at what a plain move leaves, which waives a huff or invites one.
        huffed = king_worth(traits) if hunters & position.kings else MAN
        best = _static_score(traits, memory, position, ply) - (huffed + MAN // 2 if hunters else 0)
        if best >= beta:
            return best
        alpha = max(alpha, best)

    forced = end - start == MOVE
    next_depth = depth if forced or depth <= 0 else depth - 1
    rank_actions(memory, position, start, end, favourite)
    tried = 0
    for _ in range(start, end, MOVE):
        at = take_best(memory, start, end)
        if not ply and state[EXCLUDED + (at - start) // MOVE]:
            continue
        after = after_action(traits, position, buffer, at, hunters)
        step(variant, path, ply, position, after, buffer[at], buffer[at + 1])
        if traits.decline and after.white_to_move == position.white_to_move:
            score = search(variant, memory, after, alpha, beta, depth, ply + 1, end, probed)
        else:
            score = alpha + 1
            reduction = 0 if buffer[at + 2] else _reduction(depth, tried, on_best_line, hunters != 0)
            if reduction:
                reduced = max(0, next_depth - reduction)
                score = -search(variant, memory, after, -alpha - 1, -alpha, reduced, ply + 1, end, probed)
            if score > alpha and tried and on_best_line:
                score = -search(variant, memory, after, -alpha - 1, -alpha, next_depth, ply + 1, end, probed)
            if score > alpha:
                score = -search(variant, memory, after, -beta, -alpha, next_depth, ply + 1, end, probed)
        if state[STOPPED]:
            return 0
        tried += 1
        best = max(best, score)
        if score > alpha:
            alpha, best_at = score, at
            if on_best_line:
                _extend_line(memory, ply, (at - start) // MOVE)
            if not ply:
                state[ROOT_SCORE] = score
            if score >= beta:
                break

    if depth > 0:
        if best_at >= 0:
            favourite = (best_at - start) // MOVE
            if not forced:
                reward(memory, position, start, end, best_at)
        bound = (LOWER if best > first_alpha else 0) | (UPPER if best < beta else 0)
        # The root's score may leave out actions.
        store(memory, key, ply, best, favourite, depth, bound if ply else 0)
    return best


def _reduction(depth: int, tried: int, on_best_line: bool, declines: bool) -> int:
    """By how many plies less a plain move is searched at first, after so many others."""
    if declines and tried:
        return 2
    if depth < 2 or tried < (3 if on_best_line else 1):
        return 0
    return 2 if tried >= 4 and not on_best_line else 1


def _static_score(traits: Traits, memory: Memory, position: Position, ply: int) -> int:
    score = evaluate(traits, position, memory.layout, memory.weights, memory.features)
    frame, noise = frame_of(ply), memory.state[NOISE]
    if noise:
        score += (scramble(memory.path[frame + KEY] ^ memory.state[SALT]) >> 48) * noise >> 15
    # A lead fades as a draw by count nears.
    return max(-PROVEN // 2, min(PROVEN // 2, score)) * memory.path[frame + PLIES_LEFT] // FAR


def _surely_moves(traits: Traits, position: Position) -> bool:
    """A quick test that spares most leaves their list of moves."""
    if traits.first_king_wins and position.kings:
        return False
    movers = position.own & ~position.runners
    empty = traits.squares ^ position.own ^ position.enemy
    return man_reach(traits, movers, empty, -1 if position.white_to_move else 1) != 0


def _count_node(memory: Memory) -> None:
    state = memory.state
    state[NODES] += 1
    if state[NODES] >= state[NODE_LIMIT] or (not state[NODES] & 511 and monotonic_ns() >= state[DEADLINE]):
        state[STOPPED] = 1


def _extend_line(memory: Memory, ply: int, action: int) -> None:
    lines, line = memory.lines, ply * MOST_PLIES
    length = lines[line + MOST_PLIES]
    lines[line], lines[line + 1] = length + 1, action
    for at in range(1, length + 1):
        lines[line + 1 + at] = lines[line + MOST_PLIES + at]
