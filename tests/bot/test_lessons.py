from dataclasses import replace

import pytest

from bot.lessons import tips
from bot.lessons.catalogue import catalogue
from bot.lessons.page import OURS, OURS_EXPLAINED
from bot.lessons.rulebook import rulebook
from bot.text import plain
from rules.errors import RulesError
from rules.game import Ending, Side
from rules.moves import play, playable_moves
from rules.traits import HIGHEST_VALUE, KING_FIRST, MOST_PIECES_THEN_KINGS, Decline
from rules.variants import VARIANTS, like, only_kings_move
from tools.write_lessons import DOCS, GENERATED_FOLDERS, documents, picture_path

WIN = 99
each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


def book(variant):
    return {page.title: page for page in rulebook(variant)}


def words(variant, title):
    return "\n".join(map(plain, book(variant)[title].paragraphs))


def test_the_docs_are_up_to_date():
    advice = "Run `uv run python -m tools.write_lessons`."
    for path, text in documents().items():
        assert (DOCS / path).read_text(encoding="utf-8") == text, advice
    # A picture's bytes vary with the libraries, but its alt text, checked above, gives its whole position.
    found = {path.relative_to(DOCS).as_posix() for f in GENERATED_FOLDERS for path in (DOCS / f).iterdir()}
    assert found == {path for path in documents() if "/" in path} | set(map(picture_path, tips.tips()))


def test_each_variant_has_one_short_line_in_the_list():
    rows = plain(catalogue()).splitlines()
    assert sorted(row.split(":")[0] for row in rows if row[:1].islower()) == sorted(VARIANTS)
    assert max(map(len, rows)) <= 36


@each_variant
def test_each_diagram_shows_what_its_page_says(variant):
    games = {title: page.game for title, page in book(variant).items()}
    assert games["Capturing"].last[-1].taken.bit_count() >= 2
    if "Kings" in games:
        move = games["Kings"].last[-1]
        assert move.taken.bit_count() == 2 and move.path[-1] & games["Kings"].position.kings
    goes_on = len(games["Crowning"].last[-1].path) > 2
    assert goes_on != ("the move ends there" in words(variant, "Crowning"))
    assert ("Huffing" in games and games["Huffing"].position.liable != 0) == bool(variant.traits.decline)
    assert ("Re-entry" in games and games["Re-entry"].last[-1].text[0] == "@") == variant.traits.reentry
    assert ("had to play" in words(variant, "Which capture")) == any(variant.traits.priority)
    assert games["Winning"].outcome.winner is not None
    assert games["Draws"].outcome.ending in (Ending.REPETITION, Ending.MOVE_COUNT, Ending.AGREEMENT)


@each_variant
def test_our_rulings_are_explained_where_they_are_marked(variant):
    for title in book(variant):
        text = words(variant, title)
        assert (OURS in text.replace(OURS_EXPLAINED, "")) == text.endswith(OURS_EXPLAINED)


@pytest.mark.parametrize(
    ("variant_id", "title", "sentence"),
    [
        ("nigerian", "Basics", "dark corner at each player's right"),
        ("nigerian", "Huffing", "you must play some capture.†"),
        ("nigerian", "Draws", "• 25 moves with no capture or crowning.\n"),
        ("nigerian", "Draws", "• 16 moves with 3 pieces (at least 1 crowned) against a lone king.†"),
        ("international", "Draws", "• 16 moves with 3 pieces (at least 1 crowned) against a lone king.\n"),
        ("english", "Draws", "• 50 moves with no capture or forward move of a man.†"),
        ("english-huff", "Huffing", "Force the capture"),
        ("pool", "Draws", "• 40 moves with no capture, entry or move of a man.†\n• 200 moves in all.†"),
        ("losing", "Winning", "Light cannot move, so Light wins"),
        ("turkish", "Draws", "one piece against one piece"),
        ("frisian", "Kings", "at most 3 plain moves in a row"),
        ("frisian", "Draws", "offers it.\n• 7 moves with 2 kings against a lone king."),
        ("russian", "Crowning", "b6xd8xh4 and is now a king"),
        ("brazilian", "Crowning", "b6xd8xf6 and is still a man"),
        ("russian", "Draws", "• 15 moves with 3 or more kings against a lone king."),
        ("russian", "Draws", "crowning, with 6 or 7 pieces left and a king on each side."),
        ("portuguese", "Draws", "3 kings against a lone king, once they hold the long diagonal."),
        ("italian", "Capturing", "never capture a king"),
        ("spanish", "Basics", "starting on White's side"),
        (
            "czech",
            "Which capture",
            "had to play h6xf8 (a king takes 1 man), and not a3xc5xa7 (a man takes 2 men)",
        ),
        ("breakthrough", "Winning", "You make the first king."),
    ],
)
def test_what_the_rules_say(variant_id, title, sentence):
    assert sentence in words(VARIANTS[variant_id], title)


@each_variant
def test_a_new_record_of_traits_needs_no_new_page(variant):
    traits = variant.traits._replace(priority=KING_FIRST, decline=int(Decline.KINGS), first_king_wins=False)
    novel = replace(variant, id="novel", traits=traits, draws=(only_kings_move(33),))
    assert "must capture with a king" in words(novel, "Which capture")
    assert "only a king can make" in words(novel, "Huffing")
    assert "33 moves with no capture" in words(novel, "Draws")


@each_variant
@pytest.mark.parametrize(
    "changes",
    [
        {"first_king_wins": True, "decline": int(Decline.ANYONE), "priority": HIGHEST_VALUE},
        {"men_take_kings": False, "priority": MOST_PIECES_THEN_KINGS, "kings_fly": False},
    ],
    ids=["no kings to show", "no kings to take"],
)
def test_traits_that_spoil_a_diagram_get_another(variant, changes):
    novel = like(variant, "novel", "Novel", "new", **changes)
    assert book(novel)["Which capture"].game.last[-1].taken
    assert ("Huffing" in book(novel)) == bool(novel.traits.decline)


def search(traits, position, depth, alpha=-WIN, beta=WIN):
    """The mover's lead in men with best play, once the captures have run out. A king counts as three."""
    moves = playable_moves(traits, position)
    if not moves:
        return -WIN
    if depth <= 0 and not moves[0].victims:
        own, enemy = (
            pieces.bit_count() + 2 * (pieces & position.kings).bit_count()
            for pieces in (position.own, position.enemy)
        )
        return own - enemy
    for move in moves:
        alpha = max(alpha, -search(traits, play(traits, position, move), depth - 1, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def darks_lead(tip, line, depth=5):
    game = tip.after(line)
    lead = search(game.variant.traits._replace(decline=int(Decline.NOBODY)), game.position, depth)
    return lead if game.to_move is Side.BLACK else -lead


def replies(tip, line):
    game = tip.after(line)
    return [game.move(move) for move in game.moves()]


def can_crown(game):
    return any(game.move(move).position.kings for move in game.moves())


@pytest.mark.parametrize("tip", tips.TIPS, ids=lambda tip: tip.title)
def test_every_line_of_a_tip_is_played_as_written(tip):
    for line in tip.example.split("`")[1::2]:
        try:
            game = tip.after(line)
        except RulesError:
            game = tip.after(f"{tip.pictured_after} {line}")
        assert game.last[-1].text == line.split()[-1]


def test_the_edge_seeds_lose():
    assert len(replies(tips.CENTRE, "21-27")) == 2
    assert darks_lead(tips.CENTRE, "21-27") == WIN


def test_the_back_row_keeps_a_man_out():
    assert darks_lead(tips.BACK_ROW, "12-16 10-6", 2) == darks_lead(tips.BACK_ROW, "12-16 10-7", 2) == 1
    assert all(map(can_crown, replies(tips.BACK_ROW, "1-5 10-6")))


def test_the_trade_is_forced_and_wins():
    assert len(replies(tips.TRADES, "15-19")) == 1
    assert darks_lead(tips.TRADES, "15-19 24x15 11x18", 2) == WIN


def test_one_capture_wins_a_man_and_the_other_loses_three():
    assert len(replies(tips.LOOK_AHEAD, "")) == 2
    assert darks_lead(tips.LOOK_AHEAD, "15x22") == 1
    punished = tips.LOOK_AHEAD.after("14x23 27x2")
    assert punished.last[-1].taken.bit_count() == 3 and punished.position.kings


def test_the_first_king_wins_by_force():
    assert darks_lead(tips.FIRST_KING, "41-47", 8) == WIN


def test_the_sacrifice_is_the_quickest_way_to_a_king_and_pays():
    assert tips.SACRIFICE.after("36-41 37x46").last[-1].taken
    assert len(replies(tips.SACRIFICE, "28-32")) == 1
    assert all(map(can_crown, replies(tips.SACRIFICE, "28-32 37x28 36-41")))
    leads = {
        game.last[-1].text: darks_lead(tips.SACRIFICE, game.last[-1].text, 5)
        for game in replies(tips.SACRIFICE, "")
    }
    assert leads.pop("28-32") > max(0, *leads.values())
    assert darks_lead(tips.SACRIFICE, "28-32", 8) > 0


def test_the_bait_must_be_taken_and_wins_a_man():
    assert len(replies(tips.BAIT, "15-18")) == 1
    assert darks_lead(tips.BAIT, "15-18") == 1


def test_the_trap_needs_its_preparation_and_wins_three_seeds():
    assert darks_lead(tips.TRAPS, "7-11", 3) == 0
    assert darks_lead(tips.TRAPS, "10-15 32-28 17-21", 2) < 0
    assert len(replies(tips.TRAPS, "7-11 32-28 17-21")) == 1
    assert darks_lead(tips.TRAPS, "7-11 32-28 17-21", 4) >= 3
