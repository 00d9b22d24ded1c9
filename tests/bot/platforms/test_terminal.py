"""Where the terminal is unlike the other platforms."""

import io
import re

import pytest
from rich.console import Console
from rich.text import Text

from bot.platforms.base import Post
from bot.platforms.terminal.screen import show
from bot.reply import File, Reply
from tests.renderers.views import view
from tests.rooms.terminal import open_room


async def test_an_open_challenge_says_how_to_accept_as_someone_else(tmp_path):
    async with open_room(tmp_path / "games.db") as room:
        await room.command("Bola", "play")
        [example] = re.findall("“(.*)”", room.terminal.output.getvalue())
        await room.terminal.enter(room.service, example)
        assert "to move" in (await room.wait(0))[-1].text


async def test_a_chart_is_saved_only_when_asked(tmp_path):
    async with open_room(tmp_path / "games.db") as room:
        await room.terminal.enter(room.service, "/save")
        assert "no picture to save" in room.terminal.output.getvalue()
        await room.terminal.send(
            Post(room.terminal.chat, Reply(("Ada",), file=File("rating.png", b"PNG")), 1)
        )
        assert not (tmp_path / "rating.png").exists()
        await room.terminal.enter(room.service, "/save")
        assert (tmp_path / "rating.png").read_bytes() == b"PNG"


async def test_nobody_goes_on_as_a_player_who_was_forgotten(tmp_path):
    async with open_room(tmp_path / "games.db") as room:
        for line in ("Ada: /play @Bola first", "Bola: #Accept", "/forget", "#1", "/play"):
            await room.terminal.enter(room.service, line)
        challenge = (await room.wait(0))[-1]
        assert "Player" in challenge.text and "Former" not in challenge.text


@pytest.mark.parametrize("variant", ["nigerian", "english"])
async def test_a_board_with_its_caption_and_buttons_fits_80_by_24(tmp_path, variant):
    async with open_room(tmp_path / "games.db") as room:
        for line in (f"Ada: /play @Bola first {variant}", "Bola: #Accept", "#1"):
            await room.terminal.enter(room.service, line)
    console = Console(file=io.StringIO(), width=80, height=24, color_system="256")
    show(console, room.terminal._shown.newest.content)
    lines = Text.from_ansi(console.file.getvalue()).plain.strip("\n").splitlines()
    assert len(lines) < 24
    assert all(words in "\n".join(lines) for words in ("game #1", "Last move", "Bola to move", "Resign"))


def test_a_narrow_window_crops_the_board_and_keeps_its_rows():
    console = Console(file=io.StringIO(), width=40, height=50, color_system="256")
    show(console, Reply(("Caption",), picture=view(white="46")))
    lines = Text.from_ansi(console.file.getvalue()).plain.splitlines()
    assert [len(line) for line in lines] == [0, *[40] * 20, len("Caption")]
