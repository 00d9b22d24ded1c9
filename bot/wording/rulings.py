"""An organiser's rulings: the questions before them, their announcement and their record."""

from collections.abc import Sequence

from bot.text import Bold, Code, Text, lines, spans
from bot.wording import phrases
from bot.wording.standings import called, moment, title
from rules.tournaments.event import Pairing, Score
from storage.rulings import Act, Ruling
from storage.tournaments import Tournament
from storage.values import Person

BAD_EXTENSION = (
    t"Say how much longer, up to 60 days: {Code('/tournament extend 2d')} for every game, or "
    t"{Code('/tournament extend 10m #12')} for one."
)
NO_DEADLINE = "There is no deadline running to extend."
WHICH_GAME = t"Which game? Give its number, as in {Code('/tournament correct #12 2-0')}."
WHICH_PLAYER = t"I find no such player still in it. Give a name, as in {Code('/tournament withdraw Ada')}."
NOBODY_TO_ADMIT = (
    t"I find no such player among those withdrawn or asking to enter. "
    t"A latecomer to a Swiss sends {Code('/tournament join')} first."
)
SAME_SCORE = "That is the result already."
REALLY_CANCEL, DRAW, NEITHER, OLDER = "Yes, cancel it", "Draw", "Neither scores", "Older"
RESULTS = (
    ("2-0 (upper name wins)", "2-0"),
    ("1-1 (draw)", "1-1"),
    ("0-2 (lower name wins)", "0-2"),
    ("0-0 (neither scores)", "0-0"),
)


def not_a_tournament_game(game_id: int) -> str:
    return f"Game #{game_id} is not part of a tournament here."


def which_of(people: Sequence[Person], most: int) -> str:
    names = [phrases.clipped(one.name, 24) for one in people[:most]] + ["another"] * (len(people) > most)
    return f"That could be {phrases.either(names)}. Give the whole name, or mention them."


def already_in(person: Person) -> Text:
    return spans(t"{phrases.name(person)} is in the tournament already.")


def really_withdraw(tournament: Tournament, person: Person) -> Text:
    return spans(
        t"Withdraw {phrases.name(person)} from {title(tournament)}? "
        t"Their results stand, and any game in hand is lost."
    )


def really_admit(tournament: Tournament, person: Person, is_late: bool) -> Text:
    return spans(t"Admit {phrases.name(person)} to {title(tournament)}? {_terms(is_late)}")


def asks_to_enter(tournament: Tournament, organiser: Person, person: Person, is_late: bool) -> Text:
    how = f"enter {title(tournament)} late" if is_late else f"come back into {title(tournament)}"
    return spans(
        t"{called(tournament, [organiser])}, {phrases.name(person)} asks to {how}. {_terms(is_late)}"
    )


def _terms(is_late: bool) -> str:
    return "Missed rounds score nothing." if is_late else "Games already forfeited stay lost."


def player_label(act: Act, person: Person, seed: int | None = None) -> str:
    verb = "Withdraw" if act is Act.WITHDRAW else "Admit"
    return f"{verb} {phrases.clipped(person.name, 20)}{f' (seed {seed})' * bool(seed)}"


def really_cancel(tournament: Tournament) -> Text:
    return spans(t"Cancel {title(tournament)}, and stop its games? That cannot be undone.")


def which_result(game: Pairing, first: Person, second: Person) -> Text:
    now = (
        f"stands at {game.score.rstrip('*')}" if game.score else "is still being played, and would be stopped"
    )
    players = f"{phrases.name(first)} v {phrases.name(second)}"
    return spans(f"Game #{game.game_id}, {players}, {now}. What should it be?")


def wins_label(person: Person, score: Score) -> str:
    return f"{score} {phrases.clipped(person.name, 16)} wins"


def too_late_to_correct(game_id: int | None) -> str:
    return f"That would undo game #{game_id}, which has been played. Correct that one to 0-0 first."


def announcement(tournament: Tournament, ruling: Ruling, affected: Sequence[Person]) -> Text:
    ratings = " Ratings stay as they are." * (tournament.rated and ruling.act in (Act.CORRECT, Act.WITHDRAW))
    return lines(
        t"⚖ {Bold(title(tournament))}: {described(ruling)}{ratings}",
        t"This concerns {called(tournament, affected)}." if affected else None,
    )


def log(tournament: Tournament, rulings: list[Ruling]) -> Text:
    entries = [f"{moment(tournament, ruling.at)}: {described(ruling)}" for ruling in rulings]
    return lines(t"{Bold(title(tournament))} · rulings", *entries or ["There have been none."])


def described(ruling: Ruling) -> str:
    by, about = (
        phrases.clipped(player.person.name, 24) if player else "" for player in (ruling.by, ruling.about)
    )
    match ruling.act:
        case Act.POSTPONE:
            return f"{by} put the start off by {phrases.duration(int(ruling.detail))}."
        case Act.EXTEND:
            games = f"game #{ruling.game_id}" if ruling.game_id else "every game"
            return f"{by} extended the deadline in {games} by {phrases.duration(int(ruling.detail))}."
        case Act.WITHDRAW:
            return f"{by} withdrew {about}{f', who forfeits game #{ruling.game_id}' * bool(ruling.game_id)}."
        case Act.LEAVE:
            return f"{by} left."
        case Act.DROP:
            return f"{by} missed two rounds in a row, and was withdrawn."
        case Act.ADMIT:
            return f"{by} admitted {about}, from the next round."
        case Act.REINSTATE:
            return f"{by} reinstated {about}, from the next round."
        case Act.CORRECT:
            score, _, before = ruling.detail.replace("*", "").partition(" ")
            meaning = {"1-1": "a draw", "0-0": "neither scores"}.get(score, f"{about} wins")
            return f"{by} set game #{ruling.game_id} to {score}: {meaning}. It was {before or 'unfinished'}."
        case Act.CANCEL:
            return f"{by} cancelled it."
