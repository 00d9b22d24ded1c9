"""The settings' names and values, and the words of /forget."""

from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot import zones
from bot.text import Bold, Code, Place, Text, Wording, lines, spans
from bot.wording import phrases
from rules.variants import VARIANTS
from storage.players import Player
from storage.preferences import PlayerPreferences, SpacePreferences
from storage.values import Chat


class Setting(NamedTuple):
    label: str
    values: dict[str, str]  # The label of each.
    note: Wording | None = None


_BOARD = Setting("Board", {"picture": "Picture", "text": "Text"}, "Text uses almost no data.")
_THEME = Setting("Theme", {"green": "Green", "wood": "Wood", "ocean": "Ocean", "contrast": "High contrast"})
_CITIES = (
    "UTC Africa/Lagos Africa/Accra Africa/Nairobi Europe/London Europe/Amsterdam Europe/Moscow Asia/Kolkata "
    "Asia/Shanghai America/Sao_Paulo America/New_York America/Los_Angeles"
)
_ZONES = {zone: zones.label(zone) for zone in _CITIES.split()}
CLOCKS = ("30s", "1m", "2m", "3+2", "5+3", "10+5", "1d", "3d", "7d", "14d", "none")
OF_A_PLAYER = {
    "board": _BOARD,
    "theme": _THEME,
    "notices": Setting(
        "Notices",
        {"private": "In private", "chat": "In the game's chat", "off": "Off"},
        "Where I tell you of turns, offers and deadlines in slow games.",
    ),
    "zone": Setting(
        "Time zone", _ZONES, t"For any other, send its city or offset: {Code('/settings UTC+3')}"
    ),
    "quiet": Setting(
        "Quiet hours",
        {"none": "None"}
        | {
            f"{start}-{end}": f"{start:02}–{end:02}"
            for start, end in ((21, 6), (22, 7), (23, 8), (0, 9), (2, 10), (9, 17))
        },
        "Notices wait until these hours end, in your time zone, unless a deadline would come first.",
    ),
    "confirm": Setting(
        "Confirm moves", {"no": "No", "yes": "Yes"}, "Whether I ask before playing your move in a slow game."
    ),
}
OF_A_CHAT = {
    "variant": Setting(
        "Variant", {variant.id: variant.name for variant in VARIANTS.values()}, "What a bare /play starts."
    ),
    "clock": Setting(
        "Clock",
        {"usual": "The variant's own"} | {clock: clock for clock in CLOCKS},
        "What a bare /play starts.",
    ),
    "board": _BOARD,
    "theme": _THEME,
    "zone": Setting(
        "Time zone",
        _ZONES,
        t"For the times of tournaments. For any other: {Code('/settings group Istanbul')}",
    ),
    "places": Setting(
        "Where to play",
        {"anywhere": "Anywhere", "here": "Here", "elsewhere": "Not here"},
        "Choose Here in each channel or topic where games may start. With none chosen, all will do.",
    ),
}
MY_SETTINGS = "My own settings"
ADMINS_ONLY = "Only an admin can change the whole group's settings."
CHOOSE_A_PLACE_FIRST = "First choose Here in a channel or topic where games may be played."
FORMER_PLAYER = "Former player"
FORGOTTEN = spans(
    "Your name, ids and settings are erased. Your opponents keep their games, against “Former player”."
)
NOT_FORGOTTEN = spans("Nothing was erased.")


def overview(chosen: PlayerPreferences | SpacePreferences, chat: Chat, now: float) -> Text:
    def shown(name: str, setting: Setting) -> Wording:
        value = getattr(chosen, name)
        if name == "zone":
            return f"{zones.label(value)}, where it is {datetime.fromtimestamp(now, ZoneInfo(value)):%H:%M}"
        return places(value, chat) if name == "places" else setting.values.get(value, str(value))

    is_mine = isinstance(chosen, PlayerPreferences)
    whose = "Your" if is_mine else "This server's" if chat.server else "This group's"
    options = OF_A_PLAYER if is_mine else OF_A_CHAT
    return lines(
        Bold(f"{whose} settings"),
        *(t"{setting.label}: {shown(name, setting)}" for name, setting in options.items()),
    )


def places(keys: str, here: Chat) -> Text:
    def link(chat: Chat) -> Place:
        other = f"topic {chat.topic}" if chat.topic else "another channel" if chat.server else "the main chat"
        return Place(chat, "here" if chat == here else other)

    listed = tuple(span for key in keys.split() for span in (", ", link(Chat.from_key(key))))
    return listed[1:] or spans("Anywhere")


def not_here(keys: str, here: Chat) -> Text:
    return (
        *spans("An admin has chosen where games start. Please use: "),
        *places(keys, here),
    )


def question(setting: Setting) -> Text:
    return lines(Bold(setting.label), setting.note)


def unknown_zone(typed: str) -> Wording:
    return (
        t"“{phrases.clipped(typed)}” is no time zone. Name a large city near you, or an offset: "
        t"{Code('/settings Lagos')}, {Code('/settings UTC+1')}"
    )


def really_forget(player: Player, open_games: int) -> Text:
    resign = f"resign your {phrases.counted(open_games, 'open game')} and " * bool(open_games)
    return spans(
        t"{phrases.name(player.person)}, shall I {resign}erase your name, ids, settings and ratings? "
        t"This cannot be undone."
    )
