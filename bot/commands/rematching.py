"""Playing the same opponent again."""

from bot.commands.context import Context
from bot.commands.registry import button
from bot.commands.starting import accept, challenge, face_computer
from bot.commands.terms import Terms, new_game
from bot.parcels import game_in
from bot.reply import Refusal
from bot.wording import guests, refusals
from rules.game import Side
from storage import games
from storage.records import Seat, Status
from storage.values import FORMER


@button("rematch")
def rematch(context: Context, game_id: int) -> None:
    old = context.load(game_id)
    side = context.side_in(old)
    if old.status is not Status.OVER:
        raise Refusal(refusals.UNKNOWN_BUTTON)
    offered = games.load(context.tx.db, old.rematch_id) if old.rematch_id else None
    if offered and offered.status is Status.CHALLENGE:
        return accept(context, offered.id)
    if offered and offered.status in (Status.PLAYING, Status.OVER):
        raise Refusal(refusals.rematch_began(offered))
    their_chat = old.seats[side.other].chat
    for chat in (context.request.chat, their_chat):
        if chat.single and (shown := game_in(context.tx.db, chat)) and shown.id != old.id:
            raise Refusal(guests.MESSAGE_IN_USE)
    # Sides change places, unless the players go by the names of their sides, as at one keyboard.
    keeps_side = all(old.person(seat).name == old.game.variant.sides[seat] for seat in Side)
    game, opponent = new_game(old.game.variant, old.start), old.person(side.other)
    terms = Terms(
        game, old.clock.control, side if keeps_side else side.other, opponent, opponent.level, not old.rated
    )
    if opponent.platform == FORMER:
        raise Refusal(refusals.OPPONENT_GONE)
    if opponent.level:
        old.rematch_id = face_computer(context.tx, terms, Seat(context.player, context.request.chat)).id
    else:
        old.rematch_id = challenge(context, terms, their_chat).id
    return games.save(context.tx.db, old)
