"""What the manual shows as code."""

import re

from tests.programs import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
# A table with this heading leaves out the program's name.
TEXT = re.sub(
    r"(?<=`draughts-bot \.\.\.` \| Does \|\n)(\|.*\n)+",
    lambda table: re.sub(r"(^\| `|`, `)", r"\1draughts-bot ", table[0], flags=re.MULTILINE),
    "\n".join(page.read_text(encoding="utf-8") for page in PAGES),
)
_BLOCK = re.compile(r"```(\w*)\n(.*?)```", re.DOTALL)


def blocks(*languages):
    return [code for language, code in _BLOCK.findall(TEXT) if language in languages]


def shown(start, *languages):
    """The spans, and the lines of those blocks, that start so. Comments and optional parts are left out."""
    spans = re.findall(r"`([^`]+)`", _BLOCK.sub("", TEXT))
    lines = [line for code in blocks(*languages) for line in code.splitlines()]
    bare = (re.sub(r" \[[^]]*\]| \.\.\.|\s+# .*|^\$ ", "", " ".join(code.split())) for code in spans + lines)
    return sorted({code for code in bare if re.match(start, code)})
