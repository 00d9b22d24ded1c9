import re

import pytest

from bot.commands.registry import BUTTONS
from bot.lessons.rulebook import rulebook
from bot.platforms.telegram.markup import CAPTION_LENGTH, width
from bot.reply import BUTTONS_IN_ROW, PAYLOAD_BYTES, Refusal
from bot.text import plain
from rules.variants import VARIANTS
from tests.rooms.table import ADA, BOLA, ONLOOKER


async def read_through(table, page):
    """Every page from this one on, each of which must be one edit of the same message."""
    pages = [page]
    while label := next((label for label in pages[-1].buttons if label.startswith("Next")), None):
        (turned,) = await table.press(ADA, label, pages[-1])
        assert turned.edited and turned.id == page.id
        pages.append(turned)
    assert all(page.picture for page in pages)
    return pages


async def test_the_list_names_every_variant_and_what_to_do_next(table):
    news = await table.command(ADA, "variants")
    assert all(f"\n{name}: " in news.text for name in VARIANTS)
    assert re.findall(r"/(play|rules) (?:nigerian|variant:Nigerian)", news.text) == ["play", "rules"]


async def test_the_rules_are_paged_in_place(table):
    (first,) = await table.command(ADA, "rules")
    pages = await read_through(table, first)
    assert [f"Nigerian rules, {n}/8" in page.text for n, page in enumerate(pages, 1)] == [True] * 8
    assert "Our own ruling" in pages[-1].text
    assert "Winning · " in (await table.press(ADA, "Back: Winning", pages[-1])).text


async def test_a_topic_is_one_tap_away_even_after_a_restart(table):
    (first,) = await table.command(ADA, "rules", variant="pool")
    await table.restart(60)
    news = await table.press(ADA, "Re-entry", first)
    assert "entered one with @3" in news.text and not news.pings


async def test_the_rules_are_those_of_the_senders_game(table):
    await table.begin(variant="turkish")
    assert "Turkish rules" in (await table.command(BOLA, "rules")).text
    assert "Nigerian rules" in (await table.command(ONLOOKER, "rules")).text
    assert "Czech rules" in (await table.command(BOLA, "rules", variant="czech")).text
    await table.begin(variant="italian")
    assert "Italian rules" in (await table.command(BOLA, "rules")).text


async def test_the_tips_are_paged_in_place(table):
    (first,) = await table.command(ADA, "tips")
    pages = await read_through(table, first)
    assert len(pages) == 8 and "takes four seeds for one" in pages[-1].text


async def test_a_typed_name_may_be_loose_but_must_be_known(table):
    await table.begin()
    board = table.board
    assert "English rules" in (await table.type(ADA, "/rules Checkers", board)).text
    assert "American Pool rules" in (await table.type(ADA, "/rules american pool", board)).text
    news = await table.refuses("no variant called “chess”", table.type(ADA, "/rules chess", board))
    assert "frisian" in news.text


@pytest.mark.parametrize(
    "forged",
    ["rules", "rules:english", "rules:chess:0", "rules:english:7", "rules:english:-1", "tips:8", "tips:x"],
)
def test_a_forged_page_is_refused(forged):
    with pytest.raises(Refusal) as refused:
        BUTTONS[forged.partition(":")[0]](None, forged)
    assert "button" in plain(refused.value.reply.text)


def test_every_page_fits_both_platforms():
    addresses = [f"rules:{v.id}:{n}" for v in VARIANTS.values() for n in range(len(rulebook(v)))]
    for address in addresses + [f"tips:{n}" for n in range(8)]:
        reply = BUTTONS[address.partition(":")[0]](None, address)
        payloads = [button.payload for row in reply.buttons for button in row]
        assert width(plain(reply.text)) <= CAPTION_LENGTH and reply.picture, address
        assert len(reply.buttons) <= 5 and max(map(len, reply.buttons)) <= BUTTONS_IN_ROW
        assert len(set(payloads)) == len(payloads) and max(map(len, payloads)) <= PAYLOAD_BYTES
