"""The loopback Discord's REST API: the routes that the bot uses, and faults on demand."""

import json
import re
from dataclasses import dataclass
from fnmatch import fnmatch

import discord
from aiohttp import web

from tests.standins.discord_checks import check_request
from tests.standins.discord_world import BOT, CHANNEL, ELSEWHERE, GUILD, TOKEN

MODERATOR = 10**17 + 100  # The role of admins.


class Refused(Exception):
    def __init__(self, status, code=0, retry_after=None):
        self.status, self.code, self.retry_after = status, code, retry_after


@dataclass
class Call:
    method: str
    path: str
    body: object
    upload: bytes | None
    status: int = 200


class Rest:
    def __init__(self, world, changed):
        self.calls = []
        self.violations = []
        self.logins_left = 1000
        self.logins_at_once = 1
        self._world = world
        self._changed = changed
        self._faults = []
        self._nonces = {}
        message = r"/channels/(\d+)/messages/(\d+)"
        self._routes = {
            "GET /users/@me": lambda call: world.user_payload(BOT),
            r"GET /users/(\d+)": lambda call, user: world.user_payload(int(user)),
            "POST /users/@me/channels": self._open_dm,
            "GET /oauth2/applications/@me": self._application,
            "GET /gateway/bot": self._gateway,
            f"GET /applications/{BOT}/commands": lambda call: world.commands,
            f"PUT /applications/{BOT}/commands": self._register,
            r"GET /channels/(\d+)": self._channel,
            r"POST /channels/(\d+)/threads": self._open_thread,
            r"POST /channels/(\d+)/messages": self._post,
            f"PATCH {message}": self._edit,
            f"DELETE {message}": self._delete,
            f"(?:PUT|DELETE) {message}/reactions/([^/]+)/@me": self._react,
            r"POST /interactions/\d+/([^/]+)/callback": self._callback,
            f"POST /webhooks/{BOT}/([^/]+)": self._follow_up,
            f"PATCH /webhooks/{BOT}/([^/]+)/messages/([^/]+)": self._edit_by_token,
            f"DELETE /webhooks/{BOT}/([^/]+)/messages/([^/]+)": self._delete_by_token,
            f"GET /guilds/{GUILD}": self._guild,
            rf"GET /guilds/{GUILD}/members/(\d+)": self._member,
        }

    def fail(self, route, status, code=0, retry_after=None, times=1):
        """Refuse the next calls that match a pattern such as `POST /channels/*/messages`."""
        self._faults += [(route, Refused(status, code, retry_after))] * times

    def made(self, route):
        return [call for call in self.calls if fnmatch(f"{call.method} {call.path}", route)]

    async def serve(self, request):
        call = Call(request.method, "/" + request.match_info["path"], *await _read(request))
        self.calls.append(call)
        try:
            answer = self._answer(call, request.headers.get("Authorization"))
        except Refused as refusal:
            call.status = refusal.status
            answer = {"code": refusal.code, "message": "Refused", "retry_after": refusal.retry_after}
        except Exception as error:
            self.violations.append(error)
            call.status, answer = 400, {"code": 50035, "message": "Invalid Form Body"}
        self._changed()
        if answer is None:
            return web.Response(status=204)
        # discord.py wants this exact content type, and takes a 429 without `Via` for a ban.
        headers = {"Content-Type": "application/json", "Via": "1.1 google"}
        return web.Response(status=call.status, body=json.dumps(answer).encode(), headers=headers)

    def _answer(self, call, authorization):
        line = f"{call.method} {call.path}"
        if not call.path.startswith(("/interactions/", "/webhooks/")) and authorization != f"Bot {TOKEN}":
            raise Refused(401)
        for fault in self._faults:
            if fnmatch(line, fault[0]):
                self._faults.remove(fault)
                raise fault[1]
        check_request(call.method, call.path, call.body)
        assert len(call.upload or b"") <= 10 * 2**20, "the file is too big"
        for pattern, route in self._routes.items():
            if found := re.fullmatch(pattern, line):
                return route(call, *found.groups())
        raise AssertionError(f"no such route: {line}")

    def _application(self, call):
        names = {"id": str(BOT), "name": "Draughts", "description": "", "icon": None, "verify_key": ""}
        return names | {
            "bot_public": True,
            "integration_types_config": {kind: {} for kind in self._world.installations},
            "bot_require_code_grant": False,
            "owner": self._world.user_payload(BOT),
        }

    def _gateway(self, call):
        limit = {
            "total": 1000,
            "remaining": self.logins_left,
            "reset_after": 3_600_000,
            "max_concurrency": self.logins_at_once,
        }
        return {"url": "", "shards": 1, "session_start_limit": limit}

    def _register(self, call):
        def stored(declared):  # Discord leaves out what is false or empty.
            return {key: value for key, value in declared.items() if value}

        kinds = {str(kind) for command in call.body for kind in command["integration_types"]}
        assert kinds <= set(self._world.installations), "the application does not allow that installation"
        self._world.commands = [
            stored(command | {"options": [stored(option) for option in command["options"]]})
            | {"id": str(self._world.snowflake()), "application_id": str(BOT), "version": "1", "nsfw": False}
            for command in call.body
        ]
        return self._world.commands

    def _guild(self, call):
        allowed = {GUILD: discord.Permissions.none(), MODERATOR: discord.Permissions(manage_messages=True)}
        roles = [
            {"id": str(role), "name": "role", "permissions": str(permissions.value), "colors": {}}
            for role, permissions in allowed.items()
        ]
        return {"id": str(GUILD), "name": "Club", "owner_id": "1", "roles": roles}

    def _member(self, call, user):
        is_admin = self._world.names[int(user)] in self._world.admins
        return self._world.member_payload(int(user)) | {"roles": [str(MODERATOR)] * is_admin}

    def _open_dm(self, call):
        return self._world.channel_payload(self._world.dm(self._world.names[int(call.body["recipient_id"])]))

    def _channel(self, call, channel):
        self._require(int(channel))
        return self._world.channel_payload(int(channel))

    def _open_thread(self, call, channel):
        self._require(int(channel), "create_public_threads")
        if int(channel) != CHANNEL:
            raise Refused(400, 50024)
        assert call.body["type"] == 11, "the thread would be private"
        thread = self._world.snowflake()
        self._world.threads[thread] = call.body["name"]
        return self._world.channel_payload(thread)

    def _post(self, call, channel):
        channel, nonce = int(channel), call.body.get("nonce")
        self._require(
            channel, "send_messages_in_threads" if channel in self._world.threads else "send_messages"
        )
        if call.upload:
            self._require(channel, "attach_files")
        if "message_reference" in call.body:
            self._require(channel, "read_message_history", refusal=(400, 160002))
        if not (call.body.get("enforce_nonce") and nonce in self._nonces):
            self._nonces[nonce] = self._world.create(channel, call.body, call.upload)
        return self._world.message_payload(self._nonces[nonce])

    def _edit(self, call, channel, message):
        found = self._message(channel, message)
        if call.upload:
            self._require(found.channel, "attach_files")
        return self._world.message_payload(self._world.edit(found, call.body, call.upload))

    def _delete(self, call, channel, message):
        del self._world.messages[self._message(channel, message).id]

    def _react(self, call, channel, message, emoji):
        found = self._message(channel, message)
        if call.method == "PUT":
            self._require(found.channel, "add_reactions", "read_message_history")
        found.reactions = [other for other in found.reactions if other != emoji]
        if call.method == "PUT":
            found.reactions.append(emoji)

    def _callback(self, call, token):
        interaction = self._interaction(token, lifetime=3, refusal=10062)
        if interaction.callback:
            raise Refused(400, 40060)
        kind, data = call.body["type"], call.body.get("data", {})
        if kind in (4, 5):
            interaction.message = self._world.create(
                interaction.channel, data, call.upload, by_interaction=True
            )
        elif kind == 7:
            interaction.message = self._world.edit(interaction.pressed, data, call.upload)
        interaction.callback, interaction.choices = kind, data.get("choices")
        answer = {"interaction": {"id": str(interaction.id), "type": 2}}
        if kind in (4, 7):
            answer["interaction"]["response_message_id"] = str(interaction.message.id)
            answer["resource"] = {"type": kind, "message": self._world.message_payload(interaction.message)}
        return answer

    def _follow_up(self, call, token):
        interaction = self._acknowledged(token)
        if interaction.channel in ELSEWHERE and len(interaction.follow_ups) >= 5:
            raise Refused(400, 40094)
        is_thinking = interaction.callback == 5 and interaction.message.id in self._world.messages
        assert not is_thinking or interaction.message.edits, "it would take the deferral's place and privacy"
        message = self._world.create(interaction.channel, call.body, call.upload, by_interaction=True)
        interaction.follow_ups.append(message)
        return self._world.message_payload(message)

    def _edit_by_token(self, call, token, message):
        edited = self._world.edit(self._of_token(token, message), call.body, call.upload)
        return self._world.message_payload(edited)

    def _delete_by_token(self, call, token, message):
        del self._world.messages[self._of_token(token, message).id]

    def _of_token(self, token, message):
        interaction = self._acknowledged(token)
        own = {str(sent.id): sent for sent in interaction.follow_ups}
        found = (own | {"@original": interaction.message or interaction.pressed}).get(message)
        if found is None or found.id not in self._world.messages:
            raise Refused(404, 10008)
        return found

    def _acknowledged(self, token):
        interaction = self._interaction(token, lifetime=900, refusal=10015)
        if not interaction.callback:
            raise Refused(404, 10015)
        return interaction

    def _interaction(self, token, lifetime, refusal):
        interaction = self._world.interactions[token]
        if self._world.now() - discord.utils.snowflake_time(interaction.id).timestamp() > lifetime:
            raise Refused(404, refusal)
        return interaction

    def _message(self, channel, message):
        self._require(int(channel))
        found = self._world.messages.get(int(message))
        if found is None or found.channel != int(channel) or found.ephemeral:
            raise Refused(404, 10008)
        assert found.author == BOT, "that is someone else's message"
        return found

    def _require(self, channel, *permissions, refusal=(403, 50013)):
        if channel in self._world.dms:
            return
        assert channel not in ELSEWHERE, "the bot is not there, and each 403 counts towards a ban"
        if channel not in (CHANNEL, *self._world.threads):
            raise Refused(404, 10003)
        if not self._world.permissions.view_channel:
            raise Refused(403, 50001)
        if not all(getattr(self._world.permissions, permission) for permission in permissions):
            raise Refused(*refusal)


async def _read(request):
    """The JSON body and the uploaded file, where there are any."""
    if request.content_type == "multipart/form-data":
        parts = {part.name: bytes(await part.read()) async for part in await request.multipart()}
        return json.loads(parts["payload_json"]), parts["files[0]"]
    return await request.json() if request.content_type == "application/json" else None, None
