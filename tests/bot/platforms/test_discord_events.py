"""Commands, taps, text and reactions, as Discord sends them."""

import pytest

from rules.variants import VARIANTS
from storage.errors import DatabaseFailure
from tests.databases import rows_at
from tests.standins.discord import BOT, CHANNEL, THREAD
from tests.standins.discord_bot import connected_bot

HUFFABLE = {"variant": "english-huff", "fen": "B:W18,32:B1,14"}


@pytest.fixture
async def bot(tmp_path):
    async with connected_bot(tmp_path) as bot:
        yield bot


@pytest.fixture
def server(bot):
    return bot.server


async def position(server, channel=CHANNEL):
    return (await server.command("Ada", "fen", channel)).text


async def test_every_variant_is_a_choice(bot, server):
    [play] = [command for command in server.world.commands if command["name"] == "play"]
    [variant] = [option for option in play["options"] if option["name"] == "variant"]
    assert [choice["value"] for choice in variant["choices"]] == list(VARIANTS)
    assert (play["contexts"], play["integration_types"]) == ([0, 1, 2], [0, 1])

    board = await bot.begin(variant="english", clock="5+3")
    assert "English" in board.text and "11-15" in board.buttons


async def test_autocomplete_offers_the_movers_moves_in_the_game_named(bot, server):
    await bot.begin(variant="english")
    await bot.begin(variant="nigerian")
    assert list((await server.suggest("Ada", "move", "game")).values()) == ["1", "2"]
    assert list(await server.suggest("Ada", "move", "move", "11", game="1")) == ["11-15", "11-16"]
    assert await server.suggest("Bola", "move", "move", game="1") == {}


async def test_a_slash_move_is_answered_by_the_board_in_one_request(bot, server):
    await bot.begin(variant="english")
    posts = server.rest.made("POST /channels/*")
    board = await server.command("Ada", "move", move="11-15")
    await bot.quiet()
    assert board is server.world.board() and not board.ephemeral and "11-15" in board.text
    assert server.rest.made("POST /channels/*") == posts


async def test_a_bare_reply_to_the_first_board_is_a_move(bot, server):
    await server.say("Ada", "11-15", reply_to=await bot.begin(variant="english"))
    await server.until(lambda: "Ada 11-15" in server.world.board().text)


async def test_the_picture_is_a_png_with_alt_text_that_follows_the_game(bot):
    board = await bot.begin()
    picture, alt_text = board.picture, board.alt_text
    await bot.tap_any("Ada", board)
    assert board.picture.startswith(b"\x89PNG") and board.picture != picture
    assert "to move" in alt_text and board.alt_text != alt_text


async def test_choosing_a_piece_uploads_nothing(bot, server):
    board = await bot.begin(**HUFFABLE)
    await bot.tap_any("Ada", board)
    assert "Back" in board.buttons and board.picture
    assert server.rest.calls[-1].upload is None


async def test_a_refusal_is_ephemeral(bot, server):
    board = await bot.begin()
    refusal = (await server.press("Chidi", board, next(iter(board.buttons)))).message
    assert refusal.ephemeral and "not playing" in refusal.text
    assert (await server.command("Ada", "move", move="1-50")).ephemeral


async def test_a_resignation_is_confirmed_in_private_and_shown_to_all(bot, server):
    await bot.begin()
    question = await server.command("Ada", "resign")
    await server.press("Ada", question, next(iter(question.buttons)))
    await bot.quiet()
    assert question.ephemeral and "resigned" in question.text and not question.buttons
    assert "Rematch" in server.world.board().buttons and not server.world.board().ephemeral


@pytest.mark.parametrize("payload", ["nonsense", "move:1:1:0.0.0", "move:x", "accept:99", "move:" + "9" * 90])
async def test_a_forged_custom_id_changes_nothing(bot, server, payload):
    board = await bot.begin()
    before = await position(server)
    assert (await server.press("Ada", board, payload=payload)).message.ephemeral
    assert await position(server) == before


async def test_simultaneous_taps_make_one_move_and_each_is_answered(bot, server):
    board = await bot.begin()
    taps = [await server.press("Ada", board, label, wait=False) for label in list(board.buttons)[:3]]
    assert [(await server.answered(tap)).callback for tap in taps] == [7, 4, 4]


async def test_a_thread_is_a_chat_of_its_own(bot, server):
    board = await bot.begin(THREAD)
    assert board.channel == THREAD and not server.world.shown(CHANNEL)
    assert "no game" in await position(server, CHANNEL)


async def test_a_game_between_two_dms(bot, server):
    ada, bola = server.world.dm("Ada"), server.world.dm("Bola")
    challenge = await server.command("Ada", "play", ada, variant="english", side="first")
    pasted = next(line for line in challenge.content.split("`") if line.startswith("/start code:"))
    await server.say("Bola", pasted, bola)
    await bot.quiet()
    await server.press("Bola", server.world.shown(bola)[-1], "Accept")
    await bot.quiet()

    await server.say("Ada", "11-15", ada)
    await bot.quiet()
    assert "11-15" in server.world.board(bola).text

    await server.command("Ada", "draw", ada)
    await bot.quiet()
    await server.react("Bola", server.world.shown(bola)[-1], "🤝")
    await server.until(lambda: "Rematch" in server.world.board(ada).buttons)


async def test_text_counts_only_when_it_is_for_the_bot(bot, server):
    await bot.begin(variant="english")
    await server.say("Ada", "9-13")
    await server.say("Ada", f"<@{BOT}> 10-15 minutes")
    await server.say("Ada", f"<@{BOT}> 11-15")
    await bot.quiet()
    await server.say("Bola", "22-18", reply_to=server.world.board())
    await bot.quiet()
    [board] = server.world.shown()
    assert "22-18" in board.text


async def test_a_reply_that_discord_hides_is_explained_once(bot, server):
    await bot.begin(variant="english")
    board = await server.command("Ada", "board")
    await bot.quiet()
    first = await server.say("Ada", "11-15", reply_to=board)
    await server.say("Ada", "11-15", reply_to=board)
    await server.until(lambda: len(server.world.shown()) > 1)
    await bot.quiet()
    [_, hint] = server.world.shown()
    assert "/move" in hint.text and hint.quotes == first.id and hint.pings == []


async def test_a_typed_command_challenges_whoever_it_names_or_replies_to(bot, server):
    await server.say("Ada", f"<@{BOT}> /PLAY <@{server.world.user('Bola')}> checkers")
    await server.say("Ada", f"<@{BOT}> /play", reply_to=await server.say("Chidi", "Anyone?"))
    await bot.quiet()
    assert [challenge.pings for challenge in server.world.shown()] == [["Bola"], ["Chidi"]]


async def test_bots_are_neither_challenged_nor_heard(bot, server):
    robot = server.world.user("Robot", bot=True)
    refusal = await server.command("Ada", "play", opponent="Robot")
    assert refusal.ephemeral and "Bots cannot" in refusal.text

    await server.say("Robot", f"<@{BOT}> /play")
    await server.say("Ada", f"<@{BOT}> /play <@{robot}>")
    await server.until(lambda: len(server.world.shown()) > 1)
    await bot.quiet()
    assert [message.text for message in server.world.shown()] == [refusal.text] * 2


async def test_reactions_are_set_out_and_taken_away_when_the_offer_lapses(bot, server):
    board = await bot.begin()
    await bot.tap_any("Ada", board)
    offer = await server.command("Ada", "draw")
    await bot.quiet()
    assert offer.reactions == ["🤝", "👎"] and offer.pings == ["Bola"]

    await bot.tap_any("Bola", board)
    assert offer.reactions == [] and not offer.buttons


async def test_a_reaction_counts_in_any_skin_tone(bot, server):
    await bot.begin()
    offer = await server.command("Ada", "draw")
    await bot.quiet()
    await server.react("Bola", offer, "👎🏿")
    await bot.quiet()
    assert "Bola declined" in offer.text


async def test_a_reactions_stored_id_does_not_name_its_maker(bot, server, tmp_path):
    await bot.begin()
    await server.react("Bola", await server.command("Ada", "draw"), "👎")
    await bot.quiet()
    stored = rows_at(f"sqlite:///{tmp_path}/games.db", "SELECT id FROM events")
    assert stored and str(server.world.user("Bola")) not in str(stored)


async def test_fire_huffs(bot, server):
    await bot.begin(**HUFFABLE)
    board = await server.command("Ada", "move", move="1-5")
    await bot.quiet()
    assert board.reactions == ["🔥"]
    await server.react("Bola", board, "🔥")
    await bot.quiet()
    assert board.reactions == [] and (await position(server)).endswith(":B5")


async def test_idle_reactions_never_reach_the_database(bot, server, monkeypatch):
    board = await bot.begin()
    handled = []
    monkeypatch.setattr(bot.service, "handle", handled.append)
    await server.react("Bola", board, "🎉")
    await server.react("Draughts", board, "🔥")
    await server.react("Bola", await server.say("Ada", "Good luck"), "🤝")
    await bot.quiet()
    assert handled == []


async def test_only_an_admin_can_stop_other_peoples_game(bot, server):
    await bot.begin()
    server.admins.add("Dayo")
    assert (await server.command("Chidi", "abort", game="1")).ephemeral
    assert "Dayo, an admin" in (await server.command("Dayo", "abort", game="1")).text


@pytest.mark.parametrize("name", ["@everyone <b>*_[x](y)", "<@123>", "# x", "https://example.com/a_b_"])
async def test_a_hostile_name_is_shown_as_it_is_and_pings_nobody(bot, server, name):
    board = await bot.begin(opponent=name)
    assert name in board.text
    offer = await server.command(name, "draw")
    assert name in offer.text and offer.pings == ["Ada"]


@pytest.mark.parametrize(
    ("channel", "permission", "named"),
    [
        (CHANNEL, "view_channel", "View Channel"),
        (CHANNEL, "send_messages", "Send Messages"),
        (CHANNEL, "attach_files", "Attach Files"),
        (THREAD, "send_messages_in_threads", "Send Messages in Threads"),
    ],
)
async def test_a_missing_permission_is_named_and_nothing_changes(server, channel, permission, named):
    server.world.permissions.update(**{permission: False})
    refusal = await server.command("Ada", "play", channel)
    assert refusal.ephemeral and f"me {named} in this channel" in refusal.text
    assert "/play" in (await server.command("Ada", "help", channel)).text

    server.world.permissions.update(**{permission: True})
    assert (await server.command("Ada", "play", channel)).buttons["Accept"] == "accept:1"


async def test_without_reaction_permissions_only_the_reactions_are_lost(bot, server):
    server.world.permissions.update(add_reactions=False, read_message_history=False)
    await bot.begin()
    offer = await server.command("Ada", "draw")
    await server.say("Chidi", f"<@{BOT}> /draw")
    await bot.quiet()
    assert offer.reactions == [] and "no game" in server.world.shown()[-1].text

    await server.press("Bola", offer, "Accept draw")
    await bot.quiet()
    assert "Rematch" in server.world.board().buttons


async def test_a_failing_database_asks_the_player_to_try_again(bot, server, monkeypatch):
    async def fail(request):
        raise DatabaseFailure("disk full")

    monkeypatch.setattr(bot.service, "handle", fail)
    answer = await server.command("Ada", "play")
    assert answer.ephemeral and "try again" in answer.text


async def test_after_the_bots_name_a_command_needs_no_slash_and_a_greeting_is_answered(bot, server):
    async def answer_to(text):
        before = len(server.world.shown())
        await server.say("Ada", text)
        await bot.quiet()
        return "".join(message.text for message in server.world.shown()[before:])

    assert "/resign" in await answer_to(f"<@{BOT}> Help")
    assert "English" in await answer_to(f"<@{BOT}> play english")
    assert "/play" in await answer_to(f"<@{BOT}> hello") == await answer_to(f"<@{BOT}>")
    assert await answer_to(f"play with <@{BOT}> tonight") == ""
