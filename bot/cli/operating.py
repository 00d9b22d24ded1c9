"""Looking after a bot."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.base import app, load_settings, loading


@app.command()
def doctor() -> None:
    """Check the settings, tokens, database and engine."""
    settings = load_settings()
    print("ok   Settings: all can be read.", flush=True)
    with loading():
        import asyncio
        import logging

        from bot.doctor import examine
        from bot.logs import start_logging

    async def report() -> bool:
        healthy = True
        async for is_sound, finding in examine(settings):
            print("ok  " if is_sound else "FAIL", finding, flush=True)
            healthy &= is_sound
        return healthy

    start_logging(settings, logging.ERROR)
    raise SystemExit(0 if asyncio.run(report()) else 1)


@app.command()
def backup(file: Annotated[Path, typer.Argument(metavar="FILE", help="A new SQLite file.")]) -> None:
    """Copy the database, safely while the bot runs."""
    with loading():
        import asyncio

        from storage.addresses import read_address
        from storage.copying import back_up

    address = read_address(load_settings().database_url)
    asyncio.run(back_up(address, file))
    print(f"Copied {address} to {file}")


@app.command()
def move_database(url: Annotated[str, typer.Argument(metavar="URL", help="An empty database.")]) -> None:
    """Copy everything to another database, such as PostgreSQL. Stop the bot first."""
    with loading():
        import asyncio

        from storage.addresses import read_address
        from storage.copying import move

    source, target = read_address(load_settings().database_url), read_address(url)
    rows = asyncio.run(move(source, target))
    print(f"Copied {sum(rows.values())} rows, with {rows['games']} games, to {target}")
