import random
from io import BytesIO
from itertools import cycle

import pytest
from PIL import Image

from bot import importing
from rules.pdn import read_records
from rules.variants import VARIANTS
from storage.imports import MOST_KEPT
from tests.rooms.table import ADA, BOLA, ONLOOKER

OPENING = "1. 32-28 19-23 2. 28x19 14x23"
SEVERAL_FIT = '[FEN "W:W10:B7,8"] 1. 10x12'
CONTROLS = {"Draw", "Resign", "Back"}


def collection(count, spoilt=()):
    return "".join(
        f'[White "Ann {number}"]\n[Black "Ben"]\n[GameType "20"]\n'
        f"{OPENING} {'3. 31-22' * (number in spoilt)} 2-0\n\n"
        for number in range(1, count + 1)
    ).encode()


async def resign(table, who=ADA):
    question = await table.command(who, "resign")
    await table.press(who, "Yes, resign", question.with_button("Yes, resign"))


async def finished_game(table):
    await table.begin(variant="international", clock="none")
    await table.play("32-28 19-23 28x19 14x23")
    await resign(table)


async def steps(table, viewer, *labels):
    for label in labels:
        [viewer] = await table.press(ONLOOKER, label, viewer)
        assert viewer.edited and viewer.picture
    return viewer


async def test_a_finished_game_is_stepped_through_with_one_edit_a_step(table):
    await finished_game(table)
    [viewer] = await table.command(BOLA, "replay")
    assert "⚪ Ada v ⚫ Bola\n0/4 · Ada to move" in viewer.text
    assert "That is the start" in (await table.press(ADA, "Back", viewer)).text
    viewer = await steps(table, viewer, "Forward", "Forward")
    assert "2/4 · Bola played 19-23" in viewer.text
    await table.restart(60)
    viewer = await steps(table, viewer, "+10")
    assert "4/4" in viewer.text and "Bola wins: Ada resigned" in viewer.text
    assert "That is the end" in (await table.press(ADA, "End", viewer)).text
    assert "0/4" in (await steps(table, viewer, "Start", "End", "Back", "-10")).text

    moving = (await table.command(ONLOOKER, "gif", game=1))[-1]
    assert Image.open(BytesIO(moving.file.data)).n_frames == 5
    exported = (await table.command(ADA, "pdn"))[-1]
    assert exported.file.name == "game-1.pdn"
    assert b'[White "Ada"]' in exported.file.data and b'[Result "0-2"]' in exported.file.data


async def test_a_huff_and_a_forced_capture_are_shown(table):
    await table.begin(variant="english-huff", clock="none")
    await table.play("11-15 22-18 9-13")
    await table.tap("Force capture")
    await table.play("15x22 24-20")
    await table.tap("Huff 25")
    await resign(table)
    [viewer] = await table.command(ADA, "replay")
    viewer = await steps(table, viewer, "Forward", "Forward", "Forward")
    assert "Ada skipped a capture" in viewer.text
    viewer = await steps(table, viewer, "Forward")
    assert "Bola forced the capture: 9-13" in viewer.text
    assert (
        "Ada huffed the piece on 25, which could have captured 25x18"
        in (await steps(table, viewer, "End")).text
    )


async def test_a_game_under_way_is_exported_but_not_replayed(table):
    await table.refuses("no finished game", table.command(ADA, "replay"))
    await table.refuses("no games yet", table.command(ADA, "pdn", game="all"))
    await table.begin(variant="international", clock="none")
    await table.play("32-28")
    await table.refuses("still going on", table.command(ADA, "replay"))
    await table.refuses("still going on", table.command(ADA, "gif", game=1))
    await table.refuses("names no game", table.command(ADA, "pdn", game="last"))
    assert b"1. 32-28 *" in (await table.command(ADA, "pdn"))[-1].file.data


@pytest.mark.parametrize(
    ("variant", "table"), list(zip(VARIANTS, cycle(["terminal", "discord", "telegram"]))), indirect=["table"]
)
async def test_an_exported_game_imports_as_the_same_game(table, variant):
    chance = random.Random(7)
    await table.begin(variant=variant, clock="none")
    while len(table.actions) < 16 and "Rematch" not in table.board.buttons:
        labels = [label for label in table.board.buttons if label not in CONTROLS]
        await table.tap(chance.choice([label for label in labels if label[0] in "H@"] or labels))
    played = table.rows("SELECT kind FROM actions WHERE kind != 'end' ORDER BY revision")
    exported = (await table.command(ADA, "pdn"))[-1]
    news = await table.command(BOLA, "import", file=exported.file)
    assert f"Variant: {VARIANTS[variant].name}." in news.text and "⚠️" not in news.text
    again = (await table.command(BOLA, "pdn", game="i1"))[-1]
    assert again.file.data == exported.file.data
    forced = played.count(("force",))
    assert f"0/{len(played) - 2 * forced}" in news[-1].text


async def test_pasted_moves_are_opened_as_far_as_they_are_legal(table):
    news = await table.command(ADA, "import", text=f"{OPENING} 3. 31-22")
    assert "worked out from the moves: International" in news.text
    assert "Move 3 (ply 5), 31-22: A man moves one square" in news.text
    end = await steps(table, news[-1], "End")
    assert "4/4" in end.text and "31-22" in end.text
    news = await table.command(ADA, "import", variant="frisian", text="1. 32-28")
    assert "Variant: Frisian." in news.text


async def test_the_importer_is_asked_when_several_variants_fit(table):
    question = (await table.command(ADA, "import", text=SEVERAL_FIT))[-1]
    assert {"Russian", "Brazilian"} <= set(question.buttons)
    await table.refuses("Choose one first", table.command(ADA, "gif"))
    await table.refuses("put to someone else", table.press(BOLA, "Russian", question))
    assert "Russian · record i1.1" in (await table.press(ADA, "Russian", question)).text
    await table.refuses("Another variant was chosen", table.press(ADA, "Brazilian", question))
    assert b'[Variant "russian"]' in (await table.command(ADA, "pdn"))[-1].file.data


async def test_one_of_many_records_is_chosen_and_a_bad_one_spoils_no_other(table):
    data = collection(12, spoilt=[2]) + b'[GameType "99"]\n1. 1-2 *'
    *_, report, listing = await table.command(
        ADA, "import", file=("club.pdn", data.decode().encode("utf-16"))
    )
    assert "13 games from club.pdn" in report.text
    assert "Game 2: Move 3 (ply 5), 31-22" in report.text and "Game 13: GameType 99" in report.text
    [listing] = await table.press(BOLA, "Games 11–13", listing)
    assert listing.edited and "12 · Ann 12 v Ben, 2-0" in listing.text
    await table.refuses("could not read game 13", table.press(BOLA, "13", listing))
    [viewer] = await table.press(BOLA, "12", listing)
    assert "Result as recorded: 2-0" in (await steps(table, viewer, "End")).text
    await table.refuses("has 13 games", table.command(ADA, "gif"))
    await table.refuses("only 13 games", table.command(ADA, "replay", game="i1.14"))
    assert "Ann 3" in (await table.command(BOLA, "replay", game="i1.3")).text
    assert "choose one" in (await table.command(ADA, "replay")).text


@pytest.mark.parametrize("table", ["discord", "telegram"], indirect=True)
async def test_a_reply_means_the_record_that_it_answers(table):
    first = (await table.command(ADA, "import", text=OPENING))[-1]
    await table.command(ADA, "import", text="1. 11-15")
    assert (await table.command(BOLA, "gif", about=first))[-1].file.name == "game-i1-1.gif"
    assert (await table.command(ADA, "gif"))[-1].file.name == "game-i2-1.gif"
    assert "as i3" in (await table.command(ADA, "import", about=first, text="1. 32-28")).text


@pytest.mark.parametrize("table", ["terminal"], indirect=True)
async def test_at_the_keyboard_a_command_means_the_last_board_shown(table):
    await table.begin(variant="international", clock="none")
    (table.room.folder / "club.pdn").write_bytes(collection(3))
    for line in ("/import club.pdn", "#2", "/gif"):
        await table.room.terminal.enter(table.room.service, line)
    assert (table.room.folder / "game-i1-2.gif").exists()


async def test_a_wrong_file_is_refused_and_nothing_is_kept(table):
    for reason, options in (
        ("PDN file of up to 2 MB", {}),
        ("too large", {"file": ("big.pdn", b" " * (importing.MOST_BYTES + 1))}),
        ("not text", {"file": ("photo.jpg", random.Random(1).randbytes(5000))}),
        ("no games or positions", {"file": ("letter.txt", b"Dear Ada, how are you?")}),
        ("no game that I could read", {"text": "1. 1-50"}),
    ):
        await table.refuses(reason, table.command(ADA, "import", **options))
    assert not table.rows("SELECT id FROM imports")


async def test_what_belongs_to_another_chat_shows_nothing(table):
    await finished_game(table)
    viewer = (await table.command(ADA, "import", text=OPENING))[-1]
    table.rows("UPDATE boards SET chat = 'telegram::1:'")
    table.rows("UPDATE imports SET chat = 'telegram::1:'")
    for name in ("replay", "gif", "pdn"):
        await table.refuses("no game #1", table.command(ONLOOKER, name, game=1))
        await table.refuses("no import i1", table.command(ONLOOKER, name, game="i1"))
    for payload in ("step:1:0:end", "step:i1.1:0:end", "record:1:1", "records:1:1", "variant:1:1:russian"):
        await table.refuses("There is no", table.forge(ONLOOKER, payload, viewer))
    for payload in ("step:i1.1:5:back", "step:i1.1:0:up", "step:i1.1:-1:end", "records:1:0"):
        await table.refuses("not a button I know", table.forge(ADA, payload, viewer))
    await table.refuses("names no game", table.forge(ADA, "step:i.:0:end", viewer))
    assert "4/4" in (await table.press(ADA, "End", viewer)).text
    assert not (await table.forge(ADA, "step:i1.1:0:end", table.board))[-1].edited


async def test_all_of_a_players_games_come_as_one_file(table):
    await finished_game(table)
    await table.begin(variant="russian", clock="none")
    await table.play("c3-d4")
    if telegram := getattr(table.room, "telegram", None):
        telegram.private(telegram.user(ADA)).forbidden = ""
    news = await table.command(ADA, "pdn", game="all")
    [sent] = [seen for seen in news if seen.file]
    assert "in private" in news.text and "Your 2 games." in sent.text
    records = [(one.variant.id, len(one.actions)) for one in read_records(sent.file.data.decode())]
    assert records == [("international", 4), ("russian", 1)]
    assert not telegram or sent.id[0] == telegram.user(ADA)["id"]


@pytest.mark.parametrize("table", ["terminal"], indirect=True)
async def test_only_a_persons_latest_imports_are_kept(table):
    await table.command(BOLA, "import", text=OPENING)
    for _ in range(MOST_KEPT + 1):
        await table.command(ADA, "import", text=OPENING)
    await table.refuses("no import i2", table.command(ADA, "replay", game="i2"))
    assert table.rows("SELECT count(*), min(import_id) FROM readings") == [(MOST_KEPT + 1, 1)]


@pytest.mark.parametrize("table", ["terminal"], indirect=True)
async def test_an_import_that_overruns_is_stopped(table, monkeypatch):
    monkeypatch.setattr(importing, "LONGEST_READ", 0)
    await table.refuses("could not read that within", table.command(ADA, "import", text=OPENING))


@pytest.mark.parametrize("table", ["telegram"], indirect=True)
async def test_an_export_that_cannot_be_sent_in_private_says_so(table):
    await table.begin()
    assert "/pdn all" in (await table.command(ADA, "pdn")).text
    news = await table.command(ADA, "pdn", game="all")
    assert news.pings == [ADA] and "cannot send you private messages" in news[-1].text
    again = await table.refuses("cannot send you private messages", table.command(ADA, "pdn", game="all"))
    assert "I am sending" not in again.text


@pytest.mark.parametrize("table", ["telegram"], indirect=True)
async def test_a_chat_of_text_boards_is_told_an_animations_size_first(table):
    await table.command(ADA, "import", variant="international", text="32-28 19-23 28x19 14x23")
    table.rows(f"""INSERT INTO spaces VALUES ('telegram:{table.room.group.id}', '{{"board": "text"}}')""")
    [question] = await table.command(ADA, "gif")
    [sent] = await table.press(ADA, "Send it", question)
    promised, size = (int(seen.text.partition(" KB")[0].split()[-1]) for seen in (question, sent))
    assert size == round(len(sent.file.data) / 1000) and size / 2 < promised < size * 2
