"""/settings, for a player and for a server or group, and /forget."""

import re
from dataclasses import replace

from bot import zones
from bot.commands.context import Context
from bot.commands.registry import Option, button, command
from bot.keyboards import arrange, payload
from bot.reply import Button, Refusal, Reply
from bot.request import Command
from bot.wording import labels, refusals, settings
from storage import players, preferences

MINE, OURS = "mine", "ours"
_FOR_ALL = re.compile(r"^(?:group|server)\s+", re.IGNORECASE)


def _suggest_zones(_: Context, __: Command, typed: str) -> list[tuple[str, str]]:
    if _FOR_ALL.match(typed):
        return []
    return [(zones.label(zone), zones.label(zone)) for zone in zones.matching(typed)]


@command(
    "settings",
    "Boards, notices and quiet hours; for admins, the whole group's defaults",
    Option("zone", "Your time zone, such as Lagos or UTC+1", suggest=_suggest_zones),
    for_admins=True,
    needs_player=False,
)
def show_settings(context: Context, command: Command) -> Reply:
    if command.words:
        named, for_all = _FOR_ALL.subn("", command.words.strip())
        if (zone := zones.find(named)) is None:
            raise Refusal(settings.unknown_zone(named))
        return replace(_choose(context, OURS if for_all else MINE, "zone", zone), replaces=False)
    for_chat = context.request.admin and not context.request.chat.private
    return replace(menu(context, OURS if for_chat else MINE, ""), replaces=False)


@button("menu", for_admins=True)
def menu(context: Context, scope: str, name: str) -> Reply:
    """All the settings, or the values of one."""
    options = _options(context, scope)
    if name in options:
        choices = [
            Button(label, payload("set", scope, name, value)) for value, label in options[name].values.items()
        ]
        keyboard = arrange(choices, [Button(labels.BACK, payload("menu", scope, ""))])
        return Reply(settings.question(options[name]), keyboard, private=True, replaces=True)
    chosen = context.player.preferences if scope == MINE else context.space
    buttons = [Button(option.label, payload("menu", scope, name)) for name, option in options.items()]
    other = [Button(settings.MY_SETTINGS, payload("menu", MINE, ""))] * (scope == OURS)
    text = settings.overview(chosen, context.request.chat, context.tx.now)
    return Reply(text, arrange(buttons, other), private=True, replaces=True)


@button("set", for_admins=True)
def tap_value(context: Context, scope: str, name: str, value: str) -> Reply:
    options = _options(context, scope)
    if name not in options or value not in options[name].values:
        raise Refusal(refusals.UNKNOWN_BUTTON)
    return _choose(context, scope, name, value)


def _choose(context: Context, scope: str, name: str, value: str) -> Reply:
    db, chat = context.tx.db, context.request.chat
    _options(context, scope)  # Refuses whoever may not change them.
    if scope == MINE:
        player = context.player
        context.player = players.save(
            db, replace(player, preferences=replace(player.preferences, **{name: value}))
        )
    else:
        if name == "places":
            places = set(context.space.places.split())
            if value == "elsewhere" and not places - {chat.key}:
                raise Refusal(settings.CHOOSE_A_PLACE_FIRST)
            value = " ".join(
                sorted({"anywhere": set(), "here": places | {chat.key}}.get(value, places - {chat.key}))
            )
        context.space = replace(context.space, **{name: value})
        preferences.set_for_space(db, chat.space, context.space)
    return menu(context, scope, "")


def _options(context: Context, scope: str) -> dict[str, settings.Setting]:
    if scope == MINE:
        context.require_privacy("settings")
        return settings.OF_A_PLAYER
    if not context.request.admin or context.request.chat.private:
        raise Refusal(settings.ADMINS_ONLY)
    return settings.OF_A_CHAT
