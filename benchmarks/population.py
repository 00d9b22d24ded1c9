"""Who plays whom, where and when, in a database of many games.

Each platform has a busy chat, and in it a regular, Ada, who plays one in a hundred of all the games.
"""

from collections import defaultdict
from typing import NamedTuple

from rules.clocks import DAY
from storage.values import Chat, Person
from tests.standins.discord_world import CHANNEL, GUILD

GAMES_A_PLAYER, PLAYERS_A_CLUB = 20, 10
REGULARS_OPEN_GAMES, REGULARS_SHARE = 15, 0.01
QUICK_AMONG_FINISHED, QUICK_AMONG_OPEN = 0.6, 0.01
# Whole games for everyone would take 10 GB.
REGULARS_PLIES, USUAL_PLIES = 60, 2
VARIANT_SHARES = ("nigerian",) * 7 + ("english", "english", "international")
BUSY_CHATS = {
    "terminal": Chat("terminal/club", "keyboard"),
    "telegram": Chat("telegram", "-1", topic="1"),
    "discord": Chat("discord", str(CHANNEL), server=str(GUILD)),
}
REGULARS = {"terminal": 1, "telegram": 11, "discord": 21}
_CLUBS = ("terminal", *("telegram", "discord") * 10)


class Pairing(NamedTuple):
    id: int
    white: int
    black: int
    platform: str
    chat: str
    space: str
    variant: str
    plies: int
    quick: bool
    score: float | None  # None while it is open.
    at: float


def people(games):
    return range(1, max(10, games // GAMES_A_PLAYER // PLAYERS_A_CLUB) * PLAYERS_A_CLUB + 1)


def person(number):
    platform = _CLUBS[(number - 1) // PLAYERS_A_CLUB % len(_CLUBS)]
    name = "Ada" if number in REGULARS.values() else f"Player {number}"
    if platform == "terminal":
        return Person(platform, name.casefold(), name)
    return Person(platform, str(number), name, f"player{number}" * (platform == "telegram"))


def home(number):
    """A third of the players share the busy chat, and a third its group or server."""
    platform, club = person(number).platform, (number - 1) // PLAYERS_A_CLUB
    busy, third = BUSY_CHATS[platform], club // len(_CLUBS) % 3
    if platform == "terminal" or third == 0:
        return busy
    if platform == "discord":
        return Chat(platform, str(club), server=busy.server if third == 1 else str(club))
    return Chat(platform, busy.id, topic=str(club)) if third == 1 else Chat(platform, str(-club))


def pairings(count, now, chance):
    """Every tenth game is open."""
    everyone, members, homes = people(count), defaultdict(list), {}
    for number in everyone:
        chat = home(number)
        homes[number] = members[chat], (chat.platform, chat.key, chat.space)
        if number not in (regulars := list(REGULARS.values())):
            members[chat].append(number)
    others = [number for club in members.values() for number in club]
    for game_id in range(1, count + 1):
        if is_open := game_id % 10 == 0:
            is_regulars = game_id > count - 10 * REGULARS_OPEN_GAMES * len(regulars)
            quick = not is_regulars and chance.random() < QUICK_AMONG_OPEN
        else:
            is_regulars = chance.random() < REGULARS_SHARE * len(regulars)
            quick = chance.random() < QUICK_AMONG_FINISHED
        white = black = regulars[game_id // 10 % len(regulars)] if is_regulars else chance.choice(others)
        club, place = homes[white]
        while black == white:
            black = chance.choice(club)
        plies = REGULARS_PLIES if is_regulars else USUAL_PLIES
        score = None if is_open else chance.choice((1, 1, 0.5, 0, 0))
        at = now - chance.random() * DAY if is_open else now - DAY - (count - game_id) * 30
        yield Pairing(game_id, white, black, *place, chance.choice(VARIANT_SHARES), plies, quick, score, at)
