"""Private chats beside the Telegram room's group."""

from tests.rooms.table import ADA, BOLA, ONLOOKER, News


async def whisper(table, who, text):
    telegram = table.room.telegram
    telegram.say(telegram.user(who), telegram.private(telegram.user(who)), text)
    return await table.settle()


def in_private(table, who, news):
    return News(seen for seen in news if seen.id and seen.id[0] == table.room.telegram.user(who)["id"])


async def choose(table, who, setting, value):
    menu = (await whisper(table, who, "/settings"))[-1]
    return await table.press(who, value, (await table.press(who, setting, menu))[-1])


async def slow_games(table, count):
    """Games that wait for Ada, who has a private chat. The first has the nearest deadline."""
    await whisper(table, ADA, "/start")
    for days in range(3, 3 + count):
        await table.begin(clock=f"{days}d")


async def tournament_game(table):
    """A slow one between Ada and Bola, in the private chats of those who have one."""
    news = await table.command(ONLOOKER, "tournament", action="create", format="round-robin", clock="1d")
    for who, label in ((ADA, "Join"), (BOLA, "Join"), (ONLOOKER, "Start")):
        await table.press(who, label, news.with_button(label))


def age_notices(table):
    """As if the minutes that a notice waits had passed."""
    table.rows("UPDATE notices SET due_at = due_at - 600")
