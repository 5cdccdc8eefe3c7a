"""A seeded crowd that presses any button and runs any command, through restarts and passing time.

    python -m tools.random_crowd [--actions 5000] [--seed 1]

It runs the real bot under simcord. It fails if anything is left unanswered, logs an error or breaks one of Discord's
limits, or if at the end a post is stuck or a game does not verify.
"""

import argparse
import asyncio
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

import discord
from discord import AppCommandOptionType as OptionType
from discord import app_commands
from simcord import SetupError
from simcord.backend.errors import BackendError

from bot.games import CATALOG
from bot.host.core.pace import DAY, HOUR, MINUTE
from bot.host.proof.export import record_of
from bot.host.proof.verify import verify
from db import games, posts
from tests.harness import GAMES, components, running

WORDS = (
    *(
        "1",
        "2",
        "3",
        "#2",
        "0",
        "-1",
        "999999999999999999999",
        "red",
        "blue",
        "rebel",
        "government",
        "draw",
        "all",
    ),
    *("foxtrot", "fortress", "2v2", "1 day", "10 minutes", "3 days", "daily 18:00 London", "none", "random"),
    *(
        "ready",
        "undo",
        "clear",
        "show",
        "help",
        "a 0804",
        "all hill",
        "balanced",
        "nationwide",
        "pass",
        "Denver",
    ),
    *(
        "turn_limit=3",
        "score red 1",
        "2 v 1",
        "@everyone",
        "**`",
        "'; --",
        "日本語",
        "\ue000name:1\ue001",
        "x" * 190,
    ),
)


class Crowd:
    def __init__(self, world, seed):
        self.world, self.random, self.counts = world, random.Random(seed), Counter()
        self.umpires = [world.moderator(name) for name in ("Uma", "Ola")]
        self.people = [world.ann, world.bob, world.player("Cat"), world.player("Dan"), *self.umpires]
        self.private = []  # recent answers, each with the person who sees it
        self.done = []  # what was done, for repeating a failure

    async def act(self):
        actions = {
            self.press: 46,
            self.command: 30,
            self.play: 12,
            self.type: 6,
            self.start: 3,
            self.wait: 2,
            self.restart: 2,
        }
        (action,) = self.random.choices(list(actions), list(actions.values()))
        try:
            await action(self.random.choice(self.people))
            self.counts[action.__name__] += 1
        except (SetupError, BackendError):  # Discord's own app would not have let them
            self.world.strict.unanswered = False

    async def answered(self, person, what, action):
        self.done.append(what)
        answer = await person._interact(action, private=False)
        if modal := answer.result.modal:
            fields = [label["component"]["custom_id"] for label in modal["components"]]
            self.done.append(typed := {field: self.random.choice(WORDS)[:60] for field in fields})
            answer = await person.fill_in(answer, **typed)
        assert answer.messages or not what[0].startswith("/"), "no answer"
        assert "Something went wrong" not in answer
        self.private = [*self.private, *((person, each) for each in answer.messages if components(each))][
            -12:
        ]

    async def command(self, person):
        commands = [c for c in self.world.env.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
        command = self.random.choice(commands)
        name, options = command.qualified_name, {}
        person = (
            self.random.choice([person, *self.umpires]) if name.startswith(("umpire", "league")) else person
        )
        for option in command.parameters:
            if option.required or self.random.random() < (0.7 if option.name == "game" else 0.25):
                options[option.name] = await self.value_for(person, name, option, options)
        options = {key: value for key, value in options.items() if value is not None}
        if command.allowed_contexts is None and command.root_parent is None and self.random.random() < 0.2:
            action = person.user.slash(name, **options)
        else:
            action = person.member.slash(self.random.choice(self.rooms()), name, **options)
        await self.answered(person, (f"/{name}", person.user.name, options), action)

    async def value_for(self, person, name, option, filled):
        choose = self.random.choice
        if option.choices:
            return choose(option.choices).value
        if option.autocomplete and self.random.random() < 0.85:
            typed = {key: value for key, value in filled.items() if isinstance(value, str)}
            if offered := await person.complete(name, option.name, **typed):
                return choose(offered)
        values = {
            OptionType.string: WORDS,
            OptionType.integer: (0, 1, 2, 50),
            OptionType.boolean: (True, False),
            OptionType.user: [each.member for each in self.people],
            OptionType.channel: [self.world.channel],
        }
        return choose(values.get(option.type, [None]))

    def rooms(self):
        return [self.world.channel, self.world.channel, *self.world.channel.threads[-4:]]

    async def press(self, person):
        """Mostly something recent, and sometimes anything that can still be scrolled to."""
        recent = -4 if self.random.random() < 0.8 else 0
        seen = [(person, message) for message in self.random.choice(self.rooms()).history()[recent:]]
        seen = self.random.choice(
            [seen, self.private, [(person, message) for message in person.dms[recent:]]]
        )
        if not (pressable := [(who, message, item) for who, message in seen for item in components(message)]):
            raise SetupError("nothing to press")
        person, message, item = self.random.choice(pressable)
        actor = person._actor(getattr(message, "channel_id", None) or message.channel.id)
        if isinstance(item, discord.SelectMenu):
            action = actor.select(message, [self.random.choice(item.options).value], custom_id=item.custom_id)
        else:
            action = actor.click(message, custom_id=item.custom_id)
        await self.answered(person, (item.custom_id, person.user.name), action)

    async def type(self, person):
        self.done.append(("DM", person.user.name, text := self.random.choice(WORDS)))
        assert "Something went wrong" not in await person.dm(text)

    async def start(self, person):
        options = {"game": self.random.choice(["foxtrot", "fortress"]), "settings": "turn_limit=5"}
        await self.answered(
            person, ("/game new", options), person.member.slash(self.world.channel, "game new", **options)
        )
        if "Join" in str(components(lobby := self.world.channel.last_message)):
            other = self.random.choice(self.people)
            await self.answered(other, ("Join",), other.member.click(lobby, label="Join"))

    async def play(self, person):
        """Sensible orders, so that games get past their first turn."""
        async with self.world.host.db.transaction() as tx:
            running_games = await games.running_for(tx, person.user.id)
        for game in self.random.sample(running_games, min(1, len(running_games))):
            awaited = {seat.user_id for seat in (await self.world.table(game.id)).awaited}
            for player in (each for each in self.people if each.user.id in awaited):
                self.done.append(("orders", player.user.name, game.id))
                await player.dm(
                    f"#{game.id}\nclear\n{await self.world.recruit_orders(player, game.id)}\nready"
                )

    async def wait(self, person):
        self.done.append(("wait", seconds := self.random.choice([MINUTE, MINUTE, HOUR, DAY, 4 * DAY])))
        await self.world.skip(seconds)

    async def restart(self, person):
        self.done.append(("outage", seconds := self.random.choice([2, HOUR])))
        await self.world.outage(seconds)

    async def audit(self):
        await self.world.skip(MINUTE)
        host = self.world.host
        async with host.db.transaction() as tx:
            last, waiting = await games.last_id(tx), await posts.count_waiting(tx)
        assert not waiting, f"{waiting} posts are stuck"
        for table in [await host.read_table(game_id) for game_id in range(1, last + 1)]:
            if table.open_step:
                assert not verify(await record_of(host, table.game.id), CATALOG).faults, (
                    f"game {table.game.id}"
                )
                self.counts.update({"games verified": 1, "steps played": table.step.number})


async def run(path, seed, actions):
    async with running(path, GAMES, seed) as world:
        crowd = Crowd(world, seed)
        try:
            for _ in range(actions):
                await crowd.act()
                errors = [each.getMessage() for each in world.log.records[-20:] if each.levelname == "ERROR"]
                assert not errors, errors[0]
            await crowd.audit()
        except Exception as error:
            error.add_note(f"After {len(crowd.done)} actions, of which the last were {crowd.done[-3:]}")
            raise
    return crowd.counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        print(dict(asyncio.run(run(Path(folder) / "games.sqlite3", options.seed, options.actions))))


if __name__ == "__main__":
    sys.exit(main())
