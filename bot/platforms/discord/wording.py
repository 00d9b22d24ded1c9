"""What only Discord has to say."""

from bot.text import Bold, Code, Text, spans

DONE = spans("Got it.")
NOT_SAVED = spans("I could not save that, so nothing has changed. Please try again.")
NO_BOTS = spans(
    "Bots cannot take a seat. Name a person or nobody, or choose the option “computer” to play me."
)
HIDDEN_REPLY = spans(
    t"Discord hides the text of that reply from me. If it was a move, use {Code('/move')}, "
    t"or mention me in the reply."
)


def missing_permissions(names: list[str]) -> Text:
    return spans(t"I cannot play here until an admin gives me {Bold(', '.join(names))} in this channel.")


def start_link(command: str) -> str:
    return f"{command} in a DM with me"
