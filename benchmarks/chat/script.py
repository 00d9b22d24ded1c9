"""What a scene is written with. Each step is timed, and its answer checked."""

import re
from collections import defaultdict
from functools import partial
from unittest.mock import patch

from bot import dispatch
from bot.reply import Refusal


class Script:
    def __init__(self, club):
        self.club, self.times, self.commands = club, defaultdict(list), set()
        self.setting = ""  # Added to the names of the steps.
        self.board = self.game = None

    async def send(self, who, name, expect, note="", **options):
        self.commands.add(name)
        action = partial(self.club.command, who, name, **options)
        return await self._step(f"/{name} {note}".strip(), expect, action)

    async def press(self, who, news, label, expect, name=None):
        """`label` is a pattern, which is looked for on the newest message first."""
        buttons = ((seen, one) for seen in reversed(news) for one in seen.buttons)
        found = next(((seen, one) for seen, one in buttons if re.fullmatch(label, one)), None)
        assert found, f"No button {label} in {[list(seen.buttons) for seen in news]}"
        return await self._step(
            name or f"The button {label}", expect, partial(self.club.press, who, found[1], found[0])
        )

    async def type(self, who, move):
        await self._step("A typed move", move, partial(self.club.type, who, move, self.board))

    async def react(self, who, about, emoji, expect):
        await self._step("A reaction", expect, partial(self.club.react, who, emoji, about))

    async def tap(self, who, move, name="A move"):
        if move not in self.board.buttons:
            await self.press(who, [self.board], move.partition("-")[0], "game #", "Choosing a piece")
        await self.press(who, [self.board], move, move, name)

    async def begin(self, host="Ada", guest="Bola", **terms):
        terms = {"variant": "international", "clock": "60m", "side": "first"} | terms
        challenge = await self.send(host, "play", "challenge", **terms)
        await self.press(guest, challenge, "Accept", "to move")

    async def resign(self, who):
        question = await self.send(who, "resign", "would win", game=self.game)
        return await self.press(who, question, "Yes, resign", "resigned")

    async def _step(self, name, expect, action):
        refusals, route = [], dispatch.route

        def watched(tx, request):
            try:
                return route(tx, request)
            except Refusal as refusal:
                refusals.append(refusal)
                raise

        with patch.object(dispatch, "route", watched):
            news, seconds = await self.club.timed(action)
        # Discord's text keeps its markup.
        text = re.sub(r"[\\*`]", "", news.text) + " ".join(seen.file.name for seen in news if seen.file)
        assert not refusals and re.search(expect, text), f"{name}{self.setting} was answered: {text}"
        self.times[name + self.setting].append(seconds)
        for seen in news:
            if seen.buttons and (number := re.search(r"· game \\?#(\d+)", seen.text)):
                self.board, self.game = seen, number[1]
        return news
