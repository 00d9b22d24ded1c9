"""Fits the weights to self-play: logistic regression on TD(λ) targets, by Adagrad."""

from math import exp, sqrt
from typing import Annotated, Any

import numpy as np

from engine.compiled import compiled
from engine.evaluation import MOST_FEATURES, UNITS, list_features, material, opening_share
from engine.layout import layout
from engine.machine_types import Words, new_words
from engine.table import PROVEN
from engine.weights import Weights
from rules.position import Position
from rules.traits import Traits
from rules.variants import Variant
from tools.self_play import AT_RANDOM, ENEMY, ENEMY_HAND, KINGS, OWN, OWN_HAND, QUIET, SCORE, WHITE_TO_MOVE
from tools.ties import TIES, ties

type Floats = Annotated[list[float], np.float32]
type Numbers = Annotated[list[int], np.int32]

LOGIT = 60  # Hundredths of a man that multiply the odds of winning by e.
TRACE = 0.75  # λ, for each ply.
CAUTION = 20.0  # Adagrad starts as if it had seen gradients of this much.
EPOCHS = 2
# An example is the start of a record, with its target in place of QUIET.
TARGET, EXAMPLE, SURE = QUIET, QUIET + 1, 1 << 20


def examples(records: Any) -> Any:
    """One game's quiet positions. Each is to be worth a blend of the scores that came after it."""
    scores = records[:, SCORE]
    hopes = np.tanh(scores / (2 * LOGIT)).tolist()
    # A game stops at a proven result, or else is drawn.
    later = -hopes[-1] if abs(scores[-1]) > PROVEN else 0.0
    for ply, at_random in reversed(list(enumerate(records[:, AT_RANDOM].tolist()))):
        later = hopes[ply] = hopes[ply] if at_random else (1 - TRACE) * hopes[ply] - TRACE * later
    found = records[:, :EXAMPLE].copy()
    found[:, TARGET] = (1 + np.array(hopes)) * SURE / 2
    return found[(records[:, QUIET] != 0) & (abs(scores) < PROVEN)]


class Model:
    def __init__(self, variant: Variant, seed: int) -> None:
        self.variant, self.chance = variant, np.random.default_rng(seed)
        self.ties = ties(variant.board)
        # For each parameter: its opening and ending values, and the squared gradients of each so far.
        self.parameters = np.zeros((1 + np.abs(self.ties).max(), 4), np.float32)
        self.parameters[:, 2:] = CAUTION

    def start_from(self, weights: Weights) -> None:
        self.parameters[self.ties[:, 0], :2] = weights.reshape(-1, 2) / (LOGIT * UNITS)

    def weights(self) -> Weights:
        values = self.parameters[np.abs(self.ties), :2] * np.sign(self.ties)[:, :, None]
        weights: Weights = np.rint(values.sum(axis=1) * LOGIT * UNITS).astype(np.int16).ravel()
        return weights

    def fit(self, lessons: Any, rate: float) -> None:
        self.parameters[:, 2:] = CAUTION
        for _ in range(EPOCHS):
            self._run(lessons[self.chance.permutation(len(lessons))], rate)

    def error(self, lessons: Any) -> float:
        """The root mean square error of the expected result, which runs from 0 to 1."""
        return self._run(lessons, 0.0)

    def _run(self, lessons: Any, rate: float) -> float:
        tables: Any = (self.ties.ravel(), self.parameters.ravel(), layout(self.variant))
        run, features = compiled(_learn, self.variant), new_words(MOST_FEATURES)
        return run(self.variant.traits, lessons.ravel(), len(lessons), rate, features, *tables)


def _learn(
    traits: Traits, lessons: Words, length: int, rate: float, features: Words,
    tied: Numbers, parameters: Floats, tables: Words,
) -> float:  # fmt: skip
    squared_error = 0.0
    for at in range(0, length * EXAMPLE, EXAMPLE):
        position = Position(
            lessons[at + OWN], lessons[at + ENEMY], lessons[at + KINGS], lessons[at + WHITE_TO_MOVE] != 0,
            0, False, lessons[at + OWN_HAND], lessons[at + ENEMY_HAND], 0, 0, 0,
        )  # fmt: skip
        found = list_features(traits, position, tables, features)
        opening = opening_share(position, tables) / 256
        logit = material(traits, position) / LOGIT
        for feature in range(found):
            for tie in range(TIES):
                number = tied[TIES * features[feature] + tie]
                first = 4 * abs(number)
                value = opening * parameters[first] + (1 - opening) * parameters[first + 1]
                logit += value if number > 0 else -value
        error = lessons[at + TARGET] / SURE - 1 / (1 + exp(-logit))
        squared_error += error * error
        for feature in range(found):
            for tie in range(TIES):
                number = tied[TIES * features[feature] + tie]
                signed_error = error * ((number > 0) - (number < 0))
                _nudge(parameters, 4 * abs(number), signed_error * opening, rate)
                _nudge(parameters, 4 * abs(number) + 1, signed_error * (1 - opening), rate)
    return sqrt(squared_error / length)


def _nudge(parameters: Floats, at: int, gradient: float, rate: float) -> None:
    parameters[at + 2] += gradient * gradient
    parameters[at] += rate * gradient / sqrt(parameters[at + 2])
