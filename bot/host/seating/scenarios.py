"""Showing scenarios, and keeping a server's own."""

from bot.host.core import finding
from bot.host.core.admission import is_umpire
from bot.host.core.blocks import Block, Gap, Heading, Note, Text
from bot.host.core.catalog import Hosted
from bot.host.core.host import Host
from bot.host.core.notices import Attachment, Notice, Refused
from bot.host.core.people import Place
from bot.host.seating import maps
from bot.host.umpire import authority
from bot.host.umpire.authority import Umpire
from db import scenarios, servers
from engine.dice import KeyedDice
from engine.protocol import SCENARIO_FILE, Choice, SettingError, Settings, briefing_key
from engine.settings import one_of
from engine.text import decoded, literal, slug, unescaped
from render.protocol import ScenePainter

MOST_BYTES = 64 * 1024
MOST_SCENARIOS = 20
TOO_LARGE = (
    f"A scenario file can be up to {MOST_BYTES // 1024} KB. Send plain text, like the one from `/scenario`."
)
_LONGEST_NAME = 40


def _stock(hosted: Hosted) -> list[Choice]:
    return [
        choice
        for option in hosted.rules.about.options
        if option.key == "scenario"
        for choice in option.choices
    ]


async def choices(host: Host, place: Place, hosted: Hosted) -> list[Choice]:
    """The server's own."""
    async with host.db.transaction() as tx:
        own = await scenarios.summaries(tx, place.guild_id or 0, hosted.rules.about.key)
    return [Choice(summary, name) for name, summary in own.items()]


async def with_own_files(host: Host, place: Place, hosted: Hosted, asked: Settings) -> Settings:
    """The settings, with the server's map and scenario filled in if they name them."""
    asked = await maps.with_own_map(host, place, hosted, asked)
    if "scenario" not in asked or not (own := await choices(host, place, hosted)):
        return asked
    by_title = {slug(choice.label.partition(": ")[0]): choice.text for choice in own}
    names, typed = [choice.text for choice in (*own, *_stock(hosted))], slug(asked["scenario"])
    name = (
        by_title[typed]
        if typed in by_title and typed not in names
        else one_of("scenario", asked["scenario"], names)
    )
    async with host.db.transaction() as tx:
        text = await scenarios.file(tx, place.guild_id or 0, hosted.rules.about.key, name)
    return {**asked, "scenario": name, SCENARIO_FILE: text} if text else asked


def file_as_settings(data: bytes) -> dict[str, str]:
    """Raises SettingError."""
    if len(data) > MOST_BYTES:
        raise SettingError(TOO_LARGE)
    if data.startswith((b"PK\x03\x04", b"{\\rtf", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\xd0\xcf")):
        raise SettingError(
            "That is not plain text. Save it as a `.toml` or `.txt` file, like the one that `/scenario` gives."
        )
    return {SCENARIO_FILE: decoded(data)}


async def index(host: Host, place: Place, hosted: Hosted) -> Notice:
    blocks: list[Block] = [Heading(f"{hosted.rules.about.title}: scenarios")]
    for title, listed in (
        ("", _stock(hosted)),
        ("**This server's own**", await choices(host, place, hosted)),
    ):
        blocks += [Gap(), Text(title)] if title and listed else []
        for each in listed:
            blocks += [Text(f"`{each.text}`"), Note(literal(each.label.partition(": ")[2]))]
    return Notice.of(*blocks, Gap(), Text("`/scenario name:` draws one, and `/game new scenario:` plays it."))


async def show(host: Host, asker: Umpire, hosted: Hosted, name: str) -> Notice:
    """Anyone may ask. Only an umpire gets the secret briefings, and not while playing the scenario."""
    asked = await with_own_files(host, asker.place, hosted, {"scenario": name})
    async with host.db.transaction() as tx:
        trusted = is_umpire(await servers.get(tx, asker.place.guild_id or 0), asker.person)
    for game in await finding.running_for(host, asker.person.id):
        playing = (await host.read_table(game.id)).settings.get("scenario")
        trusted = trusted and (game.guild_id, playing) != (asker.place.guild_id, asked["scenario"])
    return await host.workers.run(_drawn, hosted, asked, trusted)


def _drawn(hosted: Hosted, asked: Settings, with_briefings: bool) -> Notice:
    rules, dice = hosted.rules, KeyedDice(b"")
    settings = rules.settle(asked, dice)
    name, description = settings["scenario"], rules.describe(settings)
    view, painter = rules.view(rules.start(settings, dice), None), hosted.painter
    picture = (
        painter.scene(view, None) if isinstance(painter, ScenePainter) else painter.board(view, None, {})
    )
    files = [Attachment(picture.name, picture.alt, picture.png)]
    secret = any(briefing_key(side.key) in settings for side in rules.about.sides)
    notes = ["To write your own, edit this file. An umpire can add it with `/scenario file:`."]
    if text := asked.get(SCENARIO_FILE) or hosted.aids.stock_scenario(name):
        if secret:
            notes.append(
                "🔒 It holds both sides' secret briefings."
                if with_briefings
                else "Its secret briefings are left out."
            )
            text = text if with_briefings else hosted.aids.without_briefings(text)
        files.append(Attachment(f"{name}.toml", "The scenario as a file", text.encode()))
    return Notice.of(
        Heading(description.name),
        Text(description.goal),
        Note(" · ".join(description.details)),
        Text(f"Play it with `/game new scenario:{name}`."),
        Note(" ".join(notes) if text else ""),
        files=tuple(files),
    )


def _read(hosted: Hosted, asked: Settings) -> tuple[str, str]:
    """Its name and its summary. Raises SettingError."""
    settings = hosted.rules.settle(asked, KeyedDice(b""))
    description = hosted.rules.describe(settings)
    return settings["scenario"], unescaped(f"{description.name.replace(': ', ', ')}: {description.goal}")


async def add(host: Host, umpire: Umpire, hosted: Hosted, typed: str, data: bytes) -> Notice:
    server, kind = await authority.server_of(host, umpire), hosted.rules.about.key
    asked = {"scenario": typed, **file_as_settings(data)}
    name, summary = await host.slow_workers.run(_read, hosted, asked)
    if len(name) > _LONGEST_NAME:
        raise Refused(f"A scenario's name is up to {_LONGEST_NAME} letters, like `relief-of-the-depot`.")
    if any(name == choice.text for choice in _stock(hosted)):
        raise Refused(
            f"`{name}` is one of the stock scenarios. Change the file's `title`, or give another `name`."
        )
    async with host.db.transaction() as tx:
        known = await scenarios.summaries(tx, server.guild_id, kind)
        if name not in known and len(known) >= MOST_SCENARIOS:
            raise Refused(
                f"A server can keep {MOST_SCENARIOS} scenarios. Make room with `/scenario name: remove:True`."
            )
        await servers.save(tx, await servers.get(tx, server.guild_id))
        await scenarios.save(tx, server.guild_id, kind, name, summary, asked[SCENARIO_FILE])
        told = f"{'replaced' if name in known else 'added'} the scenario `{name}`."
        await authority.record_on_server(host, tx, umpire, server, "scenario", told)
    return await show(host, umpire, hosted, name)


async def remove(host: Host, umpire: Umpire, hosted: Hosted, typed: str) -> Notice:
    server, name, kind = await authority.server_of(host, umpire), slug(typed), hosted.rules.about.key
    async with host.db.transaction() as tx:
        if not await scenarios.file(tx, server.guild_id, kind, name):
            raise Refused("This server has no scenario of its own by that name. Pick one from the list.")
        await scenarios.remove(tx, server.guild_id, kind, name)
        await authority.record_on_server(
            host, tx, umpire, server, "scenario", f"removed the scenario `{name}`."
        )
    return Notice(f"`{name}` is removed. Games and leagues that use it go on.")
