"""The least that a move can cost: a commit, a picture, an acknowledgement and an upload, each timed bare.

This is a program, with none of the bot in it but the picture. It writes a line of seconds for each tap.
"""

import asyncio
import os
import random
import sqlite3
import sys
from io import BytesIO
from time import perf_counter

import discord
import telegram

from bot.views import view_of
from renderers.picture import picture
from rules.fen import read_fen
from rules.game import Game
from rules.variants import INTERNATIONAL
from tests.standins.discord_launcher import point_at

CAPTION = (
    "International · game #1\n⚪ A (White) · 20 men\n⚫ B (Black) · 20 men\nLast move: A 32-28\n▶ B to move"
)


class Floor:
    def __init__(self):
        self._db = sqlite3.connect("floor.db", autocommit=True)
        self._db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE moves (text)")
        self._chance, self._games = random.Random(1), {}
        self._log = open("floor.log", "w", buffering=1)  # noqa: SIM115, PTH123

    def begin(self, place, fen):
        self._games[place] = Game(INTERNATIONAL, read_fen(INTERNATIONAL, fen) if fen else INTERNATIONAL.start)

    async def move(self, platform, place, send):
        """The game is played on untimed, so that its pictures and buttons are those of real play."""
        game = self._games[place]
        if not (game := game.move(self._chance.choice(game.moves()))).outcome:
            self._games[place] = game
        labels, view = [f"1-{number}" for number in range(min(len(game.moves()) + 2, 25))], view_of(game)
        times = [perf_counter()]
        self._db.execute("INSERT INTO moves VALUES (?)", [game.last[-1].text])
        times.append(perf_counter())
        drawn = picture(view)
        times.append(perf_counter())
        await send(f"{CAPTION} {times[0]}", drawn, labels)
        times.append(perf_counter())
        print(platform, *(end - start for start, end in zip(times, times[1:], strict=False)), file=self._log)  # noqa: RUF007


async def on_discord(floor):
    client = discord.Client(intents=discord.Intents.none())

    def buttons(labels):
        view = discord.ui.View(timeout=None)
        for label in labels:
            view.add_item(discord.ui.Button(label=label, custom_id=label))
        view.stop()
        return view

    async def on_interaction(tap):
        async def send(text, drawn, labels):
            board = discord.File(BytesIO(drawn), "board.png", description="A board")
            await tap.response.edit_message(content=text, attachments=[board], view=buttons(labels))

        if tap.message:
            await floor.move("Discord", tap.channel_id, send)
        else:
            floor.begin(tap.channel_id, tap.data["custom_id"])
            await tap.response.send_message(CAPTION, view=buttons(["1-0"]))

    client.on_interaction = on_interaction
    await client.start(os.environ["DISCORD_TOKEN"])


async def on_telegram(floor):
    def buttons(labels):
        keys = [telegram.InlineKeyboardButton(label, callback_data=label) for label in labels]
        return telegram.InlineKeyboardMarkup([keys[at : at + 5] for at in range(0, len(keys), 5)])

    async with telegram.Bot(os.environ["TELEGRAM_TOKEN"], f"{os.environ['TELEGRAM_API_URL']}/bot") as bot:
        offset = None
        while True:
            for update in await bot.get_updates(offset, timeout=3):
                offset, chat, tap = update.update_id + 1, update.effective_chat, update.callback_query

                async def send(text, drawn, labels, tap=tap):
                    await tap.answer()
                    await tap.edit_message_media(telegram.InputMediaPhoto(drawn, text), buttons(labels))

                if tap:
                    await floor.move("Telegram", chat.id, send)
                else:
                    floor.begin(chat.id, update.message.text.removeprefix("/play").strip())
                    await chat.send_message(CAPTION, reply_markup=buttons(["1-0"]))


async def main():
    floor = Floor()
    await asyncio.gather(on_discord(floor), on_telegram(floor))


if __name__ == "__main__":
    point_at(sys.argv[1])
    asyncio.run(main())
