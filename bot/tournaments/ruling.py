"""What an organiser or an admin can do. Each act is announced and kept on record."""

from collections.abc import Sequence
from dataclasses import replace

from bot import referee
from bot.jobs import Transaction
from bot.reply import Refusal
from bot.tournaments import directing, progress
from bot.tournaments.state import State
from bot.wording import rulings as wording
from rules.tournaments.event import Format, Pairing, Score
from rules.tournaments.knockout import overtaken
from storage import pairings, rulings, tournaments
from storage.players import Player
from storage.rulings import Act, Ruling
from storage.tournaments import Entrant, Stage, Tournament
from storage.values import Person


def extend(tx: Transaction, tournament: Tournament, by: Player, seconds: int, game_id: int | None) -> None:
    """Put off the start, or else the present deadline of one game or of all."""
    if tournament.starts_at is not None:
        tournament.starts_at += seconds
        _enter(tx, tournament, Ruling(tx.now, Act.POSTPONE, by, detail=str(seconds)))
        return
    meant = (one for one in pairings.unfinished(tx.db, tournament.id) if game_id in (None, one.game_id))
    records = [record for one in meant if (record := progress.game_in_play(tx, one)) and record.deadline]
    if not records:
        raise Refusal(wording.NO_DEADLINE)
    for record in records:
        record.clock = record.clock.postpone(seconds)
        record.warn_at = record.warn_at and record.warn_at + seconds
        referee.publish(tx, record)
    _enter(tx, tournament, Ruling(tx.now, Act.EXTEND, by, game_id=game_id, detail=str(seconds)))


def withdraw(tx: Transaction, tournament: Tournament, by: Player, entrant: Entrant) -> None:
    pairing = progress.pairing_in_hand(tx, tournament, entrant)
    ruling = Ruling(tx.now, Act.WITHDRAW, by, entrant.player, pairing.game_id if pairing else None)
    _enter(
        tx, tournament, ruling, [entrant.player.person, *progress.opponents_in_hand(tx, tournament, entrant)]
    )
    progress.withdraw(tx, tournament, entrant, by)


def admit(tx: Transaction, tournament: Tournament, by: Player, player: Player) -> None:
    """A latecomer is seeded last, and whoever comes back has their old seed."""
    known = tournaments.entry_of(tx.db, tournament.id, player.id)
    seed = known.seed if known else len(tournaments.field(tx.db, tournament.id)) + 1
    tournaments.save_entrants(tx.db, tournament.id, Entrant(player, seed))
    _enter(tx, tournament, Ruling(tx.now, Act.REINSTATE if known else Act.ADMIT, by, player), [player.person])


def correct(tx: Transaction, tournament: Tournament, by: Player, pairing: Pairing, score: Score) -> None:
    """Only the table changes: the game's moves and its ratings stay as they were."""
    if score is pairing.score:
        raise Refusal(wording.SAME_SCORE)
    pairings.save(tx.db, tournament.id, pairing._replace(score=score))
    is_knockout = tournament.format is Format.KNOCKOUT
    void = overtaken(State.load(tournament.id, tx).event) if is_knockout else []
    if played := next((game for game in void if game.score and not game.score.is_forfeit), None):
        raise Refusal(wording.too_late_to_correct(played.game_id))
    for game in void:
        pairings.remove(tx.db, tournament.id, game)
    for game in (pairing, *void):
        progress.stop_game(tx, game, by)
    field = tournaments.field(tx.db, tournament.id, *pairing.pair)
    tournaments.save_entrants(tx.db, tournament.id, *(replace(one, absences=0) for one in field.values()))
    winner = field[max(pairing.pair, key=pairing._replace(score=score).points_of)].player
    tournament.stage, detail = Stage.RUNNING, f"{score} {pairing.score or ''}"
    seeds = {seed for game in (pairing, *void) for seed in game.pair}
    affected = [one.player.person for one in tournaments.field(tx.db, tournament.id, *seeds).values()]
    _enter(tx, tournament, Ruling(tx.now, Act.CORRECT, by, winner, pairing.game_id, detail), affected)


def cancel(tx: Transaction, tournament: Tournament, by: Player) -> None:
    tournament.stage, tournament.starts_at = Stage.CANCELLED, None
    _enter(tx, tournament, Ruling(tx.now, Act.CANCEL, by))


def _enter(tx: Transaction, tournament: Tournament, ruling: Ruling, affected: Sequence[Person] = ()) -> None:
    rulings.add(tx.db, tournament.id, ruling)
    directing.announce(tx, tournament, wording.announcement(tournament, ruling, affected))
    directing.follow_up(tx, tournament)
