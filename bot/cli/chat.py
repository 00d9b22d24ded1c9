"""Serving chats, and the chat in the terminal."""

from typing import Annotated

import typer

from bot.cli.base import Fen, app, fail, load_settings, loading, read_game

NO_TOKEN = (
    "No token is set. Get one from @BotFather in Telegram or from "
    "https://discord.com/developers/applications, and put it in .env as TELEGRAM_TOKEN or DISCORD_TOKEN "
    "(see docs/telegram.md and docs/discord.md)."
)
OPTIONS_HAVE_NAMES = (
    "Name only the variant, and give the rest as options: draughts-bot play english --clock 5+3. "
    "To play the computer, add --level 3."
)


@app.command()
def run() -> None:
    """Serve each platform that has a token."""
    settings = load_settings()
    if not (settings.discord_token or settings.telegram_token):
        fail(NO_TOKEN)
    with loading():
        import asyncio

        from bot import logs, serving
        from bot.platforms.base import SetupError

    logs.start_logging(settings)
    try:
        if not asyncio.run(serving.serve(settings)):
            raise SystemExit(1)
    except SetupError as error:
        fail(str(error))


@app.command(context_settings={"allow_extra_args": True})
def play(
    context: typer.Context,
    variant: Annotated[
        str | None, typer.Argument(metavar="[VARIANT]", help="Nigerian unless you choose.")
    ] = None,
    fen: Fen = None,
    clock: Annotated[
        str | None, typer.Option(help="30s or 2m a turn, 5+3, 1d to 14d a move, or none.")
    ] = None,
    level: Annotated[int | None, typer.Option(min=1, max=8, help="Play the computer, from 1 to 8.")] = None,
) -> None:
    """Play in the terminal. With no arguments, resume an unfinished game."""
    from rules.clocks import read_time_control
    from rules.variants import DEFAULT_VARIANT

    if context.args or (variant and (variant[0].isdigit() or variant.lower() == "computer")):
        fail(OPTIONS_HAVE_NAMES)
    game = read_game(DEFAULT_VARIANT.id if variant is None else variant, fen)
    control = read_time_control("none" if clock is None else clock)
    database_url = load_settings().database_url
    with loading():
        import asyncio

        from bot.commands.terms import Terms
        from bot.platforms.terminal.sitting import play_in_terminal

    terms = Terms(game, control, game.to_move, level=level, casual=True)
    asyncio.run(play_in_terminal(database_url, terms, resume=(variant, fen, clock, level) == (None,) * 4))
