"""Play both games under simcord, and save each kind of card as a phone shows it, with its height.

    python -m tools.screenshots FOLDER

It needs Chromium on the PATH, and `simcord[screenshot]`.
"""

import asyncio
import io
import shutil
import sys
import tempfile
from functools import partialmethod
from pathlib import Path

from PIL import Image
from playwright.async_api import BrowserType

from tests.harness import ILLUSTRATED, components, running, text_of, with_words

PHONE = 400


class Camera:
    def __init__(self, world, folder):
        self.world, self.folder = world, folder

    async def __call__(self, name, player, message, channel=None):
        channel, viewer = (channel, player.member) if channel else (player.user.dm_channel, player.user)
        async with self.world.env.preview(channel, viewers=[viewer], width=PHONE, height=1600) as preview:
            await preview.show(message)
            await preview.screenshot(path := self.folder / f"{name}.png", allow_incomplete=True)
        print(
            f"{name}: {Image.open(io.BytesIO(path.read_bytes())).height} px, {len(text_of([message]))} characters"
        )


async def foxtrot(world, shoot):
    ann, bob = world.ann, world.bob
    await shoot("help", ann, (await ann.slash("help")).last, world.channel)
    await shoot("new-game", ann, (await ann.slash("game new")).last, world.channel)
    thread = await world.start(pace="1 day")
    await shoot("welcome", ann, ann.dms[0])
    await shoot("foxtrot-set-up", ann, ann.card)
    await shoot("opening", ann, thread.last_message, thread)
    for _ in range(3):
        await world.play_step()
    await shoot("foxtrot-result", ann, thread.last_message, thread)
    await shoot("foxtrot-card", ann, ann.card)
    await shoot("foxtrot-target", ann, card := await ann.tap(ann.card, "A"))
    await shoot("foxtrot-row", ann, card := await ann.tap(card, "15"))
    await shoot("foxtrot-manner", ann, await ann.tap(card, "09"))
    await shoot("foxtrot-typed", ann, (await ann.dm("A hold, C 1713 strategic")).last)
    await shoot("foxtrot-question", ann, (await ann.dm("D 1202")).last)
    await shoot(
        "foxtrot-held", ann, (await ann.dm("B is idle, so I want it at 1413 and I want D at 1202")).last
    )
    await shoot("foxtrot-answer", ann, (await ann.dm("do I score if I only drive over the hill?")).last)
    amended = "A 1206 box, C 1214 column, D 1009. Actually make C strategic"
    await shoot("foxtrot-second-thoughts", ann, (await ann.dm(amended)).last)
    two_ways = "okay so I want B to go to 1411 as fast as it can and then A and C can head there too and D just stays"
    await shoot("foxtrot-unsure", ann, (await ann.dm(two_ways)).last)
    await ann.dm("A 1005 then 1208 then hill")
    await shoot("foxtrot-changed", ann, (await ann.dm("A's second stop should be 1209")).last)
    await shoot(
        "foxtrot-change-asked", ann, (await ann.dm("have A stop somewhere sooner, skip a waypoint")).last
    )
    await shoot("foxtrot-put-off", ann, (await ann.dm("A 1206. Postpone sending B to the hill")).last)
    await shoot(
        "foxtrot-signed-off", ann, (await ann.dm("B to the hill. With this my turn is complete")).last
    )
    await ann.dm("ready")
    await shoot("lobby", bob, world.channel.history()[0], world.channel)
    await shoot("more", ann, await ann.tap(ann.card, "More"))


async def fog(world, shoot):
    ann, uma = world.ann, world.moderator()
    await shoot("scenarios", ann, (await ann.slash("scenario")).last, world.channel)
    await shoot("scenario", ann, (await ann.slash("scenario", name="relief")).last, world.channel)
    text = world.picture(
        (await ann.slash("scenario", name="three-towers")).last, "three-towers.toml"
    ).decode()
    faulty = text.replace("1603", "1606").replace("turn_limit", "turn_limt").replace("= 24", "= 44", 1)
    await shoot(
        "faults", uma, (await uma.slash("scenario", file=("a.toml", faulty.encode()))).last, world.channel
    )
    text = text.replace("[red]", 'briefing = "The great tower is bait.\\nGo for the other two."\n[red]')
    await uma.slash("scenario", name="ours", file=("a.toml", text.encode()))
    thread = await world.start(scenario="ours", fog=True, settings="turn_limit=5", pace="1 day")
    await shoot("fog-welcome", ann, ann.dms[0])
    await shoot("fog-set-up", ann, ann.card)
    for _ in range(4):
        await world.play_step()
    await shoot("fog-lobby", ann, with_words(world.channel, "Double-blind")[-1], world.channel)
    await shoot("fog-result", ann, thread.last_message, thread)
    await shoot("fog-card", ann, ann.card)
    await shoot("fog-target", ann, await ann.tap(ann.card, "A"))
    await shoot("fog-account", ann, (await ann.press(thread.last_message, "What I Saw")).last, thread)
    while not (await world.table()).over:
        await world.play_step()
    await shoot("fog-reveal", ann, thread.last_message, thread)


async def fortress(world, shoot):
    government, rebel = world.ann, world.bob
    thread = await world.start(game="fortress", pace="1 day")
    await shoot("fortress-set-up", government, government.card)
    for _ in range(2):
        await world.play_step()
    await shoot("fortress-card", rebel, rebel.card)
    await shoot("fortress-move", rebel, await rebel.tap(rebel.card, "Cascades"))
    for _ in range(5):
        await world.play_step()
    while (await world.table()).phase.acting != ("government",) or (
        await world.table()
    ).state.position.stage != "orders":
        await world.play_step()
    await shoot("fortress-lists", government, government.card)
    lists = [item for item in components(government.card) if hasattr(item, "options")]
    for name, options in (("foot", lists[-2].options), ("vehicle", lists[-1].options)):
        await shoot(
            f"fortress-move-{name}", government, await government.tap(government.card, options[0].label)
        )
        await government.tap(government.card, "◀ Back")
    await shoot(
        "fortress-typed", government, (await government.dm(await world.recruit_orders(government))).last
    )
    attack = next(line for line in (await world.table()).orders["government"] if line.startswith("attack"))
    target = attack.removeprefix("attack ").partition(" with ")[0]
    for name, typed in (
        ("which", "scrap that attack"),
        ("changed", f"one fewer unit against {target}"),
    ):
        await shoot(f"fortress-{name}", government, (await government.dm(typed)).last)
    await government.dm("ready")
    await shoot("fortress-result", government, thread.last_message, thread)
    await shoot("fortress-second-move", government, government.card)
    await government.confirm("game resign", thread)
    await shoot("fortress-whole-game", government, thread.last_message, thread)
    await shoot("rules", rebel, (await rebel.slash("rules")).last, world.channel)
    await rebel.slash_in_dm("tutorial")
    await rebel.press(rebel.card, "Try It")
    await shoot("tutorial", rebel, rebel.card)


async def links_and_debrief(world, shoot):
    ann, world.host.public_url = world.ann, "https://games.example.org/"
    thread = await world.start(settings="turn_limit=4")
    await world.play_step()
    await shoot("open-map", ann, (await ann.dm("A hill")).last)
    await shoot("link", ann, (await ann.press(ann.card, "Open Map")).last)
    while not (await world.table()).over:
        await world.play_step()
    await shoot("whole-game", ann, thread.last_message, thread)
    await shoot("debrief", ann, (await ann.press(ann.dms[-1], "Debrief")).last)


async def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    for play in (foxtrot, fog, fortress, links_and_debrief):
        with tempfile.TemporaryDirectory() as scratch:
            async with running(Path(scratch) / "games.sqlite3", ILLUSTRATED) as world:
                await play(world, Camera(world, folder))


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
