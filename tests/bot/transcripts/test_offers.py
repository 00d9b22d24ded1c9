from tests.rooms.table import ADA, BOLA, ONLOOKER

AGREED = "Draw: both players agreed"


async def offer_from_ada(table):
    await table.begin(clock="3d")
    news = await table.tap("Draw")
    assert news.pings == [BOLA]
    assert list(news[-1].buttons) == ["Accept draw", "Decline draw"]
    return news[-1]


async def test_only_the_opponent_can_accept(table):
    offer = await offer_from_ada(table)
    await table.refuses("already stands", table.command(ADA, "draw"))
    await table.refuses("your own offer", table.press(ADA, "Accept draw", offer))
    await table.refuses("not playing", table.press(ONLOOKER, "Accept draw", offer))
    assert not await table.react(ADA, "🤝", offer)
    await table.tap("16-21")
    assert AGREED in (await table.press(BOLA, "Accept draw", offer)).text


async def test_a_handshake_accepts(table):
    assert AGREED in (await table.react(BOLA, "🤝", await offer_from_ada(table))).text


async def test_crossed_offers_are_a_draw(table):
    await offer_from_ada(table)
    news = await table.command(BOLA, "draw")
    assert AGREED in news.text
    assert "The draw offer in game #1 was accepted." in news.text


async def test_after_a_refusal_the_next_offer_waits_for_a_move(table):
    offer = await offer_from_ada(table)
    assert "Bola declined the draw" in (await table.react(BOLA, "👎", offer)).text
    await table.refuses("no longer stands", table.press(BOLA, "Accept draw", offer))
    await table.refuses("once a move", table.command(ADA, "draw"))
    await table.tap("16-21")
    second = (await table.command(ADA, "draw")).with_button("Decline draw")
    (edit,) = await table.press(BOLA, "Decline draw", second)
    assert "Bola declined the draw" in edit.text


async def test_an_offer_lapses_when_the_opponent_moves(table):
    offer = await offer_from_ada(table)
    news = await table.tap("16-21", "32-28")
    assert [(seen.text.strip(), seen.buttons) for seen in news if seen.id == offer.id] == [
        ("The draw offer in game #1 has lapsed.", {})
    ]
    await table.refuses("no longer stands", table.press(BOLA, "Accept draw", offer))
    assert AGREED not in (await table.react(BOLA, "🤝", offer)).text


async def test_an_offer_outlives_a_restart(table):
    offer = await offer_from_ada(table)
    await table.restart(down_for=24 * 3600)
    assert AGREED in (await table.press(BOLA, "Accept draw", offer)).text


async def test_only_whoever_asked_can_confirm_a_resignation(table):
    await table.begin()
    question = (await table.tap("Resign")).with_button("Yes, resign")
    await table.refuses("not playing", table.press(ONLOOKER, "Yes, resign", question))
    await table.refuses("someone else", table.press(BOLA, "Yes, resign", question))
    await table.tap("16-21")
    await table.refuses("out of date", table.press(ADA, "Yes, resign", question))
    assert "Ada plays on" in (await table.press(ADA, "Keep playing", question)).text
