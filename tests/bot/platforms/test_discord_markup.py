import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from bot.platforms.discord.examples import as_words
from bot.platforms.discord.markup import markdown
from bot.platforms.discord.message import for_sending
from bot.reply import Reply
from bot.text import Block, Bold, Code, Countdown, Mention, Place, StartLink
from storage.values import Chat, Person
from tests.standins.discord_checks import displayed


def shown(*text):
    return displayed(markdown(text), {7: "Ada"}.get, now=1000)


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        ("@everyone <b>*_[x](y)", r"\@everyone \<b>\*\_\[x\](y)"),
        ("<@123>", r"\<\@123>"),
        ("# x", r"\# x"),
        ("-# x", r"\-# x"),
        ("> x", r"\> x"),
        ("1. x", r"1\. x"),
        ("1.", r"1\."),
        ("https://example.com", r"https\://example\.com"),
        ("discord.gg/x", r"discord\.gg/x"),
        (":fire:", r"\:fire\:"),
        ("||x|| ~~y~~ `z`\\", r"\|\|x\|\| \~\~y\~\~ \`z\`" + "\\\\"),
    ],
)
def test_markup_in_a_name_is_escaped(name, sent):
    assert markdown((name,)) == sent


def test_ordinary_text_is_sent_as_it_is():
    text = "Last move: 32-28 (5+3). Your turn, Adé!"
    assert markdown((text,)) == text


@seed(1)
@given(st.text("ab1 \n\\*_~|`[]()<>@#:.-/", min_size=1))
def test_any_name_is_shown_as_it_is(name):
    assert shown(name, " and ", Bold(name)) == f"{name} and {name}"


def test_code_cannot_be_broken_out_of():
    assert shown(Code("a`*b*"), Block("```\n# c")) == "aˋ*b*ˋˋˋ\n# c"


def test_a_countdown_is_a_relative_timestamp():
    assert markdown((Countdown(1030.6, "in 30 seconds"),)) == "<t:1030:R>"


def test_a_start_link_is_the_command_to_type():
    assert shown(StartLink("k3_x")).startswith("/start code:k3_x")


def test_only_a_mention_may_ping():
    text = (Mention(Person("discord", "7", "Ada")), Code("<@8>"), Mention(Person("discord", "", "@here")))
    assert for_sending(Reply(text))["allowed_mentions"].to_dict() == {"parse": [], "users": [7]}
    assert shown(*text) == "Ada<@8>@here"


def test_text_beyond_the_limit_is_cut_rather_than_refused():
    assert for_sending(Reply(("x" * 3000,)))["content"] == "x" * 1999 + "…"


def test_a_place_is_a_link_only_in_a_server():
    assert markdown((Place(Chat("discord", "12", server="3"), "Round 1"),)) == "<#12>"
    for chat in (Chat("discord", "7", private=True), Chat("telegram", "-5")):
        assert markdown((Place(chat, "*here*"),)) == r"\*here\*"


@pytest.mark.parametrize(
    ("typed", "slash"),
    [
        ("/play english 5+3 first", "/play variant:English clock:5+3 side:Move first"),
        ("/play computer 3", "/play computer:Level 3"),
        ("/play computer", "/play computer"),
        ("/board", "/board"),
        ("/move 32-28 #3", "/move move:32-28 game:3"),
        ("/import russian 1. c3-d4", "/import variant:Russian text:1. c3-d4"),
        ("/analyse english B:W18,27:B1,15", "/analyse fen:B:W18,27:B1,15 variant:English"),
        ("/analyse i7", "/analyse game:i7"),
        ("/pdn all", "/pdn game:all"),
        ("/nonsense 1", "/nonsense 1"),
        ("W:W31:B1", "W:W31:B1"),
    ],
)
def test_an_example_is_shown_as_a_slash_command_that_can_be_pasted_back(typed, slash):
    assert shown(Code(typed)) == slash
    name, _, words = slash.partition(" ")
    pasted, meant = (text.replace("#", "").split() for text in (as_words(name[1:], words), typed))
    assert sorted([name, *pasted]) == sorted(meant)


@pytest.mark.parametrize(
    ("words", "ending"),
    [
        ("create swiss 5+3", "clock:5+3"),
        ("extend 10m #12", "game:12 time:10m"),
        ("withdraw Ada", "player:Ada"),
    ],
)
def test_an_examples_free_words_go_to_the_option_that_serves_its_action(words, ending):
    assert shown(Code(f"/tournament {words}")).endswith(ending)
