"""What must be true afterwards. Each check yields its complaints."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from sqlalchemy import select

from bot.keyboards import move_key
from bot.rating import IDLE_PERIOD
from bot.replaying import redo
from bot.views import view_of
from renderers.picture import picture
from renderers.text import text_board
from rules.errors import RulesError
from rules.fen import read_fen, write_position
from rules.game import Ending, Game, Side
from rules.notation import read_move
from rules.ratings import Rating
from storage import games
from storage.records import Status
from storage.tables.core import metadata
from tests.soak.ledger import Ledger


@dataclass
class Evidence:
    ledger: Ledger
    players: dict  # By name.
    tables: dict  # The rows of each table, by its name.
    records: dict  # By game.
    actions: dict  # By game, in order.

    @classmethod
    def gather(cls, db, ledger, players):
        tables = {
            name: db.execute(select(table).order_by(*table.primary_key)).all()
            for name, table in metadata.tables.items()
        }
        actions = defaultdict(list)
        for action in tables["actions"]:
            actions[action.game_id].append(action)
        records = {row.id: games.load(db, row.id) for row in tables["games"]}
        return cls(ledger, {player.name: player for player in players}, tables, records, actions)

    def moves(self, game):
        return [action for action in self.actions[game] if action.kind != "end"]

    @property
    def finished(self):
        return [record for record in self.records.values() if record.status is Status.OVER]

    @property
    def lost_on_time(self):
        return [record for record in self.finished if record.game.outcome.ending is Ending.TIME]


def confirmed_moves_are_stored(evidence):
    for game, revision, move in evidence.ledger.confirmed:
        stored = [action.text for action in evidence.moves(game) if revision in (None, action.revision)]
        if stored[-1:] != [move]:
            yield f"game {game} showed {move} at revision {revision}, but holds {stored[-1:]}"


def nothing_is_done_twice(evidence):
    names = (seat.player.person.name for one in evidence.records.values() for seat in one.seats.values())
    for name, count in Counter(names).items():
        if name in evidence.ledger.games_asked and count > evidence.ledger.games_asked[name]:
            yield f"{name} asked for {evidence.ledger.games_asked[name]} games and got {count}"


def games_replay(evidence):
    """From the start, by the rules, and with only moves that their players sent."""
    for number, record in evidence.records.items():
        variant = record.game.variant
        game = Game(variant, read_fen(variant, record.start))
        for action in evidence.moves(number):
            try:
                key = move_key(read_move(variant, game.position, action.text))
            except RulesError as error:
                yield f"game {number} holds {action.text}: {error}"
                break
            sent = {(number, action.revision - 1, key), (number, None, key)} & evidence.ledger.moves_sent
            if not sent and game.to_move is not record.computer:
                yield f"game {number} holds {action.text}, which nobody sent"
            game = redo(game, action.kind, action.text)
            if write_position(variant.board, game.position) != action.position:
                yield f"game {number} holds a wrong position after {action.text}"
        if game.position != record.game.position or game.outcome not in (None, record.game.outcome):
            yield f"game {number} does not stand where its moves lead"
        if len(evidence.actions[number]) - len(evidence.moves(number)) != (record.status is Status.OVER):
            yield f"game {number} does not have one ending"


def ratings_match_results(evidence):
    """Worked out afresh from the outcomes of the games."""
    ratings, tallies = {}, Counter()
    for record in sorted(evidence.finished, key=lambda record: record.ended_at):
        outcome, now = record.game.outcome, record.ended_at
        keys = {side: (record.seats[side].player.id, record.game.variant.id) for side in Side}
        before = {side: ratings.get(keys[side], (Rating(), now)) for side in Side}
        before = {side: old.after_idling((now - at) / IDLE_PERIOD) for side, (old, at) in before.items()}
        for side in Side if outcome.ending.has_result else ():
            score = {side: 1, None: 0.5, side.other: 0}[outcome.winner]
            tallies[*keys[side], score] += side is not record.computer
            if record.rated:
                ratings[keys[side]] = before[side].after([(before[side.other], score)]), now
    stored = {(row.player_id, row.variant): row.value for row in evidence.tables["ratings"]}
    for key in stored.keys() | ratings.keys():
        if key not in stored or key not in ratings or abs(stored[key] - ratings[key][0].value) > 0.001:
            yield f"the rating of {key} is {stored.get(key)}, not {ratings.get(key)}"
    for row in evidence.tables["rankings"]:
        if row.value != stored.get((row.player_id, row.variant)):
            yield f"the leaderboard of {row.space} is wrong about player {row.player_id}"
    for row in evidence.tables["tallies"]:
        for score, count in {1: row.wins, 0.5: row.draws, 0: row.losses}.items():
            tallies[row.player_id, row.variant, score] -= count * (not row.place and not row.opponent_id)
    yield from (f"the tally {key} is out by {count}" for key, count in tallies.items() if count)


def standings_match_results(evidence):
    seeds = {row.player_id: row.seed for row in evidence.tables["entrants"]}
    points = Counter()
    pairings = {row.game_id: row for row in evidence.tables["pairings"]}
    for record in (record for record in evidence.records.values() if record.tournament_id):
        if not (pairing := pairings.get(record.id)):
            yield f"tournament game {record.id} has no pairing"
            continue
        outcome, score = record.game.outcome, None
        if outcome:
            winner = outcome.winner is not None and seeds[record.seats[outcome.winner].player.id]
            score = {pairing.first: "2-0", pairing.second: "0-2"}.get(winner, "1-1")
            for side in Side:
                points[record.person(side).name] += {side: 2, None: 1, side.other: 0}[outcome.winner]
        if pairing.score != score:
            yield f"tournament game {record.id} is scored {pairing.score}, not {score}"
    # A round may have ended as the bot was being stopped.
    is_settled = not evidence.tables["tasks"] and not any(
        '"tournament ' in row.job for row in evidence.tables["outbox"]
    )
    for name, total in points.items() if is_settled else ():
        if (shown := evidence.ledger.standings.find(rf"(?m)^ *\d+ +(\d+) +\S+ {name}$")) != str(total):
            yield f"the standings give {name} {shown} points, not {total}"


def losses_on_time_are_fair(evidence):
    """The loser had the board for a whole turn and did nothing, or had shut the bot out of the chat."""
    for record in evidence.lost_on_time:
        venue = evidence.players[record.person(record.game.to_move).name].venue
        last, turn = evidence.moves(record.id)[-1], record.clock.control.per_turn
        if any(start < record.ended_at and end > last.at for start, end in venue.closures):
            continue
        keys = ((place, record.id, last.revision) for place in (*venue.former_places, venue.place))
        seen = next(filter(None, map(evidence.ledger.first_seen.get, keys)), None)
        tries = evidence.ledger.tries.get((record.id, last.revision), [])
        if seen is None or seen + turn > record.ended_at:
            yield f"game {record.id} was lost on time before its board had been there for a turn"
        elif tries and (not turn or tries[0] < seen + turn):
            times = [round(at - seen) for at in (*tries, record.ended_at)]
            yield f"game {record.id} was lost on time after {times[-1]} s, despite tries after {times[:-1]} s"


def chats_show_true_boards(evidence):
    for record, chat, venue in boards_to_check(evidence):
        shown = evidence.ledger.boards[chat.platform, int(chat.id)].get(record.id)
        view = view_of(
            record.game, record.owner_of(chat) if record.computer is None else record.computer.other
        )
        if shown is None:
            if not (venue and venue.closures):
                yield f"{chat.key} was never shown game {record.id}"
        elif shown.revision != (None if record.game.outcome or record.absent else record.revision):
            yield f"{chat.key} shows game {record.id} at revision {shown.revision}, not {record.revision}"
        elif shown.is_result != bool(record.game.outcome):
            yield f"{chat.key} is wrong about whether game {record.id} is over"
        elif shown.picture != picture(view) and text_board(view).strip() not in shown.text:
            yield f"{chat.key} shows the wrong position of game {record.id}"
        elif venue and not venue.holds(shown) and not (shown.is_result and shown.id in venue.deleted):
            yield f"{chat.key} has lost the board of game {record.id}"


def boards_to_check(evidence):
    venues = {player.venue.place: player.venue for player in evidence.players.values()}
    # A clock may run out as the bot is being stopped. That result waits for its next start.
    unsent = {row.chat for row in evidence.tables["outbox"] if '"game_id"' in row.job}
    for record in evidence.records.values():
        for chat, board in record.boards.items() if record.status in (Status.PLAYING, Status.OVER) else ():
            venue = venues.get((chat.platform, int(chat.id)))
            if (not venue.is_closed if venue else board.reachable) and chat.key not in unsent:
                yield record, chat, venue


CHECKS = (
    confirmed_moves_are_stored,
    nothing_is_done_twice,
    games_replay,
    ratings_match_results,
    standings_match_results,
    losses_on_time_are_fair,
    chats_show_true_boards,
)
