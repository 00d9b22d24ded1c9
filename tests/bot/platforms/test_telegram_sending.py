"""Posts, edits, refusals and the flood limits."""

import asyncio
from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import pytest

from bot.platforms.base import ChatMoved, Chore, NoPictures, Post, TryLater, Unreachable
from bot.platforms.telegram.flood import Budget
from bot.reply import Button, Reply
from bot.text import Block, Bold, Code, Countdown, Mention, Place, StartLink
from renderers.view import BoardView
from rules.variants import VARIANTS
from storage.values import Chat, Person
from tests.rooms.room import FakeTime
from tests.standins.telegram_checks import covered
from tests.standins.telegram_service import open_adapter

HELLO = Reply(("Hello",))
BOARD = Reply(
    ("Ada to move",), ((Button("32-28", "m"),),), BoardView(VARIANTS["nigerian"].board, 0, 0, 0, True, True)
)


def address(chat, topic=""):
    return Chat("telegram", str(chat.id), str(topic), chat.type == "private")


@pytest.fixture
async def scene():
    async with open_adapter() as (telegram, platform, _):
        group = telegram.group()

        async def send(content, chat=None, **details):
            return await platform.send(Post(chat or address(group), content, 1, **details))

        def entities():
            message = telegram.message(telegram.seen[-1])
            return [(entity["type"], covered(message["text"], entity)) for entity in message["entities"]]

        yield SimpleNamespace(telegram=telegram, platform=platform, group=group, send=send, entities=entities)


async def test_each_span_has_its_entity(scene):
    ada = Person("telegram", str(scene.telegram.user("Ada 👑")["id"]), "Ada 👑")
    bayo = Person("telegram", "", "@bayo", "bayo")
    parts = [Bold("🙂"), Code("32-28"), Block("a\nb"), Mention(ada), Mention(bayo), "/help", StartLink("g12")]
    parts.append(Countdown(1_800_000_030.5, "in 30 seconds"))
    await scene.send(Reply(tuple(span for part in parts for span in (" 🙂 ", part))))
    assert scene.entities() == [
        ("bold", "🙂"),
        ("code", "32-28"),
        ("pre", "a\nb"),
        ("text_mention", "Ada 👑"),
        ("mention", "@bayo"),
        ("bot_command", "/help"),
        ("url", "https://t.me/DraughtsTestBot?start=g12"),
        ("date_time", "in 30 seconds"),
    ]


@pytest.mark.parametrize(
    "name", ["@everyone <b>*_[x](y)", "@someuser", "👑@one,@two", "win.com", "https://t.me/x", "`&amp;\\"]
)
async def test_a_name_is_shown_as_it_is_and_neither_pings_nor_links(scene, name):
    await scene.send(Reply((name, " beat ", Bold(name))))
    assert scene.telegram.seen[-1].text == f"{name} beat {name}"
    assert {kind for kind, _ in scene.entities()} <= {"bold", "code"}


@pytest.mark.parametrize(("content", "kept"), [(HELLO, 2047), (BOARD, 511)])
async def test_overlong_text_is_cut_between_characters(scene, content, kept):
    await scene.send(replace(content, text=(Bold("🙂" * 3000), Code("lost"))))
    assert scene.telegram.seen[-1].text == "🙂" * kept + "…"


async def test_an_edit_is_one_call_and_uploads_only_a_new_picture(scene):
    board = await scene.send(HELLO)
    before = len(scene.telegram.calls)
    assert await scene.send(BOARD, edits=board) == board
    assert await scene.send(replace(BOARD, buttons=()), edits=board, same_picture=True) == board
    assert await scene.send(replace(BOARD, buttons=()), edits=board, same_picture=True) == board
    calls = [
        (call.method, call.status) for call in scene.telegram.calls[before:] if call.method != "getUpdates"
    ]
    assert calls == [("editMessageMedia", 200), ("editMessageCaption", 200), ("editMessageCaption", 400)]


async def test_what_cannot_be_edited_is_posted_afresh(scene):
    board = await scene.send(BOARD)
    assert await scene.send(HELLO, edits=board) != board
    scene.group.messages.clear()
    assert await scene.send(BOARD, edits=board, quotes=board) != board
    assert not any(seen.edited for seen in scene.telegram.seen)


async def test_a_post_goes_to_its_topic_until_that_is_deleted(scene):
    topic = scene.telegram.open_topic(scene.telegram.user("Ada"), scene.group)
    await scene.send(HELLO, address(scene.group, topic))
    assert scene.telegram.message(scene.telegram.seen[-1])["message_thread_id"] == topic
    scene.group.topics.clear()
    with pytest.raises(Unreachable, match="thread not found"):
        await scene.send(HELLO, address(scene.group, topic))


async def test_refusals_are_put_in_deliverys_terms(scene):
    telegram, ada = scene.telegram, scene.telegram.user("Ada")
    with pytest.raises(Unreachable, match="can't initiate"):
        await scene.send(HELLO, address(telegram.private(ada)))
    telegram.fail("sendMessage", 502, "Bad Gateway")
    with pytest.raises(TryLater):
        await scene.send(HELLO)
    scene.group.photos_allowed = False
    for edits in (None, await scene.send(HELLO)):
        with pytest.raises(NoPictures):
            await scene.send(BOARD, edits=edits)
    new = telegram.migrate(ada, scene.group, announce=False)
    with pytest.raises(ChatMoved) as moved:
        await scene.send(HELLO, edits="1")
    assert moved.value.to == address(new)


async def test_chores(scene):
    chat, board = address(scene.group), await scene.send(BOARD)
    await scene.platform.tidy(chat, Chore("add reaction", board, "🤝"))
    assert len(scene.group.spent) == 1
    await scene.platform.tidy(chat, Chore("remove buttons", board))
    assert scene.telegram.seen[-1].buttons == {}
    for _ in range(2):
        await scene.platform.tidy(chat, Chore("delete", board))
    assert scene.group.messages == {}


async def test_busy_topics_share_the_groups_budget_fairly_and_never_stall(scene):
    topics = [scene.telegram.open_topic(scene.telegram.user("Ada"), scene.group) for _ in range(3)]

    async def play(topic):
        for _ in range(15):
            await scene.send(HELLO, address(scene.group, topic))

    await asyncio.gather(*map(play, topics))
    calls = scene.telegram.called("sendMessage")
    gaps = [later.at - earlier.at for earlier, later in pairwise(calls)]
    assert scene.telegram.floods == 0
    assert gaps[:2] == [1, 1]
    assert max(gaps) < 3.5
    assert [call.fields["message_thread_id"] for call in calls] == topics * 15


async def test_many_chats_together_stay_under_thirty_a_second(scene):
    start = scene.telegram.time.now()
    for _ in range(70):
        await scene.send(HELLO, address(scene.telegram.group()))
    assert scene.telegram.floods == 0
    assert scene.telegram.time.now() - start < 3


async def test_retry_after_pauses_only_that_chat(scene):
    chat, other = address(scene.group), address(scene.telegram.group())
    scene.telegram.fail("sendMessage", 429, retry_after=120)
    with pytest.raises(TryLater) as refusal:
        await scene.send(HELLO)
    assert refusal.value.seconds == scene.platform.delay(chat) == 120
    assert not scene.platform.has_spare_budget(chat)
    await scene.send(HELLO, other)
    await scene.send(HELLO)
    refused, elsewhere, retried = (call.at for call in scene.telegram.called("sendMessage"))
    assert elsewhere - refused < 1
    assert retried - refused == 120


async def test_budget_is_spare_only_while_a_move_could_follow(scene):
    spare = []
    for _ in range(3):
        spare.append(scene.platform.has_spare_budget(address(scene.group)))
        await scene.send(HELLO)
    assert spare == [True, True, False]


async def test_calls_in_flight_are_capped_and_idle_chats_forgotten():
    time = FakeTime()
    budget, flying, peak = Budget(time), set(), 0

    async def call(number):
        nonlocal peak
        async with budget.spend(Chat("telegram", str(number))):
            flying.add(number)
            await time.sleep(0.1)
            peak = max(peak, len(flying))
            flying.remove(number)

    await asyncio.gather(*map(call, range(200)))
    assert 1 < peak <= 16
    time.moment += 120
    await call(0)
    assert len(budget) == 1


@pytest.mark.parametrize(
    ("chat", "links"),
    [
        (Chat("telegram", "-1001234567890", "7"), ["https://t.me/c/1234567890/7"]),
        (Chat("telegram", "-1001234567890"), ["https://t.me/c/1234567890/999999999"]),
        (Chat("telegram", "-1001234"), []),
        (Chat("discord", "12", server="3"), []),
    ],
)
async def test_a_place_is_a_link_only_in_a_supergroup(scene, chat, links):
    await scene.send(Reply((Place(chat, "the club"),)))
    message = scene.telegram.message(scene.telegram.seen[-1])
    assert (message["text"], [entity["url"] for entity in message["entities"]]) == ("the club", links)
