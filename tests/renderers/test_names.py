import pytest

from renderers.crosstable import Cell, Line, Row, Sheet, Stage, bracket_picture, sheet_picture
from renderers.names import drawable, fitted, width


def pictures(name):
    sheet = Sheet(["Pts"], ["1"], [Row(1, name, ["2"], [Cell("2", "won")])])
    return sheet_picture(sheet), bracket_picture([Stage("Final", [(Line(1, name), Line(2, "Ada"))])])


@pytest.mark.parametrize(
    "name", ["Adébáyọ̀ Ọ̀ṣun", "Ɗanjuma", "Иван Ґєї Әлия", "Σωκράτης Ἀλέξης", "Nguyễn O'Neil"]
)
def test_latin_greek_and_cyrillic_are_spelt_exactly(name):
    assert drawable(name) == name


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("李 Lee", ""),
        ("محمد", ""),
        ("अमित", ""),
        ("🔥", ""),
        ("𝓐da ❤️\u202e\tObi", "Ada Obi"),
        ("x\u0351\u0352\u0353\u0354", "x\u0353\u0354"),
    ],
)
def test_what_the_font_cannot_draw_is_left_out(name, drawn):
    assert drawable(name) == drawn


def test_every_letter_and_mark_shows_in_both_pictures():
    names = ["Иван", "Иваи", "Ιβάν", "Ayo", "Ayọ", "Ayọ̀", "Ayọ́", "李"]
    assert len({picture for name in names for picture in pictures(name)}) == 2 * len(names)


def test_a_long_name_is_cut_to_its_room():
    cut = fitted("Александр Георгиев", 150)
    assert cut.startswith("Алекс") and cut.endswith("…") and width(cut) <= 150
    assert fitted("李", 150) == "(see text)"
