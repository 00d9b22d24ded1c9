"""What only the terminal has to say."""

from bot.reply import File
from bot.wording import phrases
from storage.values import Person

HINT = "Type a move, a button such as #1, /help or /quit."
ACCEPT_AS_SOMEONE = "To accept as someone else, put their name first: “Ada: #Accept”."
NOTHING_TO_SAVE = "There is no picture to save. /gif saves a game as an animation."


def banner(database: str, resumed: bool) -> str:
    opening = (
        "Resuming your unfinished game; name a variant to start a new one." if resumed else "A new game."
    )
    return f"{opening}\nGames are kept in {database}"


def answer_as(person: Person) -> str:
    return f"To answer, type “{phrases.name(person)}: #1” or “{phrases.name(person)}: #2”."


def no_such_button(typed: str) -> str:
    return f"There is no button {phrases.clipped(typed)}. Send /board to see them again."


def how_to_save(picture: File) -> str:
    return f"This comes with a picture. /save puts it in this folder, as {picture.name}."
