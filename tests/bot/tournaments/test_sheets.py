"""Tables at every size, with names of every sort."""

import csv
import io
from dataclasses import replace

import pytest
from PIL import Image

from bot.platforms.discord.markup import markdown
from bot.text import plain
from bot.tournaments.sheets import Page, table_page
from bot.tournaments.spreadsheet import table_csv
from bot.tournaments.state import State
from bot.wording import standings as wording
from renderers.crosstable import drawable
from rules.clocks import read_time_control
from rules.tournaments.event import Format, Pairing, Score
from rules.tournaments.standings import standings
from rules.variants import VARIANTS
from storage.players import Player
from storage.tournaments import Entrant, Stage, Tournament
from storage.values import Chat, Person
from tests.rules.tournaments.playing import by_lot, new_event, played_out

THREAD = Chat("discord", "9" * 19, server="1")


def state_of(format, names, steps=3):
    event = played_out(new_event(format, len(names)), by_lot(1), steps)
    field = {
        seed: Entrant(Player(seed, Person("x", str(seed), name)), seed) for seed, name in enumerate(names, 1)
    }
    terms = format, VARIANTS["nigerian"], read_time_control("5+3")
    return State(
        Tournament(Chat("x", "1"), 1, 0, *terms, rounds=event.rounds, id=1, stage=Stage.RUNNING), field, event
    )


def test_a_name_that_looks_like_a_formula_stays_text():
    names = ["=1+1", "+x", "-x", "@x", "\t=x", 'Иван, "Грозный"']
    rows = csv.DictReader(io.StringIO(table_csv(state_of(Format.SWISS, names)).decode("utf-8-sig")))
    assert {row["Name"] for row in rows} == {"'=1+1", "'+x", "'-x", "'@x", "'=x", 'Иван, "Грозный"'}


@pytest.mark.parametrize("format", Format)
def test_a_name_that_the_picture_cannot_spell_is_in_its_caption(format):
    assert [drawable(name) for name in ("Ọláolúwa 🔥", "Иван", "李 Lee")] == ["Ọláolúwa", "Иван", ""]
    state = state_of(format, ["Ada", "Ọláolúwa 🔥", "Иван", "محمد"])
    caption = plain(table_page(state, Page(), "green").text)
    assert "Ada" not in caption and "Иван" not in caption
    assert all(f". {name}" in caption for name in ("Ọláolúwa 🔥", "محمد"))
    assert "Иван" in plain(table_page(state, Page(as_text=True), "green").text)


def test_the_text_form_of_a_cross_table():
    page = table_page(state_of(Format.ROUND_ROBIN, ["Ada", "Bola", "Chidi"], 2), Page(as_text=True), "green")
    assert plain(page.text).splitlines()[1:] == [
        "  1 2 3 Pts",
        "1 x 2 2   4 Bola",
        "2 0 x .   0 Ada",
        "3 0 . x   0 Chidi",
        "Rows that share a place: 2–3.",
    ]


def test_a_swiss_table_says_who_won_against_whom_and_who_has_left():
    state = state_of(Format.SWISS, ["Ada", "Bola", "Chidi", "Dayo"], 0)
    games = Pairing(1, 1, 3, score=Score.DRAW), Pairing(1, 2, 4, score=Score.FIRST_BY_FORFEIT)
    state.field[4].withdrawn = True
    page = table_page(replace(state, event=replace(state.event, pairings=games)), Page(as_text=True), "green")
    assert plain(page.text).splitlines()[2:6] == [
        "1 W4*   2 Bola",
        "2  D3   1 Ada",
        "3  D2   1 Chidi",
        "4 L1*   0 (left) Dayo",
    ]


def test_a_knockouts_csv_says_how_far_each_player_got():
    state = state_of(Format.KNOCKOUT, ["Ada", "Bola", "Chidi"], 0)
    games = Pairing(1, 2, 3, score=Score.SECOND), Pairing(2, 1, 3, score=Score.SECOND)
    table = table_csv(replace(state, event=replace(state.event, pairings=games)))
    assert table.decode("utf-8-sig").splitlines() == [
        "Place,Name,Seed,Result,Withdrawn,Semi-finals,Final",
        "1,Chidi,3,Winner,,2-0 v Bola,2-0 v Ada",
        "2,Ada,1,Out: Final,,bye,0-2 v Chidi",
        "3,Bola,2,Out: Semi-finals,,0-2 v Chidi,",
    ]


def test_a_long_name_that_the_picture_cannot_spell_is_whole_in_the_caption():
    name = "محمد عبد الرحمن بن عبد العزيز الخالدي"
    assert name in plain(table_page(state_of(Format.SWISS, ["Ada", name]), Page(), "green").text)


@pytest.mark.parametrize("format", [Format.ROUND_ROBIN, Format.SWISS, Format.KNOCKOUT])
def test_the_largest_field_with_the_longest_names_fits_every_limit(format):
    state = state_of(format, [f"{number:03}{'Ж' * 60}" for number in range(256)], steps=7)
    picture = table_page(state, Page(rows=15, columns=99), "wood")
    assert max(Image.open(io.BytesIO(picture.file.data)).size) <= 1280 and len(plain(picture.text)) <= 1024
    pages = [table_page(state, Page(True, rows), "green").text for rows in range(17)]
    assert all(any(f"{number:03}Ж" in plain(page) for page in pages) for number in range(256))
    games = [game._replace(game_id=10**6) for game in state.event.pairings[:128]]
    messages = [
        wording.standings(state, standings(state.event), games, {10**6: THREAD}),
        wording.byes(
            state.tournament, 1, [one.player.person for one in state.field.values()][: wording.MOST_NAMES]
        ),
        wording.invitation(replace(state, tournament=replace(state.tournament, stage=Stage.OPEN)), 0),
    ]
    assert max(len(markdown(text)) for text in (*pages, *messages)) <= 2000
