"""Debian's Chromium, driven through Playwright."""

import shutil
from contextlib import asynccontextmanager

from games import PATIENCE, ROOT

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
AXE = ROOT / "tests/browser/node_modules/axe-core/axe.min.js"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}


@asynccontextmanager
async def chromium():
    from playwright.async_api import async_playwright  # only the full install has it

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "These tests need Chromium on the PATH."
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        await browser.close()


class Device:
    """A browser profile with one page open. It notes each error, and each address that it loads."""

    @classmethod
    async def open(cls, browser, link, scripted_clock=False, **settings):
        device = cls()
        device.context = await browser.new_context(**settings)
        device.context.set_default_timeout(1000 * PATIENCE)
        if scripted_clock:
            await device.context.clock.install()
        device.page, device.errors, device.loaded = await device.context.new_page(), [], []
        device.page.on("pageerror", device.errors.append)
        device.page.on("console", lambda said: said.type == "error" and device.errors.append(said.text))
        device.page.on("request", lambda request: device.loaded.append(request.url))
        await device.page.goto(link)
        return device

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    async def press(self, *names):
        for name in names:
            await self.button(name).click()

    async def confirm(self, name):
        await self.page.get_by_role("alertdialog").get_by_role("button", name=name).click()

    async def resize(self, width, height):
        """The page fits itself to a new size in the frames that follow."""
        await self.page.set_viewport_size({"width": width, "height": height})
        for _ in range(3):
            await self.page.evaluate("new Promise(requestAnimationFrame)")

    @asynccontextmanager
    async def clock_stopped(self):
        """So that taps are as close together for the page on a slow machine. Open it with `scripted_clock`."""
        clock = self.page.clock
        await clock.pause_at(await self.page.evaluate("Date.now() / 1000 + 60"))  # a moment that is surely to come
        yield clock
        await clock.resume()

    async def sees(self, text):
        await self.page.get_by_text(text).locator("visible=true").first.wait_for()

    async def join(self, name, ready=True):
        await self.page.locator("#name").fill(name)
        await self.page.locator("#join-form button").click()
        await (self.page.locator("#ready").click() if ready else self.page.locator("#ready").wait_for())

    async def answer(self, text):
        await self.page.locator("#play:not(.waiting) #signs button:enabled").first.wait_for()
        await self.page.locator("#answer").fill(text)
        await self.page.locator("#answer").press("Enter")

    async def serious_faults(self):
        await self.page.evaluate(AXE.read_text("utf-8"))
        found = (await self.page.evaluate("axe.run()"))["violations"]
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        return [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in serious]
