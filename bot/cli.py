"""The command line. A serving bot and its workers all load it, so each command imports its own large libraries."""

import asyncio
import io
import json
import logging
import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, NoReturn

import msgspec
import typer

from bot import selfplay as ladder
from bot import terminal
from bot.adjudicate import judge
from bot.demo import Stuck, play_demo
from bot.games import CATALOG
from bot.host.admin import backups, health, upkeep
from bot.host.core.errors import UnusableDatabase
from bot.host.core.logs import log
from bot.host.proof import record
from bot.host.proof import schema as record_schema
from bot.host.proof.verify import verify as verify_record
from bot.host.seating import maps, scenarios
from bot.settings import USUAL_PORT, BadSetting, Settings, load_settings
from engine.players import level_named
from engine.protocol import CaseError, SettingError
from engine.settings import asked_for
from engine.text import counted, unescaped

TOKEN_STEPS = """\
To play in Discord you need a bot token:
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page press Reset Token, and copy the token.
  3. Put the line DISCORD_TOKEN=your-token in a file called .env (see .env.example).
  4. Run this again. It prints the link that adds the bot to your server."""

Game = Annotated[str | None, typer.Option(help=f"{' or '.join(game.rules.about.key for game in CATALOG)}.")]
Scenario = Annotated[str | None, typer.Option(help="A scenario file, or a name. A wrong name lists them.")]
Map = Annotated[str | None, typer.Option("--map", help="Which map. A wrong name lists them.")]
OtherSettings = Annotated[str, typer.Option(help="Other settings, like turn_limit=15.")]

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
    return unescaped(re.sub(r"(?m)^(-#|##) |(?<!\\)\*+", "", text))


def _asked(scenario: str | None, map_name: str | None, settings: str = "") -> dict[str, str]:
    if not (scenario and re.search(r"[./\\]", scenario)):  # no name has one of these
        return asked_for(settings, scenario=scenario, map=map_name)
    try:
        with Path(scenario).open("rb") as file:
            data = file.read(scenarios.MOST_BYTES + 1)
    except OSError as error:
        raise SettingError(
            f"Cannot read {scenario}: {error.strerror}. Give a file like relief.toml, or a name."
        ) from None
    return asked_for(settings, map=map_name) | scenarios.file_as_settings(data)


@app.callback(invoke_without_command=True)
def main(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version, and stop.")] = False,
) -> None:
    """Wargames by secret orders, on Discord. With no command: serve if there is a token, or else play a demo."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe has no emoji
    if version:
        typer.echo(f"Sealed Orders {health.version()}")
        raise typer.Exit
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
    from bot.chat import serve as chat

    settings = _settings()
    if not settings.token:
        _fail(f"DISCORD_TOKEN is not set.\n{TOKEN_STEPS}")
    logging.basicConfig(level=settings.log_level, format="%(asctime)s %(levelname)s %(message)s")
    for warning in settings.warnings:
        log.warning("%s", warning)
    schedule = backups.Schedule(settings.backup_hours, settings.backups_kept)
    try:
        asyncio.run(
            chat.serve(
                settings.token, settings.database, CATALOG, schedule, settings.health_address, settings.web
            )
        )
    except (chat.CannotServe, UnusableDatabase) as error:
        _fail(str(error))


@app.command()
def demo(
    out: Annotated[Path, typer.Option(help="Folder for the boards and reports.")] = Path("demo"),
    game: Game = None,
    scenario: Scenario = None,
    map_name: Map = None,
    seed: Annotated[int, typer.Option(help="The same seed plays the same game.")] = 4,
    settings: OtherSettings = "",
) -> None:
    """Play a whole game between two simple players, with no token."""
    from rich.console import Console

    try:
        asked = _asked(scenario, map_name, settings)
        with Console(stderr=True).status("Starting") as status:
            result = asyncio.run(play_demo(CATALOG, out, game, asked, seed, status.update))
    except Stuck as error:
        _fail(str(error))
    except SettingError as error:
        _fail(str(error), 2)
    except OSError as error:
        _fail(f"Cannot write to {out}: {error.strerror}. Choose another folder with --out.", 2)
    typer.echo(_plain(result))
    typer.echo(f"Boards:  {out / 'board-*.png'}\nReports: {out / 'reports.md'}\nOrders:  {out / 'orders.md'}")


@app.command()
def play(
    game: Game = None,
    scenario: Scenario = None,
    map_name: Map = None,
    settings: OtherSettings = "",
    side: Annotated[str | None, typer.Option(help="The side that you take, like red or rebel.")] = None,
    opponent: Annotated[
        str, typer.Option(help="random, recruit (the default), veteran or ace. With --web, also person.")
    ] = "",
    out: Annotated[Path, typer.Option(help="Folder for the boards, or for the game with --web.")] = Path(
        "play"
    ),
    web: Annotated[bool, typer.Option("--web", help="Play in the browser. The game is kept.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="With --web. 0 is any free port.")] = USUAL_PORT,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="With --web: only print the address.")
    ] = False,
) -> None:
    """Play in this terminal, or with --web in the browser. Neither needs a token."""
    try:
        asked = _asked(scenario, map_name, settings)
        if web:
            _play_in_browser(out, port, no_browser, game, asked, side, opponent)
        else:
            level = level_named(opponent or "recruit")
            terminal.play(CATALOG, game, asked, side, level, out, lambda: input("\n> "), typer.echo)
    except SettingError as error:
        _fail(str(error), 2)
    except OSError as error:
        _fail(f"Cannot write to {out}: {error.strerror}. Choose another folder with --out.", 2)


def _play_in_browser(
    out: Path,
    port: int,
    no_browser: bool,
    game: str | None,
    asked: dict[str, str],
    side: str | None,
    opponent: str,
) -> None:
    from bot.web import local

    def show(address: str) -> None:
        typer.echo(
            f"Play at {address}\nThe game is kept in {out}, and `play --web` goes on with it. Ctrl-C stops."
        )
        if not no_browser:
            typer.launch(address)

    new = (
        local.NewGame(game, asked, side, opponent or "recruit") if game or asked or side or opponent else None
    )
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(local.play(CATALOG, out / "web.sqlite3", new, port, show))
    except UnusableDatabase as error:
        _fail(str(error))
    except OSError as error:
        _fail(
            f"Cannot listen on port {port} ({os.strerror(error.errno or 0)}). Choose another, like --port 8311.",
            2,
        )


@app.command()
def selfplay(
    game: Game = None,
    scenario: Scenario = None,
    map_name: Map = None,
    settings: OtherSettings = "",
    players: Annotated[
        str, typer.Option(help="Two of random, recruit, veteran and ace.")
    ] = "veteran,recruit",
    games: Annotated[int, typer.Option(min=1, max=100_000, help="How many games.")] = 20,
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of a report.")] = False,
) -> None:
    """Play computer players against each other, swapping sides each game."""
    from rich.console import Console
    from rich.progress import Progress

    try:
        hosted, levels = CATALOG.named(game), ladder.read_players(players)
        with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as progress:
            bar = progress.add_task("Playing", total=games)
            tally = ladder.run(
                hosted,
                _asked(scenario, map_name, settings),
                levels,
                games,
                seed,
                lambda: progress.update(bar, advance=1, refresh=True),
            )
    except SettingError as error:
        _fail(str(error), 2)
    typer.echo(msgspec.json.encode(tally).decode() if as_json else ladder.report(tally, levels))


@app.command()
def adjudicate(
    case: Annotated[Path, typer.Argument(help="A case file, in TOML: see docs/case-files.md.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of a report.")] = False,
    png_dir: Annotated[Path | None, typer.Option(help="Also write each turn's board here.")] = None,
    side: Annotated[
        str | None, typer.Option(help="Under fog, show only what blue, red or the public may know.")
    ] = None,
) -> None:
    """Play a stated position with stated orders and dice, and print what happened."""
    try:
        judgement = judge(case, CATALOG, side)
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


@app.command()
def verify(
    file: Annotated[Path, typer.Argument(help="A record from /game export.")],
    receipt: Annotated[
        str | None, typer.Option(help="Also look for this receipt of yours, or a result's proof.")
    ] = None,
) -> None:
    """Replay a game's record, and check its seals, receipts, dice and positions."""
    try:
        findings = verify_record(record.read(file), CATALOG, receipt)
    except record.RecordError as error:
        _fail(f"{file} {error}", 2)
    except SettingError as error:
        _fail(f"--receipt: {error}", 2)
    typer.echo(_plain(str(findings)))
    raise typer.Exit(bool(findings.faults) or findings.receipt_missing)


@app.command()
def schema(game: Game = None) -> None:
    """Print the JSON Schema of a game's record."""
    try:
        typer.echo(json.dumps(record_schema.for_game(CATALOG.named(game)), indent=1))
    except SettingError as error:
        _fail(str(error), 2)


@app.command()
def backup(
    target: Annotated[
        Path | None, typer.Argument(help="A new file, or a folder. By default, backups.")
    ] = None,
) -> None:
    """Copy the database and check the copy. Safe while the bot is serving."""
    try:
        typer.echo(f"Saved and checked: {upkeep.backup(_settings().database, target)}")
    except UnusableDatabase as error:
        _fail(str(error))


@app.command()
def restore(source: Annotated[Path, typer.Argument(help="A file from the backup command.")]) -> None:
    """Replace the database with a backup. Stop the bot first. The old file is kept."""
    database = _settings().database
    try:
        running, kept = asyncio.run(upkeep.restore(database, source, CATALOG, report=typer.echo))
    except UnusableDatabase as error:
        _fail(f"{error}\nNothing was restored.")
    typer.echo(
        f"Restored {database}, with {counted(running, 'running game')}. Players are told at the next start."
    )
    if kept:
        typer.echo(f"The file that it replaced is kept as {kept}")


def _discord_id(option: str, typed: str | None) -> int | None:
    """From an id, a mention or a link."""
    if typed is None:
        return None
    if found := re.fullmatch(r"(?:<[#@]!?|\S*/channels/\d+/)?(\d{1,20})(?:>|/\d*)?", typed.strip()):
        return int(found[1])
    _fail(
        f"{option} takes an id, like {option} 123456789012345678. With Developer Mode on, right-click to copy it.",
        2,
    )


@app.command()
def doctor(
    online: Annotated[
        bool, typer.Option("--online", help="Also log in to Discord, and check the application.")
    ] = False,
    channel: Annotated[
        str | None, typer.Option(help="With --online: the id or link of a channel to post a test in.")
    ] = None,
    user: Annotated[
        str | None, typer.Option(help="With --channel: the id to DM. By default, the owner's.")
    ] = None,
) -> None:
    """Check the settings, the database and its migrations. Only --online contacts Discord."""
    channel_id, user_id = _discord_id("--channel", channel), _discord_id("--user", user)
    if (channel or user) and not (online and channel):
        _fail("Use those options together, like: doctor --online --channel 123456789012345678", 2)
    settings = _settings()
    if not settings.token:
        token = "fault", "DISCORD_TOKEN is not set. Put it in .env: see .env.example."
    elif settings.token.count(".") != 2:
        token = (
            "fault",
            "DISCORD_TOKEN is not a bot token, which has three parts with dots between. Copy it from the Bot page.",
        )
    else:
        token = "ok", "DISCORD_TOKEN is set. Only Discord can say whether it is right."
    misspelt = [
        ("fault" if meant else "note", text)
        for (_, meant), text in zip(settings.unknown, settings.warnings, strict=True)
    ]
    findings = [token, *misspelt, *asyncio.run(upkeep.examine(settings.database, CATALOG))]
    if online and settings.token:
        from bot.chat import doctor as online_doctor

        picture = maps.sample(CATALOG.named(None))
        findings = [
            *findings[1:],
            *asyncio.run(online_doctor.examine(settings.token, picture, channel_id, user_id)),
        ]
    for verdict, text in findings:
        typer.echo(f"{verdict.upper():6}{text.replace('**', '')}")
    raise typer.Exit(any(verdict == "fault" for verdict, _ in findings))
