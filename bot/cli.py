"""The command line."""

import asyncio
import json
import logging
import re
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from rich.console import Console

from bot.adjudicate import judge
from bot.demo import play_demo
from bot.games import CATALOG
from bot.host.host import DatabaseError
from bot.settings import BadSetting, Settings, load_settings
from engine.protocol import CaseError, SettingError

TOKEN_STEPS = """\
To play in Discord you need a bot token:
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page press Reset Token, and copy the token.
  3. Put the line DISCORD_TOKEN=your-token in a file called .env (see .env.example).
  4. Run this again. It prints the link that adds the bot to your server."""

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def _fail(message: str, status: int = 1) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)


def _settings() -> Settings:
    try:
        return load_settings()
    except BadSetting as error:
        _fail(str(error))


def _plain(text: str) -> str:
    return re.sub(r"(?m)^(-#|##) |\*+", "", text)


@app.callback(invoke_without_command=True)
def main(context: typer.Context) -> None:
    """Wargames by secret orders, on Discord. With no command: serve if there is a token, or else play a demo."""
    if context.invoked_subcommand:
        return
    if _settings().token:
        serve()
    else:
        typer.echo("There is no Discord token yet, so here is a demonstration game.")
        demo()
        typer.echo(f"\n{TOKEN_STEPS}")


@app.command()
def serve() -> None:
    """Run the bot."""
    from bot.chat import serve as chat  # discord.py is slow to import, and only this command needs it

    settings = _settings()
    if not settings.token:
        _fail(f"DISCORD_TOKEN is not set.\n{TOKEN_STEPS}")
    logging.basicConfig(level=settings.log_level, format="%(asctime)s %(levelname)s %(message)s")
    try:
        asyncio.run(chat.serve(settings.token, settings.database, CATALOG))
    except (chat.CannotServe, DatabaseError) as error:
        _fail(str(error))


@app.command()
def demo(
    out: Annotated[Path, typer.Option(help="Folder for the boards and reports.")] = Path("demo"),
    game: Annotated[str | None, typer.Option(help="Which game to play.")] = None,
    scenario: Annotated[str | None, typer.Option(help="Which scenario.")] = None,
    map_name: Annotated[str | None, typer.Option("--map", help="Which map.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed plays the same game.")] = 4,
) -> None:
    """Play a whole game between two simple players, with no token."""
    asked = {key: value for key, value in (("scenario", scenario), ("map", map_name)) if value}
    try:
        with Console(stderr=True).status("Starting") as status:
            result = asyncio.run(play_demo(CATALOG, out, game, asked, seed, status.update))
    except SettingError as error:
        _fail(str(error), 2)
    except OSError as error:
        _fail(f"Cannot write to {out}: {error.strerror}. Choose another folder with --out.", 2)
    typer.echo(_plain(result))
    typer.echo(f"Boards:  {out / 'board-*.png'}\nReports: {out / 'reports.md'}\nOrders:  {out / 'orders.md'}")


@app.command()
def adjudicate(
    case: Annotated[Path, typer.Argument(help="A case file, in TOML.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of a report.")] = False,
    png_dir: Annotated[Path | None, typer.Option(help="Also write each turn's board here.")] = None,
) -> None:
    """Play a stated position with stated orders and dice, and print what happened."""
    try:
        judgement = judge(case, CATALOG)
        if png_dir:
            judgement.write_boards(png_dir)
    except CaseError as error:
        _fail(" ".join(f"{case}: {error}".split()), 2)
    except OSError as error:
        _fail(f"--png-dir: cannot write to {png_dir}: {error.strerror}", 2)
    ruling = judgement.ruling
    typer.echo(json.dumps(ruling.result, indent=2) if as_json else _plain(ruling.text))
    if judgement.surprises:
        _fail("\n".join(["The result is not what the file expects:", *judgement.surprises]))
