"""A guess at a misspelt word."""

from difflib import get_close_matches

from bot.text import Code, Wording
from rules.variants import BY_ANY_NAME


def variant_like(word: str) -> Wording:
    """Only a close one: “Friday” is no slip for “frisian”."""
    close = get_close_matches(word[:40], BY_ANY_NAME, n=1, cutoff=0.8)
    return t" Did you mean {Code(close[0])}?" if close else ""
