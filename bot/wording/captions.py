"""The text of a challenge, and the text under a board."""

from datetime import UTC, datetime

from bot.text import Bold, Code, Countdown, Mention, StartLink, Text, Wording, lines
from bot.wording import phrases
from rules.draws import Draw
from rules.fen import colours, hands
from rules.game import Action, Ending, Outcome, Side, first_side
from rules.traits import Decline
from rules.variants import Variant
from storage.records import GameRecord, Status
from storage.values import Chat, Person

_COUNTS = {
    Draw.NO_PROGRESS: "{moves} moves each with no capture and no {man} moving forward",
    Draw.NO_CAPTURE_OR_CROWNING: "{moves} moves each with no capture or crowning",
    Draw.ONLY_KINGS_MOVED: "{moves} moves each by kings alone, with no capture",
    Draw.LONE_KING: "a lone king held out for {moves} moves",
    Draw.LONE_KING_ON_LONG_DIAGONAL: "a lone king held the long diagonal for {moves} moves",
    Draw.ONE_PIECE_EACH: "each side has one piece left",
    Draw.TOO_LONG: "the game reached {moves} moves",
}


def caption(record: GameRecord, chat: Chat, now: float, pings: set[Side], notice: Text) -> Text:
    if record.status not in (Status.PLAYING, Status.OVER):
        return lines(notice or None, _challenge(record, chat, now, bool(pings)))
    game, outcome = record.game, record.game.outcome
    first = first_side(game.variant)
    event = f" · tournament T{record.tournament_id}" if record.tournament_id else ""

    def who(side: Side, wanted: bool) -> Wording:
        person = record.person(side)
        return Mention(person) if wanted and side in pings else phrases.name(person)

    tag = phrases.side_tag(record, game.to_move) * phrases.are_namesakes(record)
    mover = t"{who(game.to_move, True)}{tag}"
    return lines(
        notice or None,
        t"{Bold(game.variant.name)} · game #{record.id}{event}",
        *(
            _player(record, side, who(side, bool(outcome) or side is not game.to_move), now)
            for side in (first, first.other)
        ),
        *(_action(record, action) for action in game.last),
        result(record, outcome) if outcome else _turn(record, mover, now),
        *(_away(record, side, now) for side in Side),
        _rating_changes(record),
    )


def terms(record: GameRecord) -> list[Wording | None]:
    game, variant, size = record.game, record.game.variant, record.game.variant.board.size
    order = "first" if record.challenger is game.to_move else "second"
    rated = "rated" if record.rated else "unrated"
    return [
        t"{Bold(variant.name)}, {size}×{size}, {phrases.time_control(record.clock.control)}, {rated}.",
        huffing_rule(variant),
        None if record.from_usual_start else t"From {Code(record.start)}",
        t"{phrases.player(record, record.challenger)} moves {order}."
        if record.sides_chosen
        else "Sides are drawn by lot.",
    ]


def _away(record: GameRecord, side: Side, now: float) -> Wording | None:
    until = record.seats[side].player.away_until
    if until <= now or not record.honours_vacations:
        return None
    return (
        t"🏖 {phrases.player(record, side)} is away until {phrases.date(datetime.fromtimestamp(until, UTC))}."
    )


def _rating_changes(record: GameRecord) -> Wording | None:
    changes = (
        f"{phrases.player(record, side)} {new} ({new - old:+})"
        for side, (old, new) in record.rating_changes.items()
    )
    return f"Ratings: {', '.join(changes)}" if record.rating_changes else None


def huffing_rule(variant: Variant) -> str:
    if variant.traits.decline == Decline.NOBODY:
        return "Captures are compulsory, and there is no huffing."
    if variant.traits.decline == Decline.KINGS:
        return f"{variant.men.capitalize()} must capture. A king that skips a capture may be huffed."
    if variant.traits.huff_takes_turn:
        return "Any piece that skips a capture may be huffed."
    return "Any piece that skips a capture may be huffed, or the capture forced."


def result(record: GameRecord, outcome: Outcome) -> Wording:
    variant, mover = record.game.variant, phrases.player(record, record.game.to_move)
    if record.forfeited_by:
        return _forfeit(record, outcome)
    if outcome.winner is not None:
        winner, loser = (phrases.player(record, side) for side in (outcome.winner, outcome.winner.other))
        stuck = winner if variant.traits.no_move_wins else loser
        reason = {
            Ending.NO_PIECES: f"{stuck} has no pieces left",
            Ending.BLOCKED: f"{stuck} is blocked and cannot move",
            Ending.FIRST_KING: "first to make a king",
            Ending.RESIGNATION: f"{loser} resigned",
            Ending.TIME: f"{loser} ran out of time",
        }[outcome.ending]
        return t"🏆 {Bold(f'{winner} wins')}: {reason}."
    if outcome.ending is Ending.MOVE_COUNT:
        kind, moves = outcome.rule.split()
        return t"{Bold('Draw')}: {_COUNTS[Draw[kind]].format(moves=moves, man=variant.man)}."
    headline, reason = {
        Ending.AGREEMENT: ("Draw", "both players agreed"),
        Ending.REPETITION: ("Draw", "the same position came up three times"),
        Ending.ABORTED: ("Aborted", "called off before both had moved, so there is no result"),
        Ending.NO_FIRST_MOVE: ("Aborted", f"{mover} made no first move in time, so there is no result"),
        Ending.STOPPED_BY_ADMIN: ("Aborted", "an admin stopped the game, so there is no result"),
    }[outcome.ending]
    if outcome.ending is Ending.STOPPED_BY_ADMIN and record.tournament_id:
        headline, reason = "Stopped", "the organiser or an admin ended the game"
    return t"{Bold(headline)}: {reason}."


def _forfeit(record: GameRecord, outcome: Outcome) -> Wording:
    loser, *both = record.forfeited_by
    if both:
        return t"{Bold('Double forfeit')}: neither player showed up, so neither scores."
    missed = "did not show up" if record.absent else "made no first move in time"
    reason = missed if outcome.ending is Ending.NO_FIRST_MOVE else "is not playing this game"
    headline = Bold(f"{phrases.player(record, loser.other)} wins by forfeit")
    return t"🏆 {headline}: {phrases.player(record, loser)} {reason}."


def waiting_for_ready(record: GameRecord, now: float) -> Wording:
    names = " and ".join(sorted(phrases.player(record, side) for side in record.absent))
    return t"⏳ Waiting for {names} to press Ready. No-shows forfeit {countdown(record, now) or ''}."


def _challenge(record: GameRecord, chat: Chat, now: float, ping: bool) -> Text:
    game, challenger = record.game, record.person(record.challenger)
    variant, who = game.variant, phrases.name(challenger)
    if record.status is not Status.CHALLENGE:
        fate = "was cancelled" if record.status is Status.CANCELLED else "expired unanswered"
        return lines(t"The challenge from {who} to {variant.name} draughts {fate}.")
    invited = None
    if seat := record.seats.get(record.challenger.other):
        invited = seat.player.person
    elif username := record.invited_username:
        invited = Person(challenger.platform, "", f"@{username}", username)
    guest = invited and (Mention(invited) if ping else phrases.name(invited))
    return lines(
        t"{Bold(who)} challenges {guest or 'anyone'} to a game.",
        *terms(record),
        t"The challenge expires {countdown(record, now) or ''}.",
        t"Send this to your opponent: {StartLink(record.code)}"
        if record.code and chat == challenger.private_chat
        else None,
    )


def _player(record: GameRecord, side: Side, who: Wording, now: float) -> Wording:
    game, variant = record.game, record.game.variant
    pieces = colours(game.position)[side]
    men, kings = (pieces & ~game.position.kings).bit_count(), (pieces & game.position.kings).bit_count()
    facts = (
        f"{men} {variant.man if men == 1 else variant.men}" * bool(men or not kings),
        phrases.counted(kings, "king") * bool(kings),
        f"{hands(game.position)[side]} in hand" * variant.traits.reentry,
    )
    is_running = side is game.to_move and game.both_have_moved and not record.paused
    clock = record.clock.end_turn(side, now, increments=0) if is_running else record.clock
    bank = f" · {phrases.stopwatch(clock.banks[side])}" * bool(record.clock.control.bank)
    holdings = ", ".join(filter(None, facts))
    return t"{phrases.DISCS[side]} {who}{phrases.side_tag(record, side)} · {holdings}{bank}"


def _action(record: GameRecord, action: Action) -> Wording:
    who = phrases.player(record, action.side)
    if action.kind == "huff":
        return t"{who} huffed the piece on {action.text[1:]}, which could have captured {action.missed}."
    if action.kind == "force":
        return t"{who} forced the capture: {action.text} is taken back, as it missed {action.missed}."
    return t"Last move: {who} {action.text}"


def _turn(record: GameRecord, who: Wording, now: float) -> Wording:
    game, due = record.game, countdown(record, now)
    if record.absent:
        return waiting_for_ready(record, now)
    if record.paused:
        return t"⏸ Paused. {who}, press Resume when ready, or the clock will restart {due or ''}."
    if record.computer is game.to_move:
        return t"▶ {who} is thinking…"
    huff = None
    if game.position.liable:
        board, offender = game.variant.board, phrases.player(record, game.to_move.other)
        squares = phrases.either([board.names[square] for square in board.in_order(game.position.liable)])
        choice = (
            "and then move, force the capture, or just move"
            if game.can_force
            else "in place of a move, or let it go"
        )
        huff = t"🔥 {offender} skipped a capture! Huff {squares} {choice}."
    if due is None or not (game.both_have_moved or record.clock.control.is_timed):
        time = t""
    else:
        time = t" · time runs out {due}" if game.both_have_moved else t" · first move due {due}"
    return lines(huff, t"▶ {who} to {'capture' if game.position.forced else 'move'}{time}")


def countdown(record: GameRecord, now: float) -> Countdown | None:
    if record.allowance is None:
        return None
    back = record.seats[record.game.to_move].player.away_until if record.honours_vacations else 0
    ends = (max(now, back) if record.clock.started is None else record.clock.started) + record.allowance
    return Countdown(ends, f"in {phrases.duration(ends - now)}")
