"""Every chat command that the manual shows is accepted, in one of a few ordinary chats."""

import re

import pytest

from bot import dispatch
from bot.reply import Refusal
from bot.text import plain
from tests.docs.manual import shown
from tests.rooms.room import Seen
from tests.rooms.terminal import open_room

NOT_FOR_THE_BOT = {
    *("/newbot", "/mybots", "/setinline"),  # BotFather's.
    *("/health", "/metrics"),
    *("/quit", "/save"),  # The terminal's own, in its tests.
    "/play variant:English clock:5+3",  # As Discord displays it.
    "/play@yourbot",
}
FOR_ADMINS = ("/settings", "/queue close")
EXAMPLES = [example for example in shown(r"/[a-z]+($|[ @])", "text") if example not in NOT_FOR_THE_BOT]


def game(*moves):
    turns = (f"{('Ada', 'Bola')[turn % 2]}: {move}" for turn, move in enumerate(moves))
    return ["Ada: /play @Bola international 3d first casual", "Bola: #Accept", *turns]


TOURNAMENT = ["Ada: /tournament create round-robin 3d", "Bola: /tournament join", "Chidi: /tournament join"]
CHATS = [
    [],
    game(),
    game("32-28"),
    [*game("32-28", "19-23"), "Bola: /resign", "Bola: #1"],
    ["Bola: /play @Ada english-huff first B:W19,32:B1,15", "Ada: #Accept", "Bola: 1-5"],
    ["Ada: /play computer 1 english first", "Ada: 11-15"],
    ["Bola: /invite"],
    ["Ada: /import english 1. 11-15 23-19"],
    ["Ada: /queue"],
    ["Ada: /puzzle"],
    TOURNAMENT,
    [*TOURNAMENT, "Ada: /tournament start"],
]
# What a reader would put in the place of each part of an example, given the last message.
FILLED_IN = {
    r"(?<=[#Ti.])\d+|(?<=analyse )\d+": lambda _: "1",
    r"^/move( move)?$": lambda _: "/move 32-28",
    r"correct$": lambda _: "correct #1 2-0",
    r"@name": lambda _: "@Bola",
    r"(?<=join )(CODE|code)": lambda last: "".join(re.findall(r"/join (\S+)", last.text)[:1]),
    r"(?<=puzzle )\d+-\d+": lambda last: next(iter(last.buttons), ""),
    r"(?<=import)( PATH)?$": lambda _: " game.pdn",
}


@pytest.mark.parametrize("example", EXAMPLES)
async def test_it_is_accepted(example, tmp_path, monkeypatch):
    refusals, reasons, route = [], set(), dispatch.route

    def watched(*arguments):
        try:
            return route(*arguments)
        except Refusal as refusal:
            refusals.append(plain(refusal.reply.text))
            raise

    monkeypatch.setattr(dispatch, "route", watched)
    (tmp_path / "game.pdn").write_text("1. 32-28 19-23 *")
    for number, earlier in enumerate(CHATS):
        async with open_room(tmp_path / f"{number}.db") as room:
            seen, typed = [Seen("")], example
            for line in earlier:
                seen += await room.type(*line.split(": ", 1), None)
            assert not refusals, earlier
            for pattern, fill in FILLED_IN.items():
                typed = re.sub(pattern, fill(seen[-1]), typed)
            sender = "" if typed.startswith(FOR_ADMINS) else "Ada: "  # A line with no name is an admin's.
            await room.terminal.enter(room.service, sender + typed)
            if await room.wait(0) and not refusals:
                return
            reasons |= {refusals.pop() for _ in refusals[:]}
    pytest.fail(f"Refused everywhere: {reasons}")
