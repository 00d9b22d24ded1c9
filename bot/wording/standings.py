"""A tournament's invitation, its standings, and the news of its rounds."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.text import Block, Bold, Countdown, Mention, Place, Text, Wording, lines, spans
from bot.tournaments.state import State
from bot.wording import captions, phrases
from rules.tournaments.event import BYE, WIN, Format, Pairing
from rules.tournaments.standings import Standing, champions
from storage.tournaments import Tournament
from storage.values import Chat, Person

# With the longest names, a message still fits Discord's 2,000 characters.
MOST_ROWS, MOST_GAMES, MOST_NAMES = 16, 12, 32
LABELS = {
    "join": "Join",
    "leave": "Leave",
    "start": "Start",
    "table": "Table",
    "game": "My game",
    "export": "Export",
}
FORMATS = {
    Format.ROUND_ROBIN: "Round robin",
    Format.DOUBLE_ROUND_ROBIN: "Double round robin",
    Format.SWISS: "Swiss",
    Format.KNOCKOUT: "Knock-out",
}


def title(tournament: Tournament) -> str:
    return f"{tournament.name} (T{tournament.id})" if tournament.name else f"Tournament T{tournament.id}"


def figure(number: float) -> str:
    return f"{number:.1f}".removesuffix(".0")


def moment(tournament: Tournament, at: float) -> str:
    local = datetime.fromtimestamp(at, ZoneInfo(tournament.zone))
    zone = f"{local:%Z}"  # Where a zone has no short name, this is its offset.
    return f"{phrases.date(local)} at {local:%H:%M} {'UTC' * (zone[0] in '+-')}{zone}"


def round_name(tournament: Tournament, round: int) -> str:
    if tournament.format is not Format.KNOCKOUT:
        return f"Round {round} of {tournament.rounds}"
    names = {0: "Final", 1: "Semi-finals", 2: "Quarter-finals"}
    return names.get(tournament.rounds - round, f"Last {2 << tournament.rounds - round}")


def invitation(state: State, now: float) -> Text:
    tournament, names = state.tournament, [state.name(seed) for seed in state.field]
    more = f" and {len(names) - MOST_NAMES} more" * (len(names) > MOST_NAMES)
    rounds = f" of {phrases.counted(tournament.rounds, 'round')}" * bool(tournament.rounds)
    return lines(
        t"🏆 {Bold(title(tournament))} is open for entries.",
        t"{FORMATS[tournament.format]}{rounds}, {tournament.variant.name}, "
        t"{phrases.time_control(tournament.control)}, {'rated' if tournament.rated else 'unrated'}.",
        captions.huffing_rule(tournament.variant),
        "Openings are drawn by lot, and played with both colours." if tournament.balloted else None,
        "A level match is played again once. If it is still level, the higher seed goes on."
        if tournament.format is Format.KNOCKOUT
        else None,
        _start(tournament, now),
        "",
        t"{Bold(phrases.counted(len(names), 'player'))}: {', '.join(names[:MOST_NAMES])}{more}"
        if names
        else "Nobody has joined yet.",
    )


def cancelled(tournament: Tournament) -> Text:
    return spans(t"{Bold(title(tournament))} was cancelled.")


def standings(state: State, table: list[Standing], games: list[Pairing], threads: Mapping[int, Chat]) -> Text:
    tournament, kind = state.tournament, state.event.format
    round = round_name(tournament, state.event.round)
    heading = t"🏆 {Bold(title(tournament))} · {'Final standings' if tournament.is_over else round}"
    # What is still being played comes first, as it is what holds up the round.
    listed = sorted(games, key=lambda game: bool(game.score))
    results = (
        *(game_line(state, game, threads.get(game.game_id or 0)) for game in listed[:MOST_GAMES]),
        f"…and {len(games) - MOST_GAMES} more. My game finds yours." if len(games) > MOST_GAMES else None,
        "Press Ready on your board." if tournament.control.is_quick else None,
    )
    if kind is Format.KNOCKOUT and tournament.is_over:
        return lines(heading, *(f"{one.place}. {state.name(one.seed)}" for one in table[:4]))
    if kind is Format.KNOCKOUT:
        return lines(heading, *results)
    has_buchholz = kind is Format.SWISS
    figures = [
        ["", "Pts", *["Bh"] * has_buchholz, "SB"],
        *(
            [figure(number) for number in (place, points, *[buchholz] * has_buchholz, berger)]
            for place, _, points, buchholz, berger, _ in table[:MOST_ROWS]
        ),
    ]
    widths = [max(map(len, column)) for column in zip(*figures, strict=True)]
    names = ["", *(state.name(one.seed) + " (left)" * state.field[one.seed].withdrawn for one in table)]
    rows = (
        " ".join([*map(str.rjust, row, widths, strict=True), name])
        for row, name in zip(figures, names, strict=False)
    )
    return lines(
        heading,
        Block("\n".join(rows)),
        f"…and {len(table) - MOST_ROWS} more in the Table." if len(table) > MOST_ROWS else None,
        tie_breaks(kind),
        *(() if tournament.is_over else ("", *results)),
    )


def byes(tournament: Tournament, round: int, people: Sequence[Person]) -> Text:
    worth = {
        Format.SWISS: f"It counts as a win: {WIN * tournament.legs} points.",
        Format.KNOCKOUT: "You go straight through.",
    }.get(tournament.format, "Everyone sits out in turn.")
    where = f"{title(tournament)} · {round_name(tournament, round)}"
    return lines(t"{called(tournament, people)}: you have a bye in {where}. {worth}")


def winners(state: State, table: list[Standing]) -> Text:
    event, best = state.event, champions(state.event, table)
    if not best:
        return spans(t"{Bold(title(state.tournament))} is over, with no winner.")
    who = called(state.tournament, (state.field[one.seed].player.person for one in best[:MOST_GAMES]))
    others = f" and {len(best) - MOST_GAMES} more" * (len(best) > MOST_GAMES)
    points, is_league = best[0].points, event.format is not Format.KNOCKOUT
    level = sum(one.points == points and one.seed not in event.withdrawn for one in table)
    how = f" with {phrases.counted(points, 'point')}{', on tie-break' * (len(best) == 1 < level)}" * is_league
    return lines(
        t"🏆 {who}{others} {'wins' if len(best) == 1 else 'share'} {Bold(title(state.tournament))}{how}!",
        "Those who left cannot win." if table[0].seed in event.withdrawn else None,
        f"It ends after round {event.round}, as those who are left cannot be paired again."
        if event.round < event.rounds
        else None,
    )


def thread_title(state: State, game: Pairing) -> str:
    again = f", game {game.leg + 1}" * bool(game.leg)
    return (
        f"T{state.tournament.id} R{game.round}{again}: {state.name(game.first)} v {state.name(game.second)}"
    )


def called(tournament: Tournament, people: Iterable[Person]) -> Text:
    """Their names, which ping whoever is still on the tournament's platform."""
    names = (Mention(one) if tournament.chat.is_on(one.platform) else phrases.name(one) for one in people)
    return tuple(span for name in names for span in (", ", name))[1:]


def tie_breaks(kind: Format) -> str:
    return (
        f"Win 2, draw 1. Ties: {'Buchholz (Bh), ' * (kind is Format.SWISS)}Sonneborn-Berger (SB), then wins."
    )


def game_line(state: State, game: Pairing, thread: Chat | None = None) -> Wording:
    if game.second == BYE:
        return f"{state.name(game.first)} has a bye"
    score = f"{game.score.rstrip('*').replace('-', '–')}" if game.score else "v"
    number, forfeit = f"#{game.game_id} " * bool(game.game_id), bool(game.score and game.score.is_forfeit)
    players = f"{state.name(game.first)} {score} {state.name(game.second)}{' (forfeit)' * forfeit}"
    return t"{number}{Place(thread, players) if thread else players}"


def _start(tournament: Tournament, now: float) -> Wording:
    if (at := tournament.starts_at) is None:
        return "The organiser starts it."
    return t"It starts {Countdown(at, f'in {phrases.duration(at - now)}')}, on {moment(tournament, at)}."
