"""The terminal as a chat: each line is a message, from the side to move or from whoever it names."""

import asyncio
from pathlib import Path
from typing import override

from rich.console import Console
from rich.text import Text as Styled

from bot.platforms.base import Chore, Platform, Post
from bot.platforms.terminal import files, requests, wording
from bot.platforms.terminal.keyboard import typed_lines
from bot.platforms.terminal.screen import show
from bot.platforms.terminal.scrollback import Printed, Scrollback
from bot.reply import File, Refusal, Reply
from bot.request import Attachment, Request
from bot.service import Service
from bot.time import Time
from bot.wording import labels
from storage.values import FORMER, Chat

TICK = 1


class Terminal(Platform):
    """Each sitting is a platform of its own, so that two terminals never keep each other's time."""

    button_rows = 8

    def __init__(self, name: str, console: Console, time: Time, folder: Path = Path()) -> None:
        self.name, self.chat = name, Chat(name, "keyboard")
        self._console, self._time = console, time
        self._folder = folder  # Where files are saved, and where relative paths start.
        self._shown = Scrollback()
        self._speaker = requests.PLAYER
        self._picture: File | None = None  # The last chart or table, for /save.

    @override
    async def serve(self, service: Service) -> None:
        """Play until the input ends."""
        ticking = asyncio.create_task(self._tick(service))
        try:
            await service.caught_up(self._time.now())
            await service.delivered()
            self._say(wording.HINT, "dim")
            async for line in typed_lines():
                if line.strip().lower() in ("/quit", "/exit"):
                    break
                await self.enter(service, line)
        finally:
            ticking.cancel()

    async def enter(self, service: Service, line: str) -> None:
        line, latest = line.strip(), self._shown.newest
        if line.lower() == "/save":
            self._say(
                files.hand_over(self._picture, self._folder) if self._picture else wording.NOTHING_TO_SAVE
            )
            return
        try:
            request = requests.from_line(
                line, self._speaker, self.chat, self._time.now(), self._shown, self._folder
            )
        except Refusal as refusal:
            show(self._console, refusal.reply)
            return
        await service.handle(request)
        await service.delivered()
        if line and self._console.is_terminal and self._shown.newest is latest:
            self._say(wording.HINT, "dim")

    @override
    async def send(self, post: Post) -> str:
        printed, file = Printed(post.edits or str(post.number), post.content), post.content.file
        self._shown.add(printed)
        # A chart or table comes with an answer, unasked. Any other file is what was asked for.
        if file and file.name.endswith(".png"):
            self._picture = file
            self._say(wording.how_to_save(file), "dim")
        elif file:
            self._say(files.hand_over(file, self._folder))
        show(self._console, post.content, with_board=not post.same_picture)
        if post.awaits:
            self._shown.board = printed.id
            self._speaker = requests.PLAYER if post.awaits.platform == FORMER else post.awaits
        elif printed.buttons and printed.addressee and printed.addressee != self._speaker:
            self._say(wording.answer_as(printed.addressee), "dim")
        elif any(button.label == labels.ACCEPT for button in printed.buttons):
            self._say(wording.ACCEPT_AS_SOMEONE, "dim")
        return printed.id

    @override
    async def tidy(self, chat: Chat, chore: Chore) -> None:
        """What is printed stays."""

    @override
    async def download(self, file: Attachment, most: int) -> bytes:
        return await asyncio.to_thread(files.read, file, most)

    @override
    def answers_itself(self, request: Request, reply: Reply) -> bool:
        return False

    def _say(self, text: str, style: str = "") -> None:
        self._console.print(Styled(text, style))

    async def _tick(self, service: Service) -> None:
        while True:
            await asyncio.sleep(TICK)
            await service.caught_up(self._time.now())
