"""The schema. Times are Unix seconds, and a chat is the `key` of a `Chat`."""

from storage.tables import core, imports, puzzles, ratings, reviews, tournaments  # noqa: F401
from storage.tables.core import metadata

__all__ = ["metadata"]
