"""Chromium as a player uses it: by touch, on a phone or at a desk."""

import re
import shutil
from contextlib import asynccontextmanager

from axe_playwright_python.async_playwright import Axe
from playwright.async_api import async_playwright, expect

PHONE, DESK = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
expect.set_options(timeout=30_000)


class Screen:
    def __init__(self, page):
        self.page, self.regions, self.faults, self.touches, self.asking = page, {}, [], 0, set()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._logged)
        page.on("response", self._answered)
        page.on("request", lambda request: "/wait" in request.url or self.asking.add(request))
        page.on("requestfinished", lambda request: self.asking.discard(request))
        page.on("requestfailed", lambda request: self.asking.discard(request))

    def _logged(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    async def _answered(self, response):
        if response.url.endswith("/survey") and response.ok and (survey := await response.json()):
            self.regions = {region["key"]: region["centre"] for region in survey["regions"]}

    async def open(self, address):
        await self.page.goto(address)
        await self.page.locator("#picture[href], dialog[open]").first.wait_for(state="attached")
        await self.settled()

    async def settled(self):
        quiet = 0
        while quiet < 2:
            await self.page.wait_for_timeout(20)
            quiet = 0 if self.asking else quiet + 1

    def button(self, label):
        return self.page.get_by_role("button", name=re.compile(rf"^{re.escape(label)}(?: |$)")).first

    async def press(self, *labels):
        for label in labels:
            await self.button(label).tap()
            await self.settled()

    async def where(self, place):
        script = """([x, y]) => {
            const at = new DOMPoint(x, y).matrixTransform(document.getElementById("world").getScreenCTM());
            return [at.x, at.y];
        }"""
        return await self.page.evaluate(script, self.regions[place])

    async def touch(self, *places):
        """It drags the map first, if the place is out of sight or under a button."""
        for place in places:
            box = await self.page.locator("#map").bounding_box()
            middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            x, y = await self.where(place)
            if abs(x - middle[0]) > box["width"] / 2 - 5 or not box["y"] < y < box["y"] + box["height"] - 50:
                await self.drag([middle], [(2 * middle[0] - x, 2 * middle[1] - y)])
            await self.page.touchscreen.tap(*await self.where(place))
            await self.settled()

    async def drag(self, starts, ends):
        """With as many fingers as there are points."""
        session = await self.page.context.new_cdp_session(self.page)
        for kind, points in (("touchStart", starts), ("touchMove", ends), ("touchEnd", [])):
            fingers = [{"x": x, "y": y} for x, y in points]
            await session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        await session.detach()
        await self.settled()

    async def type(self, text):
        await self.page.get_by_label("Typed orders").fill(text)
        await self.press("Send")

    async def shows(self, text, within="body"):
        await expect(self.page.locator(within)).to_contain_text(text)

    async def lit(self, layer):
        return (await self.page.locator(f"#{layer}").get_attribute("d") or "").count("M")

    async def through_the_results(self):
        await self.page.get_by_label("Turn", exact=True).wait_for()
        while await self.page.get_by_label("Turn", exact=True).count():
            await self.page.locator("#actions .go").tap()
            await self.settled()

    async def barriers(self):
        """What an accessibility scan finds."""
        found = (await Axe().run(self.page)).response["violations"]
        return [(each["id"], node["html"]) for each in found for node in each["nodes"]]


@asynccontextmanager
async def chromium():
    """Gives a function that makes a Screen. A fault in any page's script fails the test."""
    path = shutil.which("chromium")
    assert path, "These tests need Chromium on the PATH."
    screens = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu", "--disable-quic"]
        )

        async def new_screen(size=PHONE, **options):
            context = await browser.new_context(
                viewport=size, has_touch=True, is_mobile=size == PHONE, **options
            )
            screens.append(Screen(await context.new_page()))
            return screens[-1]

        yield new_screen
        await browser.close()
    assert not [fault for screen in screens for fault in screen.faults]
