"""What moves a tournament on: its start, a result and a withdrawal."""

from bot import referee
from bot.jobs import Transaction
from bot.tournaments import directing
from bot.wording import tournaments as wording
from rules.game import Ending, Outcome, first_side
from rules.ratings import Rating
from rules.tournaments.event import Pairing, Score, rounds_for
from storage import games, pairings, players, ratings, rulings, tournaments
from storage.players import Player
from storage.records import GameRecord, Status
from storage.rulings import Act, Ruling
from storage.tournaments import Entrant, Stage, Tournament
from storage.values import Person

FEWEST_PLAYERS, MOST_PLAYERS = 2, 256
# Nobody tells the bot when a member leaves, so this is how it finds out.
ROUNDS_MISSED_TO_DROP = 2


def start(tx: Transaction, tournament: Tournament, field: list[Entrant]) -> None:
    """Seed by rating, and then by order of entry."""

    def rating(entrant: Entrant) -> float:
        known = ratings.load(tx.db, entrant.player.id, tournament.variant.id)
        return (known[0] if known else Rating()).value

    seeded = enumerate(sorted(field, key=rating, reverse=True), 1)
    tournaments.save_entrants(tx.db, tournament.id, *(Entrant(one.player, seed) for seed, one in seeded))
    rounds = rounds_for(tournament.format, len(field), tournament.rounds)
    if rounds < tournament.rounds:
        directing.announce(tx, tournament, wording.fewer_rounds(tournament, len(field), rounds))
    tournament.stage, tournament.rounds, tournament.starts_at = Stage.RUNNING, rounds, None
    directing.follow_up(tx, tournament)


def start_on_time(tx: Transaction, tournament_id: int) -> None:
    """With no time set, one that has stood idle is given up."""
    tournament = tournaments.load(tx.db, tournament_id)
    if tournament.stage is not Stage.OPEN or tournament.waits_until > tx.now:
        return
    field = list(tournaments.field(tx.db, tournament_id).values())
    if tournament.starts_at and len(field) >= FEWEST_PLAYERS:
        start(tx, tournament, field)
        return
    organiser = players.load(tx.db, tournament.organiser_id).person
    if tournament.starts_at:
        tournament.starts_at, news = None, wording.start_missed(tournament, organiser)
    else:
        tournament.stage, news = Stage.CANCELLED, wording.expired(tournament, organiser)
    directing.announce(tx, tournament, news)
    directing.follow_up(tx, tournament)


def game_over(tx: Transaction, record: GameRecord) -> None:
    pairing = pairings.of_game(tx.db, record.tournament_id, record.id) if record.tournament_id else None
    if not record.tournament_id or not pairing or pairing.score:
        return
    tournament = tournaments.load(tx.db, record.tournament_id)
    if tournament.stage is not Stage.RUNNING:
        return
    pairings.save(tx.db, tournament.id, pairing._replace(score=_score(record)))
    for entrant in tournaments.field(tx.db, tournament.id, *pairing.pair).values():
        is_absent = record.side_of(entrant.player) in record.forfeited_by
        entrant.absences = entrant.absences + 1 if is_absent else 0
        is_gone = entrant.absences >= ROUNDS_MISSED_TO_DROP * tournament.legs
        if is_gone and not entrant.withdrawn and pairing.round < tournament.rounds:
            entrant.withdrawn = True
            rulings.add(tx.db, tournament.id, Ruling(tx.now, Act.DROP, entrant.player))
            directing.announce(tx, tournament, wording.dropped(tournament, entrant.player.person))
        tournaments.save_entrants(tx.db, tournament.id, entrant)
    directing.follow_up(tx, tournament)


def withdraw(tx: Transaction, tournament: Tournament, entrant: Entrant, by: Player) -> None:
    """Their results stand, and the game in hand is lost."""
    if tournament.stage is Stage.OPEN:
        tournaments.remove_entrants(tx.db, tournament.id, entrant)
    else:
        entrant.withdrawn = True
        tournaments.save_entrants(tx.db, tournament.id, entrant)
        if pairing := pairing_in_hand(tx, tournament, entrant):
            _concede(tx, tournament, pairing, entrant, by)
    directing.follow_up(tx, tournament)


def leave(tx: Transaction, tournament: Tournament, entrant: Entrant) -> None:
    if tournament.stage is Stage.RUNNING and not entrant.withdrawn:
        rulings.add(tx.db, tournament.id, Ruling(tx.now, Act.LEAVE, entrant.player))
    withdraw(tx, tournament, entrant, entrant.player)


def withdraw_everywhere(tx: Transaction, player: Player) -> None:
    for tournament in tournaments.of_player(tx.db, player.id):
        entrant = tournaments.entry_of(tx.db, tournament.id, player.id)
        if entrant and not tournament.is_over:
            leave(tx, tournament, entrant)


def pairing_in_hand(tx: Transaction, tournament: Tournament, entrant: Entrant) -> Pairing | None:
    return next((one for one in pairings.unfinished(tx.db, tournament.id) if entrant.seed in one.pair), None)


def opponents_in_hand(tx: Transaction, tournament: Tournament, entrant: Entrant) -> list[Person]:
    """One, or none between games."""
    if not (pairing := pairing_in_hand(tx, tournament, entrant)):
        return []
    [other] = tournaments.field(tx.db, tournament.id, pairing.opponent_of(entrant.seed)).values()
    return [other.player.person]


def game_in_play(tx: Transaction, pairing: Pairing) -> GameRecord | None:
    record = games.load(tx.db, pairing.game_id) if pairing.game_id else None
    return record if record and record.status is Status.PLAYING else None


def stop_game(tx: Transaction, pairing: Pairing, by: Player | None = None) -> None:
    if record := game_in_play(tx, pairing):
        referee.finish(tx, record, Outcome(Ending.STOPPED_BY_ADMIN), by)


def _concede(tx: Transaction, tournament: Tournament, pairing: Pairing, entrant: Entrant, by: Player) -> None:
    record = game_in_play(tx, pairing)
    if record is None or (side := record.side_of(entrant.player)) is None:
        score = Score.by_forfeit(entrant.seed == pairing.first, entrant.seed == pairing.second)
        pairings.save(tx.db, tournament.id, pairing._replace(score=score))
    elif record.game.both_have_moved and by.id == entrant.player.id:
        # Or leaving would be a way to save one's rating.
        referee.finish(tx, record, Outcome(Ending.RESIGNATION, side.other), by)
    else:
        record.absent = {side}
        referee.finish(tx, record, Outcome(Ending.ABORTED), by)


def _score(record: GameRecord) -> Score:
    first, outcome = first_side(record.game.variant), record.game.outcome
    if record.forfeited_by:
        return Score.by_forfeit(first in record.forfeited_by, first.other in record.forfeited_by)
    if outcome is None or not outcome.ending.has_result:
        return Score.NEITHER
    return {first: Score.FIRST, first.other: Score.SECOND, None: Score.DRAW}[outcome.winner]
