"""Time the board in the browser, as Chromium at a phone's size sees it, and print the table of docs/performance.md.

python -m tools.page_speed
"""

import asyncio
import random
import tempfile
from pathlib import Path

from bot.games import CATALOG
from bot.host.board import menus
from bot.host.core import visible
from bot.host.core.host import Host
from bot.host.core.keywords import Request
from bot.host.play import driver
from bot.host.play.submit import Submission, submit
from bot.web import local
from tests.web.phone import chromium
from tools.benchmark import row
from tools.load import percentile

MOVES = 40
# From the finger lifting to the frame after an element has changed.
_STOPWATCH = """
window.times = {};
addEventListener("pointerup", (event) => { window.lifted = event.timeStamp; window.times = {}; }, true);
for (const id of ["held", "content"]) {
    const note = () => requestAnimationFrame(() => { window.times[id] ??= performance.now() - window.lifted; });
    new MutationObserver(note).observe(document.getElementById(id), { attributes: true, childList: true });
}
"""
_RECEIVED = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


async def play_to_turn(host, turn):
    """The recruit gives the player's orders."""
    while True:
        await driver.play_on(host, 1, lambda: asyncio.sleep(0))
        table = await host.read_table(1)
        view = visible.to_seat(table, table.seat_of(local.YOU.id))
        if table.phase.turn >= turn:
            return view
        request = Request((), (("replace", table.rules.recruit(view.position)), ("ready", "")))
        if not (await submit(host, Submission(1, local.YOU.id, request, view.step_id))).view.is_ready:
            await submit(host, Submission(1, local.YOU.id, Request((), (("ready", ""),)), view.step_id))


async def time_moves(screen, host):
    """Each is two touches. Every fifth starts the orders afresh."""
    chance, answers, forecasts = random.Random(1), [], []
    await screen.page.evaluate(f"() => {{ {_STOPWATCH} }}")
    while len(forecasts) < MOVES:
        table = await host.read_table(1)
        first = menus.first_menu(visible.to_seat(table, table.seat_of(local.YOU.id)))
        piece = chance.choice([pick for pick in first.picks if pick.at])
        if ways := [pick for pick in piece.then().picks if pick.shade and isinstance(pick.then, str)]:
            await screen.touch(piece.at[0])
            answers.append(await screen.page.evaluate("times.held"))
            await screen.touch(chance.choice(ways).at[0])
            forecasts.append(await screen.page.evaluate("times.content"))
            if await screen.button("Back").count():
                await screen.press("Back")
            if len(forecasts) % 5 == 0:
                await screen.type("clear")
            await asyncio.sleep(0.3)  # a person's pace, which is within the limit on requests
    return answers, forecasts


async def measure(folder, new):
    host = await Host.open(folder / f"{new.game}.sqlite3", CATALOG)
    host.start_workers()
    try:
        async with local.opened(host, new, 0) as address, chromium() as new_screen:
            await play_to_turn(host, 3)
            screen, name = await new_screen(), new.game.title()
            await screen.open(address)
            size = await screen.page.evaluate(_RECEIVED) / 1000
            row(f"{name}: received before the first touch", "500 KB", f"{size:.0f} KB", size <= 500)
            answers, forecasts = await time_moves(screen, host)
    finally:
        await host.close()
    for what, times, target in (("a touch is shown", answers, 0), ("its forecast is shown", forecasts, 150)):
        middle, high = (percentile(times, share) for share in (0.5, 0.95))
        measured = f"{high:.0f} ms (median {middle:.0f})"
        row(f"{name}: {what}, p95", f"{target} ms" if target else "", measured, high <= (target or high))


async def main():
    print("| Work | Target | Measured |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        await measure(Path(folder), local.NewGame("foxtrot", {"scenario": "slugfest"}, "blue"))
        await measure(Path(folder), local.NewGame("fortress", {}, "government"))


if __name__ == "__main__":
    asyncio.run(main())
