"""The names and captions of exported files."""

from bot.score import Score
from bot.text import Code, Mention, Text, lines
from bot.wording import phrases, viewer
from storage.values import Person

FAILED = "I could not make that file. Please try again."
SENT_PRIVATELY = "I am sending your games to you in private."
PRIVATE_CLOSED = (
    t"I cannot send you private messages. Open a private chat with me, and send {Code('/pdn all')} there."
)
SEND_ANYWAY = "Send it"


def file_name(score: Score, suffix: str) -> str:
    return f"game-{score.reference.replace('.', '-')}.{suffix}"


def pdn_caption(score: Score) -> Text:
    everything = t"{Code('/pdn all')} sends all your games in one file." if score.game_id else None
    return lines(viewer.heading(score), _fault(score), everything)


def animation_caption(score: Score, most_plies: int, size: int) -> Text:
    plies = len(score.steps)
    return lines(
        t"{viewer.heading(score)} · {_size(size)}",
        t"Only the first {most_plies} of its {plies} steps fit." if plies > most_plies else None,
        _fault(score),
    )


def really_animate(size: int) -> Text:
    return lines(t"That animation is about {_size(size)}. /replay steps through the game as text.")


def animation_described(score: Score) -> str:
    return f"A game of {score.variant.name} draughts between {' and '.join(score.names)}, move by move."


def not_delivered(person: Person) -> Text:
    return lines(t"{Mention(person)}, {PRIVATE_CLOSED}")


def collection_name(part: int) -> str:
    return "my-games.pdn" if part == 1 else f"my-games-{part}.pdn"


def collection(games: int, part: int, parts: int) -> Text:
    return lines(f"Your {phrases.counted(games, 'game')}{f', part {part} of {parts}' * (parts > 1)}.")


def _fault(score: Score) -> str | None:
    return f"⚠️ {score.error}" if score.error else None


def _size(size: int) -> str:
    return f"{size / 1000:.0f} KB" if size < 1_000_000 else f"{size / 1_000_000:.1f} MB"
