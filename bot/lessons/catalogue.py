"""The list of variants, each with what sets it apart."""

from bot.text import Bold, Code, Text, lines
from rules.variants import DEFAULT_VARIANT, VARIANTS


def catalogue() -> Text:
    rows: list[Text] = []
    for size in sorted({variant.board.size for variant in VARIANTS.values()}, reverse=True):
        rows.append((Bold(f"{size}×{size}"),))
        rows += [lines(t"{Code(v.id)}: {v.summary}") for v in VARIANTS.values() if v.board.size == size]
    example = DEFAULT_VARIANT.id
    return lines(
        *rows, "", t"To play one: {Code(f'/play {example}')}", t"To learn it: {Code(f'/rules {example}')}"
    )
