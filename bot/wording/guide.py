"""The welcome and the help page."""

from bot.text import Bold, Code, Text, lines
from bot.wording import phrases
from rules.variants import Variant
from storage.values import Person

TOPICS = {
    "playing": "Playing",
    "slow": "Slow games",
    "club": "Club",
    "study": "Study",
    "settings": "Settings",
}
_SAVING_DATA = t"Short of data? {Code('/board text')} plays without pictures."


def welcome(person: Person) -> Text:
    return lines(
        t"Hello, {phrases.name(person)}! I referee Nigerian draughts, English and many other /variants.",
        "In a group, send /play and anyone there can accept.",
        "In private, /play gives you an invitation to pass to a friend.",
        t"On your own, try {Code('/play computer')}.",
        "Then tap a move under the board. /help has the rest.",
        _SAVING_DATA,
    )


def help_page(usual: Variant) -> Text:
    return lines(
        Bold("Draughts"),
        t"/play starts {usual.name} draughts. Or choose: {Code('/play english 5+3 first')}",
        t"On your own: {Code('/play computer 3')}, from level 1 to 8.",
        "Clocks: 30s or 2m a turn, 5+3, 1d to 14d a move, none.",
        t"To move, tap a button or reply to the board with {Code(phrases.opening(usual, 1)[0])}.",
        "In a game: /move /huff /force /draw /resign /abort",
        _SAVING_DATA,
        "",
        "/rules – learn any of the /variants",
        "/games – your games, your turns first",
        "/queue – winner stays on",
        "/tournament – run one, or join",
    )


def topic_page(topic: str, commands: list[tuple[str, str]]) -> Text:
    return lines(Bold(TOPICS[topic]), *(f"/{name} – {text}" for name, text in commands))
