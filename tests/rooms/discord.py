"""A server's channel, with the real adapter and discord.py running under simcord."""

from contextlib import AsyncExitStack, asynccontextmanager

import pytest
import simcord
from simcord.actors import _dispatch_actor_interaction
from simcord.backend.cdn import CDN_BASE
from simcord.backend.serializers import message_payload

from bot.commands import COMMANDS
from bot.platforms.discord import Discord, files
from bot.service import Service
from storage.database import open_database
from tests.databases import url_for
from tests.rooms.room import FakeTime, Room, Seen, SeenFile
from tests.standins.discord_checks import buttons_of, check_request, displayed

_LONGEST_STEP = 10  # Seconds; a longer silence would count as an outage.
_COMMAND, _COMPONENT, _BUTTON, _STRING, _ATTACHMENT = 2, 3, 2, 3, 11
_DISCORDS_OWN = {18, 21}  # The kinds of message that announce a thread, in the name of its opener.


class DiscordRoom(Room):
    def __init__(self, database_path):
        self.time = FakeTime()
        self._url = url_for(database_path)
        self._running = AsyncExitStack()
        self._members = {}
        self._sent = {}  # By id, deleted ones too.
        self._seen = []
        self._checked = 0

    async def command(self, who, name, *, about=None, **options):
        declared = {option.name: option for option in COMMANDS[name].options}
        # A slash command cannot be a reply, so a player would type it.
        if about:
            words = [
                self._member(value).mention if declared[key].person else f"{key}:{value}"
                for key, value in options.items()
            ]
            return await self.type(who, " ".join([f"/{name}", *words]), about)
        given = {
            key: self._member(value) if declared[key].person else str(value) for key, value in options.items()
        }
        self._check_choices(name, given)
        if "file" in options:
            return await self._slash_with_file(who, name, given, options["file"])
        result = await self._actor(who).slash(self.channel, name, **given)
        return await self._shown(result)

    def _check_choices(self, name, given):
        """Against what the bot registered, which is all that Discord's client lets anyone pick."""
        registrations = (
            one.json for one in self.env.http_requests if one.path.endswith("/commands") and one.json
        )
        [command] = [command for command in next(registrations) if command["name"] == name]
        for option in command["options"]:
            choices = [choice["value"] for choice in option.get("choices", ())]
            if choices and option["name"] in given:
                assert given[option["name"]] in choices, f"{option['name']} offers only {choices}"

    async def _slash_with_file(self, who, name, given, file):
        """simcord's own `slash` takes no attachment."""
        [attachment] = self.env.backend.store_attachments(self.channel.id, [file])
        options = [
            {"name": key, "type": _ATTACHMENT if key == "file" else _STRING, "value": value}
            for key, value in (given | {"file": attachment["id"]}).items()
        ]
        data = {"id": "1", "name": name, "type": 1, "options": options}
        data["resolved"] = {"attachments": {attachment["id"]: attachment}}
        return await self._shown(await self._actor(who)._dispatch_interaction(_COMMAND, self.channel, data))

    async def type(self, who, text, about):
        quoted = self._sent[about.id]
        if quoted.interaction_metadata:  # Discord hides a reply to these, unless it mentions the bot.
            text = f"{self.env.bot.user.mention} {text}"
        await self._actor(who).send(
            self._channel_of(about), text, reply_to=simcord.ResponseMessage(self.env, quoted)
        )
        return await self._shown()

    async def say(self, who, text, **extra):
        await self._actor(who).send(self.channel, f"{self.env.bot.user.mention} {text}", **extra)
        return await self._shown()

    async def press(self, who, label, about):
        # `click` refuses a button that is gone, which a lagging client can still send.
        data = {"custom_id": about.buttons[label], "component_type": _BUTTON}
        message = {"message": message_payload(self.env.backend, self._sent[about.id])}
        actor = self._actor(who).user if about.place.startswith("@") else self._actor(who)
        result = await _dispatch_actor_interaction(
            actor, _COMPONENT, self._channel_of(about), data, extra=message, source_message_id=about.id
        )
        return await self._shown(result)

    async def react(self, who, emoji, about):
        await self._actor(who).react(simcord.ResponseMessage(self.env, self._sent[about.id]), emoji)
        return await self._shown()

    async def wait(self, seconds):
        until = self.time.now() + seconds
        while self.time.now() < until:
            self.time.moment = min(until, self.time.now() + _LONGEST_STEP)
            await self._catch_up()
        return await self._shown()

    async def restart(self, down_for):
        await self._running.aclose()
        self.time.moment += down_for
        await self.env.restart_bot(await self._start())
        await self._catch_up()
        return await self._shown()

    @asynccontextmanager
    async def opened(self):
        # Not `simcord.run`, which must be left in the context that entered it, unlike a fixture.
        async with AsyncExitStack() as stack, self._running:
            stack.enter_context(pytest.MonkeyPatch.context()).setattr(files, "ADDRESSES", (f"{CDN_BASE}/",))
            self.env = simcord.Env(await self._start(), settle_timeout=30)
            await self.env.start()
            stack.push_async_callback(self.env.shutdown)
            self._watch(self.env.backend)
            self.guild = self.env.create_guild()
            self.channel = self.guild.create_text_channel("games")
            await self._catch_up()
            yield self

    async def _start(self):
        platform = self.platform = Discord("unused", self.time)
        database = await self._running.enter_async_context(open_database(self._url))
        self.service = await self._running.enter_async_context(Service(platform, database, self.time))
        self._inbox = platform.listen(self.service)
        return platform.client

    async def _catch_up(self):
        self._match_clocks()
        await self._inbox.caught_up(self.time.now())
        await self.service.delivered()

    def _match_clocks(self):
        """Snowflakes, and so requests, take their time from simcord's clock."""
        self.env.backend.advance_clock(self.time.now() - self.env.now().timestamp())

    def _channel_of(self, seen):
        if seen.place.startswith("@"):
            return self._member(seen.place[1:]).user.dm_channel
        channel = self._sent[seen.id].channel_id
        return next((thread for thread in self.channel.threads if thread.id == channel), self.channel)

    def _place(self, channel):
        dms = self.env.backend.dm_channels
        owners = (f"@{name}" for name, member in self._members.items() if dms.get(member.id) == channel)
        titles = (thread.name for thread in self.channel.threads if thread.id == channel)
        return next(owners, None) or next(titles, "")

    def _actor(self, name):
        self._match_clocks()
        return self._member(name)

    def _member(self, name):
        if name not in self._members:
            user = self.env.create_user(f"user{len(self._members)}", global_name=name)
            self._members[name] = self.guild.add_member(user)
        return self._members[name]

    def _watch(self, backend):
        """Note every message and edit in order. Ephemeral ones never reach the gateway."""

        def watched(store, edited):
            def store_and_note(*args, **kwargs):
                message = store(*args, **kwargs)
                is_said = message.content and message.type not in _DISCORDS_OWN
                if message.author_id == backend.bot_user.id and is_said:
                    # What takes the place of "thinking…" is new to the reader.
                    self._note(message, edited and message.id in self._sent)
                return message

            return store_and_note

        backend.commit_message = watched(backend.commit_message, edited=False)
        backend.edit_message = watched(backend.edit_message, edited=True)

    def _note(self, message, edited):
        names = {member.id: name for name, member in self._members.items()}
        assert not message.mention_everyone and not message.ping_role_ids
        assert all(attachment["size"] <= 10 * 2**20 for attachment in message.attachments)
        text = displayed(message.content, names.get, self.time.now())
        pings = [] if edited else [names[user] for user in message.ping_user_ids]
        self._sent[message.id] = message
        uploads = [
            SeenFile(one["filename"], self.env.backend.cdn.get(one["url"])) for one in message.attachments
        ]
        is_picture = any(upload.name.endswith(".png") for upload in uploads)
        file = next((upload for upload in uploads if upload.name != "board.png"), None)
        buttons, place = buttons_of(message.components), self._place(message.channel_id)
        self._seen.append(Seen(text, message.id, buttons, is_picture, pings, edited, file, place))

    async def _shown(self, interaction=None):
        await self.service.delivered()
        await self.env.settle()
        self.env.raise_errors()
        assert interaction is None or interaction.acknowledged, (
            "Discord would say that the interaction failed"
        )
        for request in self.env.http_requests[self._checked :]:
            check_request(request.method, request.path, request.json)
        self._checked = len(self.env.http_requests)
        seen, self._seen = self._seen, []
        return seen


def open_room(database_path):
    return DiscordRoom(database_path).opened()
