import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from engine.compiled import compiled, new_buffer
from engine.machine_types import signed
from rules.draws import is_drawn, kind_of_move, plies_counted
from rules.errors import TooManyCaptures
from rules.fen import read_fen
from rules.generator import HEADER, Buffer, add_moves, capturers, may_decline
from rules.position import Position, after_huff, after_move
from rules.variants import VARIANTS, Variant
from tests.rules.helpers import scattered

type Counts = np.ndarray[tuple[int], np.dtype[np.int16]]


def one_ply(
    variant: Variant, before: Position, buffer: Buffer, counts: Counts
) -> tuple[Position, bool, bool]:
    """Uses what a search needs and perft does not: draw rules, huffs, a table, and a tuple for a result."""
    traits = variant.traits
    if add_moves(traits, before, buffer, HEADER) == HEADER:
        return before, False, False
    origin, target, hunters = buffer[HEADER], buffer[HEADER + 1], capturers(traits, before)
    after = after_move(traits, before, origin, target, buffer[HEADER + 2], 0)
    kind, drawn = kind_of_move(traits, before, after, origin, target), False
    for at, rule in enumerate(variant.draw_rules):
        counts[at] = plies_counted(traits, rule, counts[at], before, after, kind)
        drawn |= is_drawn(traits, rule, after, counts[at])
    return after_huff(traits, after, target), drawn, may_decline(traits, before, hunters)


@pytest.mark.parametrize("variant_id", ["nigerian", "turkish"])
def test_any_module_can_be_compiled_against_the_rules(variant_id):
    variant, chance = VARIANTS[variant_id], random.Random(1)
    fast, buffer = compiled(one_ply, variant), new_buffer()
    for _ in range(200):
        position, plies = scattered(variant, chance), [chance.choice([0, 9, 99])] * len(variant.draw_rules)
        counts = np.array(plies, np.int16)
        assert fast(variant, position, buffer, counts) == signed(
            one_ply(variant, position, [0] * 9999, plies)
        )
        assert counts.tolist() == plies


@pytest.mark.parametrize("fen", ["W:WKh1:Ba7,b7", "W:WKh1:Bh3,a7"])
def test_a_full_buffer_raises_and_is_never_overrun(fen):
    variant, memory = VARIANTS["turkish"], new_buffer(4096)
    generate, position = compiled(add_moves, variant), read_fen(variant, fen)
    with pytest.raises(TooManyCaptures):
        generate(variant.traits, position, memory[: HEADER + 8], HEADER)
    assert not memory[HEADER + 8 :].any()
    generate(variant.traits, position, memory, HEADER)
    assert memory[HEADER] == signed(position.own) == -1 << 63


COUNT = """
from numba.core.event import install_recorder
from engine.perft import perft
from rules.variants import ENGLISH
with install_recorder("numba:compile") as recorder:
    print(perft(ENGLISH, ENGLISH.start, 5), "compiled" if recorder.buffer else "loaded")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache folder by XDG_CACHE_HOME")
def test_a_second_start_loads_from_the_cache_until_a_source_changes(tmp_path):
    for package in ("rules", "engine"):
        shutil.copytree(Path(__file__).parents[2] / package, tmp_path / package)

    def count(cache="cache"):
        environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / cache)}
        command = [sys.executable, "-c", COUNT]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).strip()

    assert [count(), count()] == ["7361 compiled", "7361 loaded"]
    source = tmp_path / "rules" / "position.py"
    source.write_text(source.read_text().replace("not white, declined", "white, declined"))
    assert count().split() != ["7361", "loaded"]
    assert len(list((tmp_path / "cache" / "draughts-bot" / "engine").iterdir())) == 2
    assert count(cache="rules/position.py").endswith("compiled"), "with no cache folder, it still runs"
