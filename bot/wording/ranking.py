"""Histories, profiles and leaderboards."""

from datetime import datetime

from bot.text import Bold, Text, Wording, lines
from bot.wording import phrases
from rules.ratings import Rating
from rules.variants import VARIANTS
from storage.history import DRAW, LOSS, WIN, Result, Scope, Tally
from storage.ratings import Ranked
from storage.values import Person

NEWER, OLDER = "‹ Newer", "Older ›"
NOTHING_TO_SHOW = "There are no such games to show here."
NO_LEADERBOARD_IN_PRIVATE = "A leaderboard belongs to a server or group: ask there. /profile has your rating."
NO_CHART = "I could not draw the chart."
_SHORT_NAME = 20
_VERDICTS = {WIN: "🏆 Beat", DRAW: "🤝 Drew with", LOSS: "❌ Lost to", None: "🚫 No result v"}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def not_a_player(words: str) -> Wording:
    return t"“{phrases.clipped(words)}” is not a mention of a player. Put @ before their name."


def no_games(person: Person, scope: Scope) -> Wording:
    return t"{phrases.name(person)} has no finished games{_where(scope)} yet. Start one with /play."


def no_results(person: Person, scope: Scope, variant: str) -> Wording:
    results = f"{VARIANTS[variant].name} results" if variant else "results"
    return t"{phrases.name(person)} has no {results}{_where(scope)} yet. Start a game with /play."


def replay(result: Result) -> str:
    return f"▶ {result.game_id}"


def history(person: Person, scope: Scope, dated: list[tuple[Result, datetime]], this_year: int) -> Text:
    """Two short lines for each game, so that none wraps on a phone."""
    entries = (
        lines(
            t"{_VERDICTS[result.score]} {phrases.clipped(result.opponent, _SHORT_NAME)}{_change(result)}",
            t"#{result.game_id} · {VARIANTS[result.variant].name} · {_day(ended, this_year)}",
        )
        for result, ended in dated
    )
    return lines(
        t"{Bold(phrases.name(person))}: games{_where(scope)}", "", *entries, "", "Tap a number to replay it."
    )


def profile(
    person: Person, scope: Scope, variant: str, rating: Rating | None, tallies: dict[str, Tally]
) -> Text:
    return lines(
        t"{Bold(phrases.name(person))} · {VARIANTS[variant].name}",
        t"Rating: {Bold(str(round(rating.value)))}{' (provisional)' * rating.is_provisional}"
        if rating
        else "No rated games yet.",
        t"Record{_where(scope)}: {_tally(tallies[variant])}",
        t"All variants: {_tally(Tally(*map(sum, zip(*tallies.values(), strict=True))))}"
        if len(tallies) > 1
        else None,
    )


def head_to_head(viewer: Person, tally: Tally | None) -> Wording:
    return t"Against {phrases.name(viewer)}: {_tally(tally) if tally else 'no games yet'}"


def chart_title(variant: str) -> str:
    return f"{VARIANTS[variant].name} rating"


def chart_footing(scope: Scope, games: int) -> str:
    return f"{'The last rated game' if games == 1 else f'The last {games} rated games'}{_where(scope)}"


def chart_described(line: list[int]) -> str:
    return f"A chart of the rating, from {line[0]} to {line[-1]}. Its highest point is {max(line)}."


def no_leaders(variant: str) -> Wording:
    return t"Nobody has finished a rated {VARIANTS[variant].name} game here yet. Start one with /play."


def leaderboard(variant: str, leaders: list[Ranked], further_down: Ranked | None) -> Text:
    shown = [*leaders, *filter(None, [further_down])]
    ratings = list(map(_rating, leaders))
    ranks = [ratings.index(rating) + 1 for rating in ratings]  # Equal ratings share one.
    return lines(
        Bold(f"{VARIANTS[variant].name} leaderboard"),
        *(
            t"{_MEDALS.get(rank, f'{rank}.')} {_ranked(one)}"
            for rank, one in zip(ranks, leaders, strict=True)
        ),
        t"… {_ranked(further_down)}" if further_down else None,
        None
        if all(row.established for row in shown)
        else "? is provisional: it ranks below settled ratings.",
    )


def _ranked(row: Ranked) -> Wording:
    return t"{Bold(_rating(row))} {phrases.clipped(row.name, _SHORT_NAME)}"


def _rating(row: Ranked) -> str:
    return f"{round(row.value)}{'?' * (not row.established)}"


def _where(scope: Scope) -> str:
    return " in this chat" if scope.place else " against you" if scope.opponent_id else ""


def _tally(tally: Tally) -> str:
    return f"{tally.wins} won, {tally.draws} drawn, {tally.losses} lost"


def _change(result: Result) -> str:
    old, new = result.old_rating, result.new_rating
    return "" if old is None or new is None else f" ({new - old:+})"


def _day(moment: datetime, this_year: int) -> str:
    return f"{moment.day} {moment:%b}" + f" {moment.year}" * (moment.year != this_year)
