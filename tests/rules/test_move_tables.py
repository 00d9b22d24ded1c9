from random import Random

import pytest

from rules.generator import capturers, may_decline
from rules.moves import captures, playable_moves, steps
from rules.position import Position
from rules.variants import VARIANTS


def scattered(variant, chance):
    traits, squares = variant.traits, list(variant.board.cells)
    placed, crowned = chance.sample(squares, chance.randint(2, len(squares) // 2)), chance.choice([0, 0.1, 1])
    white, black = sum(placed[::2]), sum(placed[1::2])
    kings = sum(square for square in placed if chance.random() < crowned)
    kings |= white & traits.top_row | black & traits.bottom_row
    position = (
        Position(white, black, kings, True) if chance.random() < 0.5 else Position(black, white, kings, False)
    )
    own_kings = position.own & kings
    return position._replace(
        own_hand=traits.reentry * chance.randrange(2),
        runners=own_kings & -own_kings,
        own_run=chance.randint(0, traits.king_run_limit),
    )


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_tables_give_the_generators_moves_in_its_order(variant):
    traits, chance = variant.traits, Random(variant.id)
    for position in (scattered(variant, chance) for _ in range(1000)):
        hunters = capturers(traits, position)
        generated = captures(traits, position, hunters)
        if not hunters or may_decline(traits, position, hunters):
            generated += steps(traits, position)
        assert playable_moves(traits, position) == generated
        piece = position.own & -position.own
        assert (
            {move for move in generated if move.origin == piece}
            <= set(playable_moves(traits, position, piece))
            <= set(generated)
        )
