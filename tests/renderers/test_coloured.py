from hypothesis import given, settings
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from renderers.coloured import coloured_board
from renderers.text import notes
from renderers.theme import GREEN
from tests.renderers.views import view, views


def drawn(shown):
    return Text("\n").join(Text.assemble(*(part[:2] for part in line)) for line in coloured_board(shown))


def test_names_sit_on_their_pieces_and_squares():
    board = drawn(view(white="46", black="47"))
    styles = [board.get_style_at_offset(Console(), board.plain.index(name)) for name in ("46", "47", "48")]
    assert [style.bgcolor.triplet for style in styles] == [GREEN.white, GREEN.black, GREEN.dark_square]


def test_it_can_be_read_with_colour_turned_off():
    shown = view(white="K46", black="47", path="41 46", taken="48", liable="46")
    assert [line[:30] for line in drawn(shown).plain.splitlines()[-2:]] == [
        ">▟♛W▙!       ▟ b▙          x  ",
        " ▜46▛        ▜47▛         48  ",
    ]


def test_a_nigerian_board_is_mirrored():
    assert drawn(view(mirrored=True)).plain.splitlines()[-1].split() == [
        "50",
        "49",
        "48",
        "47",
        "46",
    ]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(views())
def test_any_view_names_every_square_and_leaves_room_for_a_caption(shown):
    text = drawn(shown).plain
    lines = text.splitlines()
    assert len(lines) <= 20
    assert max(map(cell_len, lines)) <= 80
    names = " ".join(line[: 6 * shown.board.size] for line in lines[1::2]).replace("▜", " ").replace("▛", " ")
    assert sorted(names.split()) == sorted(shown.board.names.values())
    assert all(" ".join(note.split()[:2]) in text for note in notes(shown))
