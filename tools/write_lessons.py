"""Write the lessons of /rules and /tips into docs/. Run it with `uv run python -m tools.write_lessons`."""

from collections.abc import Iterator
from pathlib import Path

from bot.lessons.page import OURS_EXPLAINED, Page
from bot.lessons.rulebook import rulebook
from bot.lessons.tips import tips
from bot.text import Code, Text, plain
from bot.views import view_of
from renderers.picture import picture
from renderers.text import describe, text_board
from rules.variants import VARIANTS, Variant

DOCS = Path(__file__).parent.parent / "docs"
GENERATED_FOLDERS = ("rules", "tips")
_NOTICE = "<!-- Written from bot/lessons/ by `uv run python -m tools.write_lessons`. Do not edit. -->"


def documents() -> dict[str, str]:
    """Each page's text, by its path under docs/."""
    pages = {"rules.md": _index(), "tips.md": _tips()} | {
        f"rules/{variant.id}.md": _rules(variant) for variant in VARIANTS.values()
    }
    return {path: "\n\n".join((_NOTICE, *blocks)) + "\n" for path, blocks in pages.items()}


def picture_path(tip: Page) -> str:
    return f"tips/{tip.title.lower().replace(' ', '-')}.png"


def _index() -> Iterator[str]:
    yield "# Rules"
    yield (
        "In a chat, `/variants` gives this list and `/rules russian` gives a variant's page, with pictures. "
        "`/rules` alone explains the game that you are playing. For strategy, see [Tips](tips.md)."
    )
    rows = (
        f"| [{v.name}](rules/{v.id}.md) | `{v.id}` | {v.board.size}×{v.board.size} "
        f"| {v.summary.capitalize()} |"
        for v in VARIANTS.values()
    )
    yield "\n".join(("| Variant | Name to type | Board | In short |", "|---|---|---|---|", *rows))


def _rules(variant: Variant) -> Iterator[str]:
    yield f"# {variant.name} rules"
    yield "One of the [variants](../rules.md)."
    yield OURS_EXPLAINED
    for page in rulebook(variant):
        yield from _section(page, f"```text\n{text_board(view_of(page.game))}\n```")


def _tips() -> Iterator[str]:
    yield "# Tips"
    yield (
        "`/tips` shows these in a chat. The ideas are those of the draughts guides of Jaques of London and "
        "Naija Game Arena; the words and the positions are ours. They assume the [rules](rules.md)."
    )
    for page in tips():
        alt = describe(view_of(page.game))
        yield from _section(page, f'<img src="{picture_path(page)}" width="360" alt="{alt}">')


def _section(page: Page, diagram: str) -> Iterator[str]:
    yield f"## {page.title}"
    yield from (_markdown(text) for text in page.paragraphs if plain(text) != OURS_EXPLAINED)
    yield diagram


def _markdown(text: Text) -> str:
    marked = (f"`{span.text}`" if isinstance(span, Code) else plain((span,)) for span in text)
    return "".join(marked).replace("• ", "- ")


def main() -> None:
    for folder in GENERATED_FOLDERS:
        (DOCS / folder).mkdir(exist_ok=True)
    for path, text in documents().items():
        (DOCS / path).write_text(text, encoding="utf-8", newline="\n")
    for tip in tips():
        (DOCS / picture_path(tip)).write_bytes(picture(view_of(tip.game)))


if __name__ == "__main__":
    main()
