"""The `referee` command. Each subcommand imports what it needs, to start fast and stay small."""

import asyncio
import logging
import os
import sys
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from pydantic import ValidationError

from bot import limits
from bot.settings import Settings
from bot.store.engine.upkeep import UnusableDatabase

# A traceback with locals would print the token.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def main() -> None:
    try:
        app()
    except UnusableDatabase as error:
        sys.exit(str(error))


@app.callback(invoke_without_command=True)
def default(context: typer.Context) -> None:
    """Referee Deadwars and Persia. On its own: serve if a token is set, and otherwise play."""
    if context.invoked_subcommand:
        return
    if _settings().discord_token:
        serve()
    else:
        typer.echo("DISCORD_TOKEN is not set, so this is the terminal table.", err=True)
        play()


@app.command()
def serve() -> None:
    """Run the Discord bot."""
    settings = _settings()
    if settings.discord_token is None:
        _fail("DISCORD_TOKEN is not set. Put the bot's token in the environment or in .env.")
    from bot.slash.serve import CannotServe, run

    _log_to_stderr(settings.log_level)
    if "RAILWAY_PROJECT_ID" in os.environ:  # Railway marks all of standard error as errors
        _move_news_to_stdout()
    try:
        asyncio.run(run(settings, settings.discord_token.get_secret_value()))
    except CannotServe as error:
        _fail(str(error))


@app.command()
def play(
    db: Annotated[Path | None, typer.Option(help="The database; REFEREE_DB if left out.")] = None,
    json: Annotated[bool, typer.Option("--json", help="One line of JSON for each line.")] = False,
) -> None:
    """Play at the terminal table: the same commands and cards, with no Discord."""
    from bot.terminal.loop import run

    _log_to_stderr("ERROR")
    run(db or _settings().referee_db, as_json=json)


@app.command()
def demo(
    port: Annotated[
        int | None, typer.Option(help="The local port; any free one if left out.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Try the real bot in a local browser page, with no token."""
    try:
        from bot.slash.demo import run
    except ModuleNotFoundError:
        _fail('The demo needs its extra. In the project\'s folder, run: pip install ".[demo]"')
    _log_to_stderr("WARNING")
    asyncio.run(run(port, open_browser=browser))


@app.command()
def verify(file: Annotated[Path, typer.Argument(help="A file from /battle export.")]) -> None:
    """Check an exported battle offline: its seal, every die, and its results."""
    from bot.app.verify import verify_file

    sound, lines = verify_file(file)
    typer.echo("\n".join(lines))
    raise typer.Exit(0 if sound else 1)


@app.command()
def report(
    file: Annotated[Path, typer.Argument(help="A file from /battle export or /campaign export.")],
    out: Annotated[
        Path | None,
        typer.Option(help="An .html or .md file, or a folder for both; here if left out."),
    ] = None,
) -> None:
    """Write an exported battle's story, or a campaign's chronicle."""
    from bot.terminal.report import run
    from rules.errors import Refusal

    try:
        typer.echo("\n".join(map(str, run(file, out))))
    except Refusal as refusal:
        _fail(str(refusal))


@app.command()
def simulate(
    warband: Annotated[str, typer.Argument(help="A built-in warband, or a roster file.")],
    enemy: Annotated[str, typer.Argument(help="Another, or the same.")],
    game: Annotated[
        str | None, typer.Option(help="A built-in warband's own if left out, else deadwars.")
    ] = None,
    field: Annotated[
        str | None, typer.Option(help="Built in, random-N or a file; open if left out.")
    ] = None,
    scenario: Annotated[str, typer.Option(help="What is fought for.")] = "rout",
    house: Annotated[
        str | None, typer.Option(help="House rules, such as 'starting-morale 10, naturals six'.")
    ] = None,
    players: Annotated[
        str, typer.Option(help="Who plays each warband: easy, normal or hard.")
    ] = "normal,normal",
    games: Annotated[
        int, typer.Option(min=1, max=limits.SIMULATED_GAMES, help="How many to play.")
    ] = 200,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    json: Annotated[bool, typer.Option("--json", help="The result as one line of JSON.")] = False,
) -> None:
    """Have the computer play two warbands against each other, on every core."""
    from bot.terminal.simulate import run
    from rules.errors import Refusal

    try:
        run(
            (warband, enemy),
            game=game,
            field=field,
            scenario=scenario,
            house=house,
            players=players,
            games=games,
            seed=seed,
            as_json=json,
        )
    except Refusal as refusal:
        _fail(str(refusal))


@app.command()
def backup(path: Annotated[Path, typer.Argument(help="The copy to make.")]) -> None:
    """Copy the database safely, even while the bot is running."""
    from bot.hosting import back_up

    typer.echo(back_up(_settings(), path))


@app.command()
def doctor() -> None:
    """Check the settings, the database and its folder."""
    from bot.hosting import examine

    sound, lines = examine(_settings())
    typer.echo("\n".join(lines))
    raise typer.Exit(0 if sound else 1)


def _settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        _fail("\n".join(f"{str(e['loc'][0]).upper()}: {e['msg']}." for e in error.errors()))
    except UnicodeDecodeError:
        _fail(".env can't be read. Save it as UTF-8.")


def _log_to_stderr(level: str) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # At DEBUG these would log whole statements and payloads, secrets and tokens included.
    for library in ("aiosqlite", "discord", "PIL"):
        logging.getLogger(library).setLevel(max(logging.INFO, logging.root.level))


def _move_news_to_stdout() -> None:
    """Leave only warnings and errors on standard error."""
    [errors] = logging.root.handlers
    errors.setLevel(logging.WARNING)
    news = logging.StreamHandler(sys.stdout)
    news.setFormatter(errors.formatter)
    news.addFilter(lambda record: record.levelno < logging.WARNING)
    logging.root.addHandler(news)


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
