"""Whole games in Chromium."""

import pytest
from chromium import LAPTOP, PHONE, Device, chromium
from served import RIGHT, at_a_table, eventually

pytestmark = pytest.mark.browser

OUT_OF_REACH = """() => [...document.querySelectorAll("#play button, #play input")].filter((control) => {
    const box = control.getBoundingClientRect();
    const fits = box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
    return box.width && !(fits && box.width >= 44 && box.height >= 44);
}).map((control) => control.outerHTML)"""
SCROLLS = """() => [document.documentElement, document.querySelector("main")].some(
    (part) => part.scrollHeight > part.clientHeight || part.scrollWidth > part.clientWidth)"""


@at_a_table(cards="3 3 8 8; 1 1 4 6", hands=2)
async def test_one_child_taps_through_a_game(table):
    async with chromium() as browser:
        ann = await Device.open(browser, table.links[0], **PHONE)
        await ann.page.get_by_label("Name").fill("Ann")
        await ann.press("Join", "Ready", "3", "+", "8")
        await ann.button("11").wait_for()
        await ann.press("Undo")
        await ann.button("11").wait_for(state="hidden")
        await ann.press("8", "÷", "3")
        await ann.button("8/3").wait_for()
        await ann.page.reload()
        await ann.press("3", "−", "8/3", "8", "÷", "1/3")
        await ann.page.get_by_role("status").get_by_text("Correct!").wait_for()
        await table.end_the_break()
        await ann.press("Hint")
        await ann.sees("This hint costs")
        await ann.press("Give up")
        await ann.sees("Gauss is right")
        await table.end_the_break()
        await ann.sees("Hands you missed")
        assert "= 24" in await ann.page.locator("#missed").inner_text()
        assert await ann.serious_faults() == []
        await ann.press("Play again")
        await ann.sees("Hand 1 of 2")
        assert ann.errors == [] and all(url.startswith(table.links[0]) for url in ann.loaded)


@at_a_table()
async def test_a_keyboard_alone_is_enough(table):
    async with chromium() as browser:
        ann = await Device.open(browser, table.links[0], **LAPTOP)
        for focused, keys in ("name", "Ann\n"), ("ready", "\n"), ("answer", "1+2=\n3+3=\n6*4\n"):
            await ann.page.locator(f"#{focused}:focus").wait_for()
            await ann.page.keyboard.type(keys)
        await ann.sees("Correct!")


@pytest.mark.parametrize("cards", ["1 2 3 4", "1 10 11 12 13 2"])
@pytest.mark.parametrize("locale, scheme", [("en-GB", "light"), ("zh-CN", "dark")])
def test_play_fits_a_phone_both_ways_and_passes_axe(cards, locale, scheme):
    @at_a_table(cards=cards, size=len(cards.split()), minutes=10, seconds=90)
    async def story(table):
        async with chromium() as browser:
            ann = await Device.open(browser, table.links[0], **PHONE, locale=locale, color_scheme=scheme)
            await ann.sees("名字" if locale == "zh-CN" else "Name")
            faults = await ann.serious_faults()
            await ann.join("Maximiliana von Hohenzol")
            faults += await ann.serious_faults()
            await table.start("王芳", "Bo", "Cy")
            await ann.press("1", "÷", "2")
            await ann.answer("1+$")
            await ann.page.locator("mark").wait_for()
            for width, height in (360, 640), (640, 360), (768, 1024), (1366, 768):
                await ann.page.set_viewport_size({"width": width, "height": height})
                assert (await ann.page.evaluate(OUT_OF_REACH), await ann.page.evaluate(SCROLLS)) == ([], False)
            assert faults + await ann.serious_faults() == []

    story()


@at_a_table(seconds=30, trace=True)
async def test_a_class_and_its_projector(table):
    async with chromium() as browser:
        host = await Device.open(browser, table.links[1], **LAPTOP)
        ann, bo = [await Device.open(browser, table.links[0], **PHONE) for _ in range(2)]
        await ann.join("<img src=x>")
        await bo.join("Bo")
        await bo.press("中文")
        await bo.sees("等待主持人开始")
        await host.page.reload()
        await host.press("Start")
        await ann.answer(RIGHT)
        await host.sees("1 of 2 done")
        await host.sees("HumanGiveExpression")
        assert "host=" not in host.page.url and "= 24" not in await host.page.inner_text("main")
        assert await host.page.locator("#arrows path").count() >= 2
        assert await host.page.evaluate("document.getElementById('qr').naturalWidth")
        assert (await host.serious_faults(), await host.page.evaluate(SCROLLS)) == ([], False)
        await table.clock.advance(30)
        await host.sees("<img src=x> takes the hand")
        assert await ann.serious_faults() == []
        await table.end_the_break()
        await host.press("Remove Bo", "End game")
        await bo.sees("主持人已将你移出牌桌")
        await ann.page.get_by_role("row", name="<img src=x> 1 12").wait_for()
        assert host.errors + ann.errors + bo.errors == []


@at_a_table()
async def test_a_page_says_when_it_is_offline_and_when_the_table_has_closed(table):
    async with chromium() as browser:
        ann = await Device.open(browser, table.links[0], **PHONE)
        await ann.join("Ann")
        await ann.press("3", "×", "4")
        await ann.button("12").wait_for()
        await ann.context.set_offline(True)
        await ann.sees("Offline")
        await ann.context.set_offline(False)
        await ann.page.get_by_text("Offline").wait_for(state="hidden")
        await ann.press("12", "×", "2", "24", "×", "1")
        await ann.sees("Correct!")

        waits = len(table.clock.sleepers)
        await ann.page.close()  # as a phone does, with a tab that it has put to sleep
        await eventually(lambda: len(table.clock.sleepers) > waits)
        ann.page = await ann.context.new_page()
        await ann.page.goto(table.links[0])
        await ann.sees("Correct!")
        table.type("/exit")
        await ann.sees("The table is closed")
