from bot.jobs import Say
from bot.reply import Reply
from storage.values import Chat
from tests.rooms.terminal import open_room


async def test_a_backlog_for_many_chats_neither_delays_a_live_one_nor_is_lost(tmp_path):
    async with open_room(tmp_path / "games.db") as room:
        chats = [Chat(room.terminal.name, f"club {number}") for number in range(30)]
        await room.service.transact(lambda tx: [tx.queue(chat, Say(Reply(("news",)))) for chat in chats])
        await room.service.transact(lambda tx: tx.queue(room.terminal.chat, Say(Reply(("live",)))))
        await room.service.delivered()
        sent = [seen.text.strip() for seen in room.terminal.seen]
    assert sorted(sent) == ["live", *["news"] * 30]
    assert sent.index("live") < 20
