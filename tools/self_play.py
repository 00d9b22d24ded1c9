"""Seeded games of the engine against itself, played wholly in compiled code."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from engine.actions import add_actions, after_action
from engine.analysis import set_root
from engine.compiled import compiled
from engine.lines import follow
from engine.machine_types import Words, new_words
from engine.memory import AGE, FRAME, NO_LIMIT, NODE_LIMIT, NODES, ROOT_SCORE, STOPPED, Memory, new_memory
from engine.path import PLIES_LEFT, REVERSIBLE, frame_of, repeats, scramble, step
from engine.search import search
from engine.table import PROVEN, WIN
from engine.weights import Weights
from rules.game import Game
from rules.generator import HEADER, MOVE, capturers
from rules.position import Position
from rules.variants import Variant

# The record of one ply. The score is for the side to move.
OWN, ENEMY, KINGS, WHITE_TO_MOVE, OWN_HAND, ENEMY_HAND, QUIET, SCORE, ACTION, AT_RANDOM, RECORD = range(11)
LONGEST_GAME = 300
RANDOM_OPENING = 6  # Plies.
RANDOM_ONE_IN = 40  # Later plies, so that the games also show what a bad move leads to.


def self_play(variant: Variant, seed: int, nodes: int) -> Iterator[tuple[Game, ...]]:
    """Endless games, each as the `Game` after every action. One stops when its result is plain."""
    for records in recorded_games(variant, seed, nodes):
        yield follow(Game(variant, variant.start), records[:, ACTION].tolist())


def recorded_games(variant: Variant, seed: int, nodes: int, weights: Weights | None = None) -> Iterator[Any]:
    """Endless games, each as an array with a record for every ply."""
    memory, records = new_memory(variant, 16, weights), new_words(LONGEST_GAME * RECORD)
    for number in count():
        plies = play_game(variant, (memory, memory), nodes, seed << 32 | number, RANDOM_ONE_IN, records)
        yield records[: plies * RECORD].reshape(plies, RECORD).copy()


def play_game(
    variant: Variant, memories: tuple[Memory, Memory], nodes: int,
    seed: int, random_one_in: int, records: Words,
) -> int:  # fmt: skip
    """Play and record a game between the first player and the second, and return its length."""
    set_root(Game(variant, variant.start), memories[0])
    memories = memories[0], memories[1]._replace(path=memories[0].path)
    return compiled(_play, variant)(variant, memories, nodes, variant.start, seed, random_one_in, records)


def _play(
    variant: Variant, memories: tuple[Memory, Memory], nodes: int, position: Position,
    seed: int, random_one_in: int, records: Words,
) -> int:  # fmt: skip
    traits, buffer, path = variant.traits, memories[0].buffer, memories[0].path
    for ply in range(LONGEST_GAME):
        hunters = capturers(traits, position)
        end = add_actions(traits, position, buffer, HEADER, hunters, True)
        actions = (end - HEADER) // MOVE
        if not actions:
            return ply
        memory = memories[ply & 1]
        action = _choose(variant, memory, position, nodes if actions > 1 else nodes // 4, end)
        score, quiet = memory.state[ROOT_SCORE], not hunters and not position.liable
        luck = scramble(scramble(seed) ^ ply) >> 20 & 0xFFFF_FFFF
        at_random = quiet and (ply < RANDOM_OPENING or (random_one_in > 0 and luck % random_one_in == 0))
        if at_random:
            action = (luck >> 12) % actions

        record = ply * RECORD
        records[record + OWN], records[record + ENEMY] = position.own, position.enemy
        records[record + KINGS], records[record + WHITE_TO_MOVE] = position.kings, position.white_to_move
        records[record + OWN_HAND], records[record + ENEMY_HAND] = position.own_hand, position.enemy_hand
        records[record + QUIET], records[record + SCORE] = quiet, score
        records[record + ACTION], records[record + AT_RANDOM] = action, at_random
        if abs(score) > PROVEN:
            return ply + 1

        at = HEADER + MOVE * action
        after = after_action(traits, position, buffer, at, hunters)
        step(variant, path, 0, position, after, buffer[at], buffer[at + 1])
        if not after.liable and (not path[frame_of(1) + PLIES_LEFT] or repeats(path, 1)):
            return ply + 1
        for word in range(frame_of(-path[frame_of(1) + REVERSIBLE]), frame_of(1)):
            path[word] = path[word + FRAME]
        position = after
    return LONGEST_GAME


def _choose(variant: Variant, memory: Memory, position: Position, nodes: int, start: int) -> int:
    state, action = memory.state, 0
    state[NODES] = state[STOPPED] = 0
    state[NODE_LIMIT] = NO_LIMIT
    state[AGE] += 1
    for depth in range(1, 40):
        search(variant, memory, position, -WIN, WIN, depth, 0, start, 0)
        if memory.lines[0]:
            action = memory.lines[1]
        if state[STOPPED] or 3 * state[NODES] > 2 * nodes or abs(state[ROOT_SCORE]) > PROVEN:
            break
        state[NODE_LIMIT] = 2 * nodes
    return action
