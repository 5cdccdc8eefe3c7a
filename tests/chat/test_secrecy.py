"""Changing one side's unrevealed orders changes nothing that anyone else can see."""

import hashlib
import re
from dataclasses import replace

import pytest

from bot.games import CATALOG
from bot.host.core.catalog import Catalog
from tests.harness import GAMES, ILLUSTRATED, components, files_of, labels, running, words

LOOKS = ("game list", "game status", "game board", "game report", "game log", "game export", "game verify")
# A receipt differs with the orders, but is salted: test_fairness.py shows that it gives nothing away.
HASHES = re.compile(r'(?:Receipts:|Fingerprint:|Proof |receipt \d|"hash":|"fingerprint":).*')


def seen(world, messages):
    return [
        (
            HASHES.sub("", words(message)),
            [embed.to_dict() for embed in message.embeds],
            [item.to_dict() for item in components(message)],
            [
                (
                    file.description,
                    hashlib.sha256(
                        HASHES.sub("", world.picture(message).decode("latin-1")).encode()
                        if file.filename.endswith(".json")
                        else world.picture(message, file.filename)
                    ).hexdigest(),
                )
                for file in files_of(message)
            ],
        )
        for message in messages
    ]


async def everything_others_see(world, thread, secret_keeper, others):
    shown = []
    for other in others:
        for command in LOOKS:
            shown += seen(world, (await other.slash(command)).messages)
        shown += [await other.complete("game board", option) for option in ("game", "zoom")]
        for button in ("Orders", "Proof"):
            if button in labels(thread.last_message):
                shown += seen(world, (await other.press(thread.last_message, button)).messages)
        shown += seen(world, other.dms + (await other.dm("show")).messages)
        shown += seen(world, world.channel.history(viewer=other.member) + thread.history(viewer=other.member))
    assert seen(world, secret_keeper.dms)
    return shown, [record.getMessage() for record in world.log.records]


async def play(path, steps_first, secret):
    async with running(path) as world:
        thread, cat = await world.start(), world.player("Cat")
        for _ in range(steps_first):
            await world.play_step()
        await world.ann.dm(secret)
        await world.ann.dm("ready")
        await world.restart()
        return await everything_others_see(world, thread, world.ann, [world.bob, cat]), seen(
            world, world.ann.dms
        )


@pytest.mark.parametrize(
    ("steps_first", "one", "other"),
    [
        (0, "balanced", "A: 24 at 0411 in box\nB: nonsense"),
        (2, "all hold", "A: 0804 strategic column evade\nB: 1202\nC: hill"),
    ],
)
async def test_unrevealed_orders_show_nowhere(tmp_path, steps_first, one, other):
    public_one, private_one = await play(tmp_path / "one.sqlite3", steps_first, one)
    public_other, private_other = await play(tmp_path / "other.sqlite3", steps_first, other)
    assert private_one != private_other
    assert public_one == public_other


async def test_a_dice_key_is_shown_only_after_its_turn_and_matches_its_seal(world, thread):
    key = (await world.table()).step.dice_key
    assert f"seal {hashlib.sha256(key).hexdigest()}" in await world.ann.press(thread.last_message, "Proof")
    assert key.hex() not in str([request.json for request in world.env.http_requests])
    await world.play_step()
    assert f"key {key.hex()}" in await world.ann.press(thread.last_message, "Proof")


async def play_fortress(path, hand, deck, standing):
    """Stop on the government's turn, with the rebel's secrets as given."""
    rules = CATALOG["fortress"].rules

    class Rigged(type(rules)):
        def start(self, settings, shuffles):
            state = super().start(settings, shuffles)
            state.deck = [hand, *deck([card for card in sorted(state.deck) if card != hand])]
            return state

    async with running(path, Catalog(replace(GAMES["fortress"], rules=Rigged()))) as world:
        thread, cat = await world.start(), world.player("Cat")
        await world.ann.dm("nationwide ready")
        await world.bob.dm("scattered ready")
        await world.bob.press((await world.bob.dm(f"{standing}\ntake Seattle")).last, "Ready")
        await world.bob.dm(standing.replace("first", ", bombers first"))
        assert len((await world.table()).state.secrets["rebel"].hand) == 2
        public = await everything_others_see(world, thread, world.bob, [world.ann, cat])
        return public, seen(world, world.bob.dms)


async def test_hands_deck_order_and_standing_orders_show_nowhere(tmp_path):
    public_one, private_one = await play_fortress(tmp_path / "one.sqlite3", 1, list, "target mobile first")
    # Reversed, the deck has the airlift next, which the rebel must redraw unseen.
    public_other, private_other = await play_fortress(
        tmp_path / "other.sqlite3", 16, reversed, "retreat toward Boise"
    )
    assert private_one != private_other
    assert public_one == public_other


async def previews_seen(path, game, secret):
    """What a player is shown of their own draft while the other side has these secret orders."""
    async with running(path, ILLUSTRATED) as world:
        await world.start(game=game)
        if game == "foxtrot":
            await world.ann.dm("balanced ready")
            await world.bob.dm("balanced ready")
        else:
            await world.ann.dm("nationwide ready")
            await world.bob.dm("scattered ready")
        assert "❌" not in await world.ann.dm(secret)
        answer = await world.bob.dm("all hill strategic" if game == "foxtrot" else "attack Los Angeles")
        panel = await world.bob.dm("briefing")
        assert files_of(answer.last) and re.search("🔭|🎲", answer.text)
        return seen(
            world,
            answer.messages + panel.messages + (await world.bob.slash("game board", text=True)).messages,
        )


@pytest.mark.parametrize(
    ("game", "one", "other"),
    [
        ("foxtrot", "all hold", "all hill strategic"),
        ("fortress", "retreat toward Boise", "defend with maximum firepower always"),
    ],
)
async def test_previews_and_odds_show_nothing_of_the_other_sides_orders(tmp_path, game, one, other):
    assert await previews_seen(tmp_path / "one", game, one) == await previews_seen(
        tmp_path / "other", game, other
    )
