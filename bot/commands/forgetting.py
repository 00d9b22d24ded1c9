"""/forget."""

from bot import referee, results
from bot.commands.context import Context
from bot.commands.registry import button, command
from bot.keyboards import payload
from bot.reply import Button, Refusal, Reply
from bot.request import Command
from bot.wording import labels, refusals, settings
from rules.game import Ending, Outcome
from storage import finding, forgetting, games
from storage.records import Status


@command("forget", "Resign your games and erase your name, ids and settings")
def forget(context: Context, _: Command) -> Reply:
    player = context.player
    open_games = finding.of_player(context.tx.db, player.id, Status.PLAYING)
    yes = Button(labels.REALLY_FORGET, payload("forget", player.id, 1), "danger")
    no = Button(labels.CANCEL, payload("forget", player.id, 0))
    return Reply(settings.really_forget(player, len(open_games)), ((yes, no),), private=True)


@button("forget")
def answer_forget(context: Context, asker: int, confirmed: int) -> Reply:
    tx, player = context.tx, context.player
    if asker != player.id:
        raise Refusal(refusals.NOT_YOUR_QUESTION)
    if not confirmed:
        return Reply(settings.NOT_FORGOTTEN, replaces=True)
    results.withdraw_everywhere(tx, player)
    for status in (Status.CHALLENGE, Status.PLAYING):
        for game_id in finding.of_player(tx.db, player.id, status):
            if not (record := games.load(tx.db, game_id)) or (side := record.side_of(player)) is None:
                continue
            if status is Status.CHALLENGE:
                referee.withdraw(tx, record, Status.CANCELLED)
            else:
                referee.finish(tx, record, Outcome(Ending.RESIGNATION, side.other), player, ping=True)
    forgetting.erase(tx.db, player, settings.FORMER_PLAYER)
    return Reply(settings.FORGOTTEN, replaces=True)
