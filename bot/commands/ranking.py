"""Looking back: /history, /profile and /leaderboard."""

import re
from dataclasses import replace

from bot import hours
from bot.commands.context import Context
from bot.commands.registry import VARIANT_CHOICES, Option, button, command
from bot.keyboards import arrange, payload
from bot.rating_chart import SendProfile
from bot.reply import Button, Refusal, Reply
from bot.request import Command
from bot.text import lines, spans
from bot.wording import ranking as wording
from bot.wording import refusals
from rules.variants import VARIANTS, find_variant
from storage import history, players, ratings
from storage.history import Scope
from storage.values import Person

GAMES_A_PAGE = 8
GAMES_CHARTED = 50
MOST_LEADERS = 10
MOST_OTHER_VARIANTS = 6
_NOBODY = -1  # The id of someone who has never played.
_USERNAME = re.compile(r"@(\w{1,32})")

_PLAYER = Option("player", "Leave it out for your own", person=True)
_VARIANT = Option("variant", "Each has its own rating", choices=VARIANT_CHOICES)


@command("history", "List finished games, and replay them", _PLAYER)
def show_history(context: Context, command: Command) -> Reply:
    person, scope, words = _whose(context, command)
    if words:
        raise Refusal(wording.not_a_player(words))
    return _page(context, scope) or Reply(spans(wording.no_games(person, scope)), private=True)


@button("history")
def turn_page(context: Context, player_id: int, before: int) -> Reply:
    if not (page := _page(context, _visible(context, player_id), before)):
        raise Refusal(wording.NOTHING_TO_SHOW)
    return replace(page, replaces=True)


def _page(context: Context, scope: Scope, before: int = 0) -> Reply | None:
    db, viewer = context.tx.db, context.player
    found = history.latest(db, scope, GAMES_A_PAGE + 1, before)
    if not (shown := found[:GAMES_A_PAGE]):
        return None
    turns = []
    if before and (newer := history.ids_from(db, scope, before, GAMES_A_PAGE + 1)):
        bound = newer[-1] if len(newer) > GAMES_A_PAGE else 0
        turns.append(Button(wording.NEWER, payload("history", scope.player_id, bound)))
    if len(found) > len(shown):
        turns.append(Button(wording.OLDER, payload("history", scope.player_id, shown[-1].id)))
    replays = [Button(wording.replay(row), payload("as-me", "replay", row.game_id)) for row in shown]
    dated = [(row, hours.local(viewer, row.ended_at)) for row in shown]
    person, this_year = players.load(db, scope.player_id).person, hours.local(viewer, context.tx.now).year
    return Reply(wording.history(person, scope, dated, this_year), arrange(replays, turns))


@command("profile", "A player's rating, record and chart", _PLAYER, _VARIANT)
def show_profile(context: Context, command: Command) -> Reply | None:
    person, scope, words = _whose(context, command)
    asked, played = words and find_variant(words).id, history.tallies_of(context.tx.db, scope)
    if (variant := asked or next(iter(played), "")) not in played:
        return Reply(spans(wording.no_results(person, scope, variant)), private=True)
    return profile(context, scope.player_id, variant)


@button("profile")
def profile(context: Context, player_id: int, variant: str) -> Reply | None:
    tx, viewer, chat, scope = context.tx, context.player, context.request.chat, _visible(context, player_id)
    if variant not in (played := history.tallies_of(tx.db, scope)):
        raise Refusal(wording.NOTHING_TO_SHOW)
    rating, _ = ratings.load(tx.db, player_id, variant) or (None, 0)
    text = wording.profile(players.load(tx.db, player_id).person, scope, variant, rating, played)
    if viewer.id not in (player_id, scope.opponent_id):
        against_viewer = history.tallies_of(tx.db, scope._replace(opponent_id=viewer.id))
        text = lines(text, wording.head_to_head(viewer.person, against_viewer.get(variant)))
    buttons = arrange(_other_variants(list(played), variant, "profile", player_id))
    # A line through only their games against the viewer would mislead.
    line = [] if scope.opponent_id else history.rating_line(tx.db, scope, variant, GAMES_CHARTED)
    if not line or context.is_busy:
        return Reply(text, buttons)
    above, below = wording.chart_title(variant), wording.chart_footing(scope, len(line) - 1)
    task = SendProfile(
        chat=chat, text=text, buttons=buttons, line=line, above=above, below=below, theme=context.looks.theme
    )
    task.submit(tx, chat.platform, viewer)
    return None


@command("leaderboard", "The best players in this server or group", _VARIANT, needs_player=False)
def show_leaderboard(context: Context, command: Command) -> Reply:
    words = command.words.strip()
    return _leaderboard(context, words and find_variant(words).id)


@button("leaderboard")
def switch_leaderboard(context: Context, variant: str) -> Reply:
    if variant not in VARIANTS:
        raise Refusal(refusals.UNKNOWN_BUTTON)
    return replace(_leaderboard(context, variant), replaces=True)


def _leaderboard(context: Context, asked: str) -> Reply:
    db, chat, usual = context.tx.db, context.request.chat, context.space.variant
    if chat.private:
        raise Refusal(wording.NO_LEADERBOARD_IN_PRIVATE)
    ranked = ratings.ranked_variants(db, chat.space)
    variant = asked or (usual if usual in ranked or not ranked else ranked[0])
    buttons = arrange(_other_variants(ranked, variant, "leaderboard"))
    if not (leaders := ratings.leaders(db, chat.space, variant, MOST_LEADERS)):
        return Reply(spans(wording.no_leaders(variant)), buttons, private=not ranked)
    viewer = players.find(db, context.request.person)
    own = ratings.ranking_of(db, chat.space, variant, viewer.id) if viewer else None
    return Reply(wording.leaderboard(variant, leaders, None if own in leaders else own), buttons)


def _other_variants(variants: list[str], shown: str, *pressed: object) -> list[Button]:
    others = [variant for variant in variants if variant != shown][:MOST_OTHER_VARIANTS]
    return [Button(VARIANTS[variant].name, payload(*pressed, variant)) for variant in others]


def _visible(context: Context, player_id: int) -> Scope:
    """Those of the player's games that everyone who reads the answer may see."""
    request, viewer = context.request, context.player
    here = Scope(player_id, request.chat.key)
    if not request.is_private:
        return here
    if player_id == viewer.id:
        return Scope(player_id)
    # A keyboard that people share is both a private chat and a place where others play.
    return here if history.latest(context.tx.db, here, 1) else Scope(player_id, opponent_id=viewer.id)


def _whose(context: Context, command: Command) -> tuple[Person, Scope, str]:
    """Who is named, replied to or asking, as the sender called them; their games; and the other words."""
    db, request, viewer = context.tx.db, context.request, context.player
    typed = (
        Person(request.person.platform, "", f"@{name}", name) for name in _USERNAME.findall(command.words)
    )
    named = [*command.mentioned, *typed]
    if len(named) > 1:
        raise Refusal(refusals.named_twice("player"))
    person = named[0] if named else request.replied_to or viewer.person
    known = person if person.id else players.by_username(db, person.platform, person.username)
    player = players.find(db, known) if known else None
    return (
        person,
        _visible(context, player.id if player else _NOBODY),
        _USERNAME.sub("", command.words).strip(),
    )
