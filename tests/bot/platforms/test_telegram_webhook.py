"""Updates that Telegram posts."""

import asyncio
import io
import socket
from contextlib import asynccontextmanager

import aiohttp
import pytest

from bot.listening import Port
from bot.platforms.base import SetupError
from bot.platforms.telegram import Telegram, Webhook, webhook
from bot.request import Typed
from bot.time import Time
from storage.errors import DatabaseFailure
from tests.programs import free_port
from tests.rooms.room import FakeTime
from tests.rooms.telegram import serving
from tests.standins.telegram import open_telegram
from tests.standins.telegram_service import NoteTaker
from tests.standins.telegram_webhook import URL


@pytest.fixture
async def telegram(monkeypatch):
    monkeypatch.setattr(webhook, "CHECK_EVERY", 0.01)
    async with open_telegram(FakeTime()) as telegram:
        telegram.retry_after = 0.01
        yield telegram


def adapter(telegram, port):
    return Telegram(
        telegram.token, telegram.url, Time(), Webhook(URL, Port("127.0.0.1", port, "TELEGRAM_WEBHOOK"))
    )


@asynccontextmanager
async def process(telegram):
    telegram.backends.append(port := free_port())
    service = NoteTaker()
    async with serving(adapter(telegram, port), service):
        await telegram.until(lambda: service.notes)
        yield service


def type_privately(telegram, *texts):
    ada = telegram.user("Ada")
    for text in texts:
        telegram.say(ada, telegram.private(ada), text)


def typed(service):
    return [request.input.text for request in service.requests]


async def test_processes_share_the_updates_and_one_carries_on_alone(telegram):
    async with process(telegram) as first:
        async with process(telegram) as second:
            type_privately(telegram, "1", "2", "3", "4")
            await telegram.until(lambda: not telegram.updates)
        type_privately(telegram, "5", "6")
        await telegram.until(lambda: not telegram.updates)
    assert (typed(first), typed(second)) == (["1", "3", "5", "6"], ["2", "4"])


async def test_an_update_that_was_not_stored_is_refused_and_stops_the_clocks(telegram):
    async def fail(request):
        raise DatabaseFailure("disk full")

    async with process(telegram) as service:
        service.handle = fail
        type_privately(telegram, "32-28")
        await telegram.until(lambda: "cut off" in service.notes)
        service.notes.clear()
        await telegram.until(lambda: len(service.notes) > 3)
        assert set(service.notes) <= {"no proof", "cut off"}
        del service.handle
        await telegram.until(lambda: not telegram.updates and isinstance(service.notes[-1], tuple))
    assert [status for *_, status in telegram.deliveries][-2:] == [503, 200]
    assert [request.input for request in service.requests] == [Typed("32-28")]


@pytest.mark.parametrize(
    ("secret", "body", "status"),
    [
        ("", b'{"update_id": 1}', 403),
        ("wrong", b'{"update_id": 1}', 403),
        ("wröng", b'{"update_id": 1}', 403),
        (None, b"[1", 400),
        (None, b"[]", 400),
        (None, b" " * (webhook.LARGEST_UPDATE + 1), 413),
        (None, b'{"update_id": 1, "message": {"date": 1}}', 200),
    ],
    ids=["no secret", "wrong secret", "odd secret", "not JSON", "no update", "too large", "unreadable"],
)
async def test_only_a_sound_update_with_the_secret_is_taken(telegram, secret, body, status):
    async with process(telegram) as service:
        headers = {webhook.SECRET_HEADER: telegram.webhook["secret_token"] if secret is None else secret}
        address = f"http://127.0.0.1:{telegram.backends[0]}/"
        async with aiohttp.request("POST", address, data=io.BytesIO(body), headers=headers) as response:
            assert response.status == status
    assert not service.requests


async def test_a_webhook_that_was_removed_is_set_again(telegram):
    async with process(telegram) as service:
        telegram.deleteWebhook({})
        await telegram.until(lambda: telegram.webhook)
    assert "cut off" in service.notes


async def test_polling_takes_over_what_the_webhook_left(telegram):
    async with process(telegram):
        pass
    type_privately(telegram, "32-28")
    async with serving(Telegram(telegram.token, telegram.url, telegram.time), service := NoteTaker()):
        await telegram.idle()
    assert typed(service) == ["32-28"]


async def test_a_port_in_use_is_explained(telegram):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SetupError, match="Cannot listen"):
        await asyncio.wait_for(adapter(telegram, taken.getsockname()[1]).serve(NoteTaker()), 60)
    assert not telegram.webhook
