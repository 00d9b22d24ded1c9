"""A strict Bot API server on loopback, and the people who use Telegram through it.

    async with open_telegram() as telegram:  # Point the bot at telegram.url, with telegram.token.
        ada, group = telegram.user("Ada"), telegram.group()
        telegram.say(ada, group, "/play")
        await telegram.until(lambda: telegram.seen)
        telegram.press(telegram.user("Bayo"), telegram.seen[-1], "Accept")

Leaving the block fails the test if the bot made a malformed call.
"""

import asyncio
import copy
import itertools
import traceback
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from aiohttp import web

from bot.time import Time
from tests.rooms.room import SeenFile
from tests.standins.telegram_chats import BOT, Chat
from tests.standins.telegram_checks import (
    Malformed,
    Refused,
    check_fields,
    check_update,
    decode,
    width,
    with_found_entities,
)
from tests.standins.telegram_inline import InlineMode
from tests.standins.telegram_webhook import WebhookMode

ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}
KEPT_FOR = {"message": 24 * 3600, "message_reaction": 24 * 3600, "callback_query": 150, "inline_query": 30}
HUNG = 60  # Real seconds after which waiting is a failure.


@dataclass
class Call:
    method: str
    fields: dict
    at: float
    status: int = 200


@asynccontextmanager
async def open_telegram(time=None):
    telegram = TelegramServer(time or Time())
    application = web.Application(client_max_size=50 * 2**20)
    application.router.add_post("/bot{token}/{method}", telegram.serve)
    application.router.add_get("/file/bot{token}/documents/{id}", telegram.serve_file)
    runner = web.AppRunner(application, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        telegram.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        yield telegram
    finally:
        await telegram.stop_posting()
        await runner.cleanup()
        assert not telegram.malformed


class TelegramServer(WebhookMode, InlineMode):
    token = f"{BOT['id']}:stand-in_token_that_opens_nothing_00"
    username = BOT["username"]

    def __init__(self, time):
        super().__init__(time)
        self.calls = []
        self.malformed = []
        self.updates = []  # Those not yet confirmed, each with its expiry.
        self.update_ids = itertools.count(500_000)
        self._ids = itertools.count(5_000_000_001)
        self._confirmed = []
        self._allowed = ["message", "callback_query"]
        self._faults = []
        self._poll = None
        self._poll_ends_at = 0
        self._changed = asyncio.Event()

    # People

    def user(self, name, username=None):
        """The user with this name, made on first use."""
        for user in self.users.values():
            if user["first_name"] == name:
                return user
        user = {"id": next(self._ids), "is_bot": False, "first_name": name}
        self.users[user["id"]] = user | ({"username": username} if username else {})
        self.chats[user["id"]] = Chat(
            user["id"], "private", forbidden="bot can't initiate conversation with a user"
        )
        return self.users[user["id"]]

    def group(self, **settings):
        chat = Chat(-1_000_000_000_000 - next(self._ids), **settings)
        self.chats[chat.id] = chat
        return chat

    def private(self, user):
        """Closed to the bot until the user writes in it."""
        return self.chats[user["id"]]

    def open_topic(self, user, chat):
        opener = self.add_message(chat, user, forum_topic_created={"name": "Games", "icon_color": 0x6FB9F0})
        chat.topics.add(opener["message_id"])
        return opener["message_id"]

    def message(self, seen):
        """The message as it stands now, as the Bot API gives it; None if it was deleted."""
        chat_id, message_id = seen.id
        return self.chats[chat_id].messages.get(message_id)

    def say(
        self, user, chat, text, *, about=None, topic=None, mention=None, anonymous=False, file=None, **extra
    ):
        """Send text, in reply to `about`, and ending in a mention by name of the user `mention`.

        With a `file`, which is a name and its bytes, the text is that document's caption.
        """
        entities = []
        if mention:
            place = {"offset": width(text) + 1, "length": width(mention["first_name"])}
            entities.append({"type": "text_mention", "user": mention, **place})
            text += f" {mention['first_name']}"
        if anonymous:
            user, extra["sender_chat"] = ANONYMOUS_ADMIN, chat.json()
        if chat.type == "private":
            chat.forbidden = ""
        entities = with_found_entities(text, entities)
        if file:
            extra |= self.keep("document", SeenFile(*file))
            extra |= {"caption": text, "caption_entities": entities} if text else {}
        else:
            extra |= {"text": text, "entities": entities}
        message = self.add_message(chat, user, topic, about and about.id[1], **extra)
        if self._bot_hears(chat, message):
            self._queue("message", message)
        return self.view(message)

    def press(self, user, about, label=None, *, payload=None):
        """Press a button that the `Seen` message had, or send any payload, as a modified client can."""
        chat_id, message_id = about.id
        gone = {"chat": self.chats[chat_id].json(), "message_id": message_id, "date": 0}
        query = {
            "id": str(next(self._ids)),
            "from": user,
            "chat_instance": str(chat_id),
            "message": self.message(about) or gone,
            "data": about.buttons[label] if payload is None else payload,
        }
        if self.chats[chat_id].type == "inline":
            del query["message"]
            query["inline_message_id"] = chat_id
        self.unanswered[query["id"]] = self.time.now()
        self._queue("callback_query", query)

    def react(self, user, about, *emoji, before=()):
        chat = self.chats[about.id[0]]
        if chat.bot_is_admin or chat.type == "private":
            old, new = ([{"type": "emoji", "emoji": one} for one in some] for some in (before, emoji))
            change = {
                "chat": chat.json(),
                "message_id": about.id[1],
                "user": user,
                "date": int(self.time.now()),
            }
            self._queue("message_reaction", change | {"old_reaction": old, "new_reaction": new})

    def add_member(self, user, chat, member):
        """Privacy mode hides no service message."""
        self._queue("message", self.add_message(chat, user, new_chat_members=[member]))

    def migrate(self, user, old, announce=True):
        """Make a group a supergroup, which has a new id and none of the old messages."""
        new = self.group()
        old.moved_to = new.id
        if announce:
            self._queue("message", self.add_message(old, user, migrate_to_chat_id=new.id))
            self._queue("message", self.add_message(new, user, migrate_from_chat_id=old.id))
        return new

    def called(self, *methods):
        return [call for call in self.calls if call.method in methods]

    # Faults

    def fail(self, method, status, description="", *, times=1, chat=None, page=None, **parameters):
        """Refuse the next calls of a method, with the API's own error or with a proxy's `page`."""
        refusal = Refused(description, status, **parameters)
        for _ in range(times):
            self._faults.append(
                (method, chat, web.Response(status=status, text=page) if page else _error(refusal))
            )

    def garble(self):
        """Send an update that the library cannot parse."""
        self.updates.append(({"update_id": next(self.update_ids), "message": {"date": 1}}, float("inf")))
        self.end_poll()

    def redeliver(self):
        """Offer the last confirmed update again, as after a crash that came before the confirmation."""
        self.updates.insert(0, self._confirmed[-1])
        self.end_poll()

    # Waiting

    async def until(self, condition):
        async with asyncio.timeout(HUNG):
            while not condition():
                self._changed.clear()
                await self._changed.wait()

    async def idle(self):
        """Wait until the bot has taken every update, answered every press and is polling again."""
        await self.until(
            lambda: self._poll and not self._poll.done() and not self.updates and not self.unanswered
        )

    async def catch_up(self):
        """Let the bot's long poll run out now."""
        await self.idle()
        self.end_poll()
        await self.idle()

    # The wire

    async def serve(self, request):
        if request.match_info["token"] != self.token:
            return _error(Refused("Unauthorized", 401))
        form = await request.post()
        call = Call(request.match_info["method"], {}, self.time.now())
        if call.at > self._poll_ends_at:  # A long poll runs out on the injected clock too.
            self.end_poll()
        try:
            call.fields = decode(form)
            self.calls.append(call)
            check_fields(call.method, call.fields)
            response = self._fault(call)
            if response is None:
                result = getattr(self, call.method)(call.fields)
                if call.method == "getUpdates":
                    result = await result
                response = web.json_response({"ok": True, "result": result})
        except Refused as refusal:
            if isinstance(refusal, Malformed):
                self.malformed.append(f"{call.method}: {refusal.description}")
            response = _error(refusal)
        except Exception:
            self.malformed.append(traceback.format_exc())
            raise
        finally:
            self._changed.set()
        call.status = response.status
        return response

    async def serve_file(self, request):
        self.calls.append(call := Call("download", dict(request.match_info), self.time.now()))
        file = self.files.get(call.fields["id"]) if call.fields["token"] == self.token else None
        if (fault := self._fault(call)) is not None:
            return fault
        return web.Response(body=file.data) if file else _error(Refused("Not Found", 404))

    async def getUpdates(self, fields):
        if self.webhook:
            raise Refused("can't use getUpdates method while webhook is active", 409)
        self._allowed = fields.get("allowed_updates", self._allowed)
        while self.updates and self.updates[0][0]["update_id"] < fields.get("offset", 0):
            self._confirmed.append(self.updates.pop(0))
        self.drop_expired()
        if not self.updates:
            if self._poll and not self._poll.done():
                self._poll.set_exception(Refused("terminated by other getUpdates request", 409))
            self._poll = asyncio.get_running_loop().create_future()
            self._poll_ends_at = self.time.now() + fields.get("timeout", 0)
            self._changed.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._poll, fields.get("timeout", 0))
        return [update for update, _ in self.updates[: fields.get("limit", 100)]]

    def drop_expired(self):
        for entry in [entry for entry in self.updates if entry[1] < self.time.now()]:
            self.updates.remove(entry)
            self.unanswered.pop(entry[0].get("callback_query", {}).get("id"), None)

    def _fault(self, call):
        for index, (method, chat, response) in enumerate(self._faults):
            if method == call.method and (not chat or chat.id == call.fields.get("chat_id")):
                del self._faults[index]
                return response
        return None

    def _bot_hears(self, chat, message):
        """Privacy mode."""
        if (
            chat.type == "private"
            or chat.bot_is_admin
            or message.get("reply_to_message", {}).get("from") == BOT
        ):
            return True
        text = message.get("text") or message.get("caption", "")
        if not text.startswith("/"):
            return False
        addressee = text.split()[0].partition("@")[2]
        return addressee.lower() == self.username.lower() if addressee else not chat.other_bot_spoke_last

    def _queue(self, kind, content):
        if kind in self._allowed:
            update = {"update_id": next(self.update_ids), kind: copy.deepcopy(content)}
            check_update(update)
            self.updates.append((update, self.time.now() + KEPT_FOR[kind]))
            self.end_poll()

    def end_poll(self):
        self.post_updates()
        if self._poll and not self._poll.done():
            self._poll.set_result(None)


def _error(refusal):
    body = {"ok": False, "error_code": refusal.status, "description": refusal.description}
    if refusal.parameters:
        body["parameters"] = refusal.parameters
    return web.json_response(body, status=refusal.status)
