"""Which tournament a command means, and who may run it."""

import re

from bot.commands.context import Context
from bot.commands.registry import button
from bot.keyboards import payload
from bot.reply import Button, Refusal, Reply
from bot.wording import refusals
from bot.wording import tournaments as wording
from storage import tournaments
from storage.tournaments import Entrant, Stage, Tournament

_NUMBER = re.compile(r"(?<!\S)t+([0-9]{1,15})(?!\S)", re.IGNORECASE)


def tournament_meant(context: Context, action: str, words: str) -> tuple[Tournament, str]:
    """The one that is named, or the only one going on, or else the latest; and the other words."""
    if named := _NUMBER.search(words):
        return visible(context, int(named[1])), _NUMBER.sub(" ", words, count=1).strip()
    db, request = context.tx.db, context.request
    if request.chat.private:
        known = tournaments.of_player(db, context.player.id)
    else:
        known = [
            one for chat in (request.parent, request.chat) if chat for one in tournaments.in_chat(db, chat)
        ]
    if not known:
        raise Refusal(wording.NONE_HERE)
    going_on = [one for one in known if not one.is_over]
    if action in ("join", "start"):
        going_on = [one for one in going_on if one.stage is Stage.OPEN] or going_on
    elif len(going_on) > 1 and action in ("game", "table"):
        running = (one for one in going_on if one.stage is Stage.RUNNING)
        going_on = [one for one in running if tournaments.entry_of(db, one.id, context.player.id)] or going_on
    if len(going_on) > 1:
        raise Refusal(wording.which_one(action, going_on))
    return (going_on or known)[-1], words


def visible(context: Context, tournament_id: int) -> Tournament:
    """A tournament can be seen in its own chat, and anywhere by those who take part."""
    db = context.tx.db
    tournament = tournaments.find(db, tournament_id)
    if tournament and (
        context.is_at(tournament.chat)
        or tournament.organiser_id == context.player.id
        or tournaments.entry_of(db, tournament_id, context.player.id)
    ):
        return tournament
    raise Refusal(wording.no_such_tournament(tournament_id))


def require_stage(tournament: Tournament, *stages: Stage) -> None:
    if tournament.stage not in stages:
        raise Refusal(wording.not_now(tournament))


def require_authority(context: Context, tournament: Tournament, *stages: Stage) -> None:
    is_admin = context.request.admin and context.is_at(tournament.chat)
    if not is_admin and tournament.organiser_id != context.player.id:
        raise Refusal(wording.ORGANISER_ONLY)
    require_stage(tournament, *stages)


def own_entry(context: Context, tournament: Tournament) -> Entrant:
    entrant = tournaments.entry_of(context.tx.db, tournament.id, context.player.id)
    if entrant is None or entrant.withdrawn:
        raise Refusal(wording.NOT_IN)
    return entrant


def never_mind(context: Context) -> Button:
    return Button(wording.KEEP, payload("never-mind", context.player.id))


@button("never-mind")
def change_nothing(context: Context, asker: int) -> Reply:
    if asker != context.player.id:
        raise Refusal(refusals.NOT_YOUR_QUESTION)
    return Reply(wording.NOTHING_CHANGED, replaces=True)
