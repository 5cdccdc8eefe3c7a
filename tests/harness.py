"""The real bot under simcord, with the checks that simcord itself leaves out."""

import asyncio
import hashlib
import itertools
import json
import logging
from collections import namedtuple
from contextlib import asynccontextmanager
from dataclasses import replace

import discord
import msgspec
import simcord
from simcord.backend import serializers
from simcord.http import router

from bot.chat.client import SWEEP_SECONDS, SealedOrders
from bot.chat.permissions import INVITE_PERMISSIONS
from bot.games import CATALOG
from bot.host.core.catalog import Catalog
from bot.host.core.host import Host
from bot.host.messages import pictures
from bot.host.play.downtime import HEARTBEAT
from db import database
from db.database import Transaction
from tests.query_plans import planned
from tests.strictness import Strictness, as_discord_does

simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001


def counting_keys(seed=0):
    numbers = itertools.count()
    return lambda: hashlib.sha256(f"{seed} {next(numbers)}".encode()).digest()


class DrawnOnce:
    """A real painter that keeps its pictures, since most tests ask for the same few."""

    def __init__(self, painter):
        self.painter, self.places, self.drawn = painter, painter.places, {}
        self.overview = painter.overview

    def _drawn(self, kind, arguments):
        key = hashlib.sha256(msgspec.json.encode([kind, arguments])).digest()
        if key not in self.drawn:
            self.drawn[key] = getattr(self.painter, kind)(*arguments)
        return self.drawn[key]

    def board(self, *arguments):
        return self._drawn("board", arguments)

    def scene(self, *arguments):
        return self._drawn("scene", arguments)


# Previews and films take longer than all the rest of a turn, so only the tests of them ask for ILLUSTRATED.
ILLUSTRATED = Catalog(*(replace(game, painter=DrawnOnce(game.painter)) for game in CATALOG))
GAMES = Catalog(*(replace(game, studio=None) for game in ILLUSTRATED))


class Records(logging.Handler):
    def __init__(self):
        super().__init__(logging.INFO)
        self.records = []

    def emit(self, record):
        if not record.name.startswith("asyncio"):
            self.records.append(record)


def said(result):
    """Every message of an answer to an interaction."""
    return [message for message in [result.response, *result.followups] if message and text_of([message])]


def _within(items):
    for item in items:
        yield item
        yield from _within(getattr(item, "children", ()))


def _parts(message):
    return list(_within(getattr(message, "message", message).components))


def words(message):
    """All the text that a message shows."""
    shown = [part.content for part in _parts(message) if isinstance(part, discord.TextDisplay)]
    embeds = [f"{embed.title}\n{embed.description}" for embed in message.embeds]
    return "\n".join(filter(None, [message.content, *shown, *embeds]))


File = namedtuple("File", "filename description url")


def files_of(message):
    """The pictures and files that a message shows."""
    found = [(file.description, file.url) for file in message.attachments]
    for part in _parts(message):
        if isinstance(part, discord.MediaGalleryComponent):
            found += [(item.description, item.media.url) for item in part.items]
        elif isinstance(part, discord.FileComponent):
            found.append((None, part.media.url))
    return [File(url.rpartition("/")[2], description, url) for description, url in found]


def is_card(message):
    """Whether a DM is a full card, and not a shrunk one or some other notice."""
    return bool(files_of(message) and components(message))


def text_of(messages):
    return "\n".join(map(words, messages))


def with_words(channel, wanted):
    """The messages in a channel that say something."""
    return [message for message in channel.history() if wanted in words(message)]


def labels(message):
    return [item.label for item in components(message) if hasattr(item, "label")]


def components(message):
    """Its buttons and lists."""
    return [part for part in _parts(message) if hasattr(part, "custom_id")]


class Answer:
    def __init__(self, messages, result=None):
        self.messages, self.result = messages, result
        self.text = text_of(messages)

    def __contains__(self, wanted):
        return wanted in self.text

    def __repr__(self):
        return self.text

    @property
    def last(self):
        return self.messages[-1]


class Player:
    def __init__(self, world, name, guild=None, roles=(), channel=None):
        self.world = world
        self.user = world.env.create_user(name)
        world.players.append(self)
        self.member = (guild or world.guild).add_member(self.user, roles=roles)
        self.channel = channel or world.channel

    @property
    def dms(self):
        return [
            m for m in self.user.dm_channel.history() if m.author.id != self.user.id and not m.flags.ephemeral
        ]

    @property
    def card(self):
        return next(message for message in reversed(self.dms) if is_card(message))

    async def _interact(self, action, private):
        self.world.strict.unanswered = True
        result = await action
        assert result.acknowledged
        assert not private or all(message.ephemeral for message in said(result))
        return Answer(said(result), result)

    async def slash(self, name, channel=None, /, **options):
        return await self._interact(self.member.slash(channel or self.channel, name, **options), True)

    async def confirm(self, name, channel=None, /, **options):
        """Give a command, and say yes if it asks first."""
        answer = await self.slash(name, channel, **options)
        asks = any(label.startswith("Yes") for label in labels(answer.last))
        return await self.press(answer.last, "Yes") if asks else answer

    async def slash_in_dm(self, name, **options):
        return await self._interact(self.user.slash(name, **options), False)

    async def complete(self, name, option, typed="", /, **filled):
        choices = await self.member.autocomplete(self.channel, name, option, typed, **filled)
        return [choice["value"] for choice in choices]

    def _actor(self, channel_id):
        return self.user if channel_id == self.user.dm_channel.id else self.member

    async def press(self, message, label):
        actor = self._actor(getattr(message, "channel_id", None) or message.channel.id)
        full = min((each for each in labels(message) if each.startswith(label)), key=len)
        return await self._interact(actor.click(message, label=full), actor is self.member)

    async def pick(self, message, label):
        """Choose from a list, by the start of an option's label. None if no list has it."""
        actor = self._actor(getattr(message, "channel_id", None) or message.channel.id)
        for item in components(message):
            if chosen := [
                each.value for each in getattr(item, "options", ()) if each.label.startswith(label)
            ]:
                return await self._interact(
                    actor.select(message, chosen[:1], custom_id=item.custom_id), False
                )
        return None

    async def tap(self, message, label):
        """Touch an option, a button or a list on a card, and give the card as it then is. A list only opens."""
        lists = [item.placeholder for item in components(message) if hasattr(item, "options")]
        if not await self.pick(message, label):
            is_button = any(each.startswith(label) for each in labels(message))
            if is_button or not any(each.startswith(label) for each in lists):
                await self.press(message, label)
        return next(each for each in self.dms if each.id == message.id)

    async def more(self, label):
        """Press one of the buttons behind the card's More."""
        return await self.press(await self.tap(self.card, "More"), label)

    async def fill_in(self, shown, text=None, **blanks):
        blanks |= {} if text is None else {"orders": text}
        actor = self._actor(shown.result._interaction.channel_id)
        return await self._interact(actor.submit_modal(shown.result, blanks), actor is self.member)

    async def _dm_action(self, action):
        before = len(self.dms)
        self.sent = await action or self.sent
        return Answer(self.dms[before:])

    async def dm(self, text, **options):
        return await self._dm_action(self.user.send_dm(text, **options))

    async def edit(self, message, text):
        return await self._dm_action(self.user.edit(message, text))

    def close_dms(self):
        path = f"/channels/{self.user.dm_channel.id}/messages"
        self.world.env.inject_error("POST", path, status=403, code=50007, times=None)


class World:
    def __init__(self, path, catalog, seed):
        self.path, self.catalog, self.keys = path, catalog, counting_keys(seed)
        self.salts = counting_keys(f"salt {seed}")
        self.env = self.host = None
        self.log = Records()
        self.errors_expected = 0
        self.players = []

    def now(self):
        return self.env.now().timestamp()

    async def new_bot(self):
        self.host = await Host.open(self.path, self.catalog, self.now, self.keys, self.salts)
        return SealedOrders(self.host, shard_count=1, guild_ready_timeout=0.01)

    def new_guild(self):
        """A server in which the bot has the invite's permissions and no others."""
        guild = self.env.create_guild()
        state = self.env.backend.guilds[guild.id]
        everyone = discord.Permissions(
            view_channel=True, send_messages=True, use_application_commands=True, read_message_history=True
        )
        self.env.backend.edit_role(guild.id, guild.id, {"permissions": everyone.value})
        for role_id in state.members[self.env.backend.bot_user.id].role_ids:
            self.env.backend.edit_role(guild.id, role_id, {"permissions": INVITE_PERMISSIONS.value})
        return guild

    async def restart(self, meanwhile=None):
        """Stop the bot and start a new one on the same file. It hears nothing that happens `meanwhile`."""
        for loop in self.env.bot._loops:
            loop.cancel()
        if meanwhile:
            feeds, self.env.backend.subscribers[:] = list(self.env.backend.subscribers), []
            await meanwhile()
            self.env.backend.subscribers[:] = feeds
        await self.host.close()
        await self.env.restart_bot(await self.new_bot())

    async def wait(self, seconds=SWEEP_SECONDS):
        await self.env.advance_time(seconds)

    async def skip(self, seconds):
        """Let time pass with the bot running, without replaying every tick of it."""
        self.env.backend.advance_clock(seconds - SWEEP_SECONDS)
        await self.host.remember(HEARTBEAT, repr(self.now()))
        await self.wait()

    async def outage(self, seconds, meanwhile=None):
        async def away():
            self.env.backend.advance_clock(seconds / 2)
            if meanwhile:
                await meanwhile()
            self.env.backend.advance_clock(seconds / 2)

        await self.restart(away)
        await self.wait()

    def moderator(self, name="Uma", guild=None, channel=None):
        role = (guild or self.guild).create_role("Mods", permissions=discord.Permissions(manage_guild=True))
        return Player(self, name, guild, [role], channel)

    async def record(self, game_id=1):
        return json.loads(self.picture((await self.ann.slash("game export", game=str(game_id))).last))

    def player(self, name):
        return Player(self, name)

    async def open_lobby(self, player, **options):
        answer = await player.slash("game new", **options)
        return await player.press(answer.last, "Start") if "Start" in labels(answer.last) else answer

    async def start(self, first=None, second=None, **options):
        """A new game with both seats filled. Gives its thread."""
        await self.open_lobby(first or self.ann, **options)
        await (second or self.bob).press(self.channel.last_message, "Join")
        return self.channel.threads[-1]

    async def table(self, game_id=1):
        return await self.host.read_table(game_id)

    async def recruit_orders(self, player, game_id=1):
        table = await self.table(game_id)
        return table.rules.recruit(table.view(table.seat_of(player.user.id).side))

    async def play_step(self, game_id=1):
        """Have everyone who must act send the simple player's orders by DM."""
        awaited = [seat.user_id for seat in (await self.table(game_id)).awaited]
        for player in (player for player in (self.ann, self.bob) if player.user.id in awaited):
            answer = await player.dm(f"#{game_id}\n{await self.recruit_orders(player, game_id)}\nready")
            assert "❌" not in answer, answer
            if "read the warnings" in answer:
                await player.press(answer.last, "Ready")

    async def unveiled(self, thread):
        """What Ann finds behind the Orders button of the thread's last result."""
        result = next(message for message in reversed(thread.history()) if "Orders" in labels(message))
        return await self.ann.press(result, "Orders")

    def picture(self, message, name=None):
        file = next(file for file in files_of(message) if name in (None, file.filename))
        return self.env.backend.cdn.get(file.url)


@asynccontextmanager
async def running(path, catalog=GAMES, seed=0):
    world = World(path, catalog, seed)
    world.strict = Strictness(router.dispatch)
    real_draw = pictures.draw

    async def draw(host, board):
        world.strict.check(not world.strict.unanswered, "drew a picture before acknowledging")
        return await real_draw(host, board)

    router.dispatch, pictures.draw, database.Transaction = world.strict, draw, planned(world.strict)
    real_payload = serializers.message_payload
    serializers.message_payload = as_discord_does(real_payload)
    logger = logging.getLogger()
    level = logger.level
    logger.addHandler(world.log)
    logger.setLevel(logging.INFO)
    try:
        runner = simcord.Env(await world.new_bot(), settle_timeout=30)
        world.env = runner
        await runner.start()
        try:
            world.guild = world.new_guild()
            world.channel = world.guild.create_text_channel("war-room")
            world.ann, world.bob = world.player("Ann"), world.player("Bob")
            await asyncio.sleep(0)
            yield world
        finally:
            await runner.shutdown()
        runner.raise_errors()
        assert not world.strict.faults, world.strict.faults
        errors = [record.getMessage() for record in world.log.records if record.levelno >= logging.ERROR]
        assert len(errors) == world.errors_expected, errors
    finally:
        await world.host.close()
        router.dispatch, pictures.draw, database.Transaction = world.strict.dispatch, real_draw, Transaction
        serializers.message_payload = real_payload
        logger.removeHandler(world.log)
        logger.setLevel(level)
