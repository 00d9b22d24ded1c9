"""Tools for PDN files."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.base import app

if TYPE_CHECKING:
    from rules.pdn import Record


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A PDN file.")],
    variant: Annotated[str | None, typer.Option(help="Read every record as this, whatever its tags.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="A line of JSON for each record.")] = False,
) -> None:
    """Check the games in a PDN file."""
    total = bad = 0
    for total, record in enumerate(records_in(file, variant), 1):
        print(_as_json(record) if as_json else printable(f"{total}. {_described(record)}"))
        bad += record.error is not None
    if not as_json:
        print(f"{total} record{'s' * (total != 1)}, {bad or 'none'} bad.")
    if bad:
        print(f"{bad} of {total} records could not be read in full.", file=sys.stderr)
        raise SystemExit(1)


def records_in(file: Path, variant_name: str | None) -> Iterable[Record]:
    from rules.pdn import MOST_BYTES, decode, read_records
    from rules.variants import find_variant

    variant = None if variant_name is None else find_variant(variant_name)
    with file.open("rb") as stream:
        return read_records(decode(stream.read(MOST_BYTES + 1)), variant)


def players(record: Record) -> str:
    return " - ".join(filter(None, (record.tags.get("White"), record.tags.get("Black"))))


def _fen(record: Record) -> str | None:
    from rules.fen import write_fen

    return write_fen(record.variant.board, record.final) if record.variant and record.final else None


def _as_json(record: Record) -> str:
    variant = record.variant.id if record.variant else None
    return json.dumps(
        {"variant": variant, "plies": len(record.actions), "fen": _fen(record), "error": record.error}
    )


def _described(record: Record) -> str:
    facts = [players(record)]
    if record.variant:
        plies = len(record.actions)
        facts += [
            record.variant.name + " (worked out, as no tag says)" * record.variant_was_inferred,
            f"{plies} {'ply' if plies == 1 else 'plies'}",
            record.result,
        ]
    ending = f"BAD. {record.error}" if record.error else _fen(record)
    hint = " Use --variant." if record.candidates else f" {record.note}" if record.note else ""
    return ": ".join(filter(None, (", ".join(filter(None, facts)), ending))) + hint


def printable(line: str) -> str:
    """A file's text may hold control codes, or letters that this terminal cannot show."""
    encoding = sys.stdout.encoding or "utf-8"
    return "".join(c if c.isprintable() else " " for c in line).encode(encoding, "replace").decode(encoding)
