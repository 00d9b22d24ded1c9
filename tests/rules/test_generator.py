import pytest

from rules import generated
from rules.errors import TooManyCaptures
from rules.fen import read_fen
from rules.generator import HEADER, JUMPS_LEFT, MOST_JUMPS, MOVE, add_captures, add_moves, capturers
from rules.moves import captures, playable_moves, steps
from rules.moves import play as play_move
from rules.notation import list_moves
from rules.paths import write_path
from rules.position import after_move
from rules.variants import VARIANTS
from tests.rules.helpers import SAME_TREE, THICKETS, play, published, read, refusal, start

MOST_LEAVES = 30_000


def merged_leaves(traits, position, depth, buffer, first=HEADER):
    end = add_moves(traits, position, buffer, first)
    if depth == 1:
        return (end - first) // MOVE
    return sum(
        merged_leaves(
            traits, after_move(traits, position, *buffer[at : at + MOVE], 0), depth - 1, buffer, end
        )
        for at in range(first, end, MOVE)
    )


def referee_leaves(traits, position, depth, each_route):
    moves = captures(traits, position, capturers(traits, position)) or steps(traits, position)
    return sum(
        (len(move.routes) if each_route else 1)
        * (depth == 1 or referee_leaves(traits, play_move(traits, position, move), depth - 1, each_route))
        for move in moves
    )


@pytest.mark.parametrize(
    ("variant_id", "case"),
    [
        pytest.param(variant_id, case, id=f"{variant_id} {case['name']} {case['routes']}")
        for case in published("perft")
        for variant_id in [case["variant"], *SAME_TREE.get(case["variant"], [])]
    ],
)
def test_published_counts(variant_id, case):
    variant = VARIANTS[variant_id]
    position, each_route = read_fen(variant, case["fen"]), case["routes"] == "each"
    if case["name"].startswith("start"):
        assert position == variant.start
    for depth, nodes in enumerate(case["nodes"], 1):
        if nodes <= MOST_LEAVES:
            assert referee_leaves(variant.traits, position, depth, each_route) == nodes
            assert each_route or merged_leaves(variant.traits, position, depth, [0] * 20_000) == nodes


@pytest.mark.parametrize("case", published("positions"), ids=lambda case: f"{case['variant']} {case['fen']}")
def test_published_positions(case):
    game = play(start(case["variant"], case["fen"]), " ".join(case.get("after", [])))
    listed = [
        write_path(game.variant.board, route, "x" if move.victims else "-")
        + "?" * bool(game.move(move).position.liable)
        for move in game.moves()
        for route in move.routes
    ]
    assert sorted(listed) == sorted(case["moves"]), case["rule"]


@pytest.mark.parametrize("variant_id", ["nigerian", "russian", "english"])
def test_the_worst_known_diagonal_positions_are_well_inside_the_limits(variant_id):
    variant, buffer = VARIANTS[variant_id], [0] * (1 << 17)
    position = read_fen(variant, THICKETS[variant_id])
    add_captures(variant.traits, position, buffer, HEADER, position.own, False)
    assert MOST_JUMPS - buffer[JUMPS_LEFT] < MOST_JUMPS / 5
    assert playable_moves(variant.traits, position)


def test_a_position_past_the_limits_is_refused_and_spoils_nothing():
    with pytest.raises(TooManyCaptures):
        start("turkish", THICKETS["turkish"])
    assert len(start("turkish").moves()) == 8


def test_a_game_gives_up_sooner_than_a_listing():
    variant, before = VARIANTS["turkish"], generated.contrived_jumps()
    refusal(start, "turkish", THICKETS["turkish"])
    assert generated.contrived_jumps() - before == generated.MOST_JUMPS_IN_PLAY + 1

    fen = f"W:WKb1:{THICKETS['turkish'].split(':')[-1]}"
    assert isinstance(refusal(start, "turkish", fen), TooManyCaptures)
    assert list_moves(variant, read_fen(variant, fen))


def test_a_turn_searches_its_position_once():
    game = start("nigerian", THICKETS["nigerian"])
    before = generated.contrived_jumps()
    game.moves().clear()
    move = game.moves()[0]
    assert read(game, write_path(game.variant.board, move.path, "x")) == move
    refusal(read, game, "2-7")
    assert generated.contrived_jumps() == before


@pytest.mark.parametrize("fen", ["W:W31-50:B1-20", "W:WK46:B23"])
def test_a_full_buffer_is_an_error(fen):
    variant = VARIANTS["international"]
    with pytest.raises(TooManyCaptures):
        add_moves(variant.traits, read_fen(variant, fen), [0] * (HEADER + 8), HEADER)
