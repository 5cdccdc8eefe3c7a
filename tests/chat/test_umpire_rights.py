"""Every umpire's command and button, tried by those who have no right to it."""

import sqlite3
from contextlib import closing
from typing import get_args

import discord
import pytest

from bot.chat.custom_ids import custom_id
from bot.host.core.notices import Action, Button
from tests.harness import Player, components, text_of

BUTTONS = [action for action in get_args(Action) if action.startswith("u-")]


def on_a_game(world):
    return {
        "pause": {},
        "resume": {},
        "extend": {"length": "1 hour"},
        "resolve": {},
        "pace": {"pace": "3 days"},
        "substitute": {"side": "red"},
        "end": {"result": "blue"},
        "move": {"channel": world.guild.create_text_channel("annex")},
        "edit": {"changes": "remove red A"},
        "rollback": {"turn": "0"},
        "orders": {},
        "view": {},
        "board": {},
        "attach": {},
        "rate": {"rated": False},
        "rewrite": {"side": "red", "orders": "a 2511"},
    }


def stored(world):
    with closing(sqlite3.connect(world.path)) as connection:
        return [line for line in connection.iterdump() if '"facts"' not in line]


@pytest.fixture
async def locked(world, uma):
    """An umpired game whose secret orders wait for review."""
    thread = await world.start(umpire=uma.member, pace="1 day")
    await world.play_step()
    await uma.slash("umpire resolve", thread, reason="go")
    await world.ann.dm("a 0804 ready")
    await world.bob.dm("all hold ready")
    return thread


def intruder(world, who):
    if who == "non-umpire":
        return world.player("Cat"), "Only umpires can"
    if who == "playing umpire":
        role = world.guild.create_role("Admins", permissions=discord.Permissions(administrator=True))
        world.env.backend.add_member_role(world.guild.id, world.bob.user.id, role.id)
        return world.bob, "no umpire's powers in it"
    guild = world.new_guild()
    return world.moderator("Eve", guild, guild.create_text_channel("elsewhere")), "There is no game #1"


INTRUDERS = pytest.mark.parametrize("who", ["non-umpire", "playing umpire", "another server"])


async def test_these_tests_know_every_command(world):
    names = {command.name for command in world.env.bot.tree.get_command("umpire").commands}
    assert names == {*on_a_game(world), "setup", "overview", "log", "bar", "unbar", "new"}


@INTRUDERS
async def test_commands_on_a_game_are_refused_and_change_nothing(world, locked, who):
    (person, refusal), before = intruder(world, who), stored(world)
    for name, options in on_a_game(world).items():
        if name == "move" and who == "another server":
            options = {"channel": person.channel}
        answer = await person.slash(f"umpire {name}", game="1", reason="because", **options)
        assert refusal in answer and "0804" not in answer, name
    assert stored(world) == before


@INTRUDERS
async def test_buttons_are_refused_and_change_nothing(world, locked, who):
    (person, refusal), before, table = intruder(world, who), stored(world), await world.table()
    view = discord.ui.View(timeout=None)
    for action in BUTTONS:
        button = Button("", action, 1, table.step.id, table.seats[1].id * (action == "u-rewrite"))
        view.add_item(discord.ui.Button(label=action, custom_id=custom_id(button)))
    view.stop()
    await world.env.settle()
    message = await world.env.bot.get_channel(person.channel.id).send("buttons", view=view)
    for action in BUTTONS:
        answer = await person.press(message, action)
        assert refusal in answer and "0804" not in answer and not answer.result.modal, action
    assert stored(world) == before


async def test_a_form_is_checked_again_when_it_is_sent(world, locked, uma):
    desk = await uma.press((await uma.slash("umpire overview")).last, "#1")
    form = await uma.press(desk.last, "Pause")
    world.env.backend.remove_member_role(world.guild.id, uma.user.id, world.guild.roles["Mods"].id)
    assert "Only umpires can" in await uma.fill_in(form, length="1 day", reason="because")
    assert not (await world.table()).clock.pause


async def test_commands_on_the_server_are_for_its_umpires(world, locked):
    before = stored(world)
    for name in ("setup", "overview", "bar", "unbar"):
        options = {"member": world.bob.user, "reason": "because"} if "bar" in name else {}
        assert "Only umpires can" in await world.ann.slash(f"umpire {name}", **options)
    assert stored(world) == before
    eve, _ = intruder(world, "another server")
    assert "no open games" in await eve.slash("umpire overview")
    await eve.slash("umpire bar", member=eve.user, reason="because")
    await eve.slash("umpire setup", pace="5 minutes")
    await world.open_lobby(world.bob)
    assert "no deadlines" in text_of([world.channel.last_message])
    assert "No umpire has acted" in await world.ann.slash("umpire log")


async def test_a_playing_umpire_is_offered_no_desk_for_their_own_game(world, locked):
    bob, _ = intruder(world, "playing umpire")
    answer = await bob.slash("umpire overview")
    assert "your own game" in answer and not components(answer.last)


async def test_a_replaced_player_has_no_powers_and_an_umpire_who_looked_takes_no_seat(world, locked, uma):
    bob, refusal = intruder(world, "playing umpire")
    vic = Player(world, "Vic", roles=[world.guild.roles["Mods"]])
    await vic.slash("umpire orders", locked, reason="a dispute")
    await uma.slash("umpire substitute", locked, side="red", reason="gone")
    assert refusal in await bob.slash("umpire orders", locked, reason="curious")
    assert "seen another side's secrets" in await vic.press(locked.last_message, "Take")
    assert "closed to" in await uma.slash(
        "umpire substitute", locked, side="red", member=uma.member, reason="me"
    )
    assert "closed to" in await uma.slash(
        "umpire substitute", locked, side="blue", member=bob.member, reason="swap"
    )


async def test_deleting_their_data_gives_a_playing_umpire_no_powers(world, thread):
    bob, _ = intruder(world, "playing umpire")
    await bob.press((await bob.press((await bob.slash("privacy")).last, "Delete")).last, "Yes")
    assert "deleted their data" in await bob.confirm("umpire end", thread, result="red", reason="mine")


async def test_a_player_whom_an_umpire_removed_cannot_take_the_seat_back(world, thread, uma):
    await uma.slash("umpire substitute", thread, side="red", reason="conduct")
    assert "only an umpire can" in await world.bob.press(thread.last_message, "Take")
