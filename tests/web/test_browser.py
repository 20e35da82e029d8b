"""Whole games in Chromium."""

import asyncio
from urllib.parse import urlsplit

import pytest
from chromium import LAPTOP, PHONE, Device, chromium
from served import RIGHT, at_a_table, eventually, served

from calc_24_points import all_solutions
from points24.progress.store import Store
from points24.rules.play.presence import PATIENCE_SECONDS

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
        await ann.press("Next")
        await ann.sees("Hands you missed")
        assert "= 24" in await ann.page.locator("#missed").inner_text()
        assert await ann.serious_faults() == []
        await ann.press("Play again")
        await ann.sees("Hand 1 of 2")
        assert ann.errors == []
        assert all(url.startswith(table.links[0]) for url in ann.loaded)


@at_a_table()
async def test_a_keyboard_alone_is_enough(table):
    async with chromium() as browser:
        ann = await Device.open(browser, table.links[0], **LAPTOP)
        steps = [("answer", f"{step}\n") for step in ("1+2=", "3+3=", "6*4")]
        for focused, keys in ("name", "Ann\n"), ("ready", "\n"), *steps:
            await ann.page.locator(f"section:not(.waiting) #{focused}:focus").wait_for()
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
            for width, height in (360, 640), (375, 548), (640, 360), (768, 1024), (1366, 768):
                await ann.resize(width, height)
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
        assert "host=" not in host.page.url
        assert "= 24" not in await host.page.inner_text("main")
        assert await host.page.locator("#arrows path").count() >= 2
        assert await host.page.evaluate("document.getElementById('qr').naturalWidth")
        assert (await host.serious_faults(), await host.page.evaluate(SCROLLS)) == ([], False)
        await table.clock.advance(30)
        await host.sees("<img src=x> takes the hand")
        assert await ann.serious_faults() == []
        await host.sees("Solutions found")
        await host.press("Next", "Remove Bo")
        await host.confirm("Remove")
        await host.press("End game")
        await host.confirm("End game")
        await bo.sees("主持人已将你移出牌桌")
        await ann.sees("<img src=x>, your result")
        await host.page.locator("#everyone li", has_text="<img src=x>12").wait_for()
        assert await host.serious_faults() == []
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
        await ann.press("Hint")
        await ann.sees("Offline. Your last tap did not get through")
        await ann.context.set_offline(False)
        await ann.sees("Tap again")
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


@at_a_table(cards=None, seed=None)
async def test_a_lone_child_chooses_her_game_and_a_sibling_takes_over(table):
    async with chromium() as browser:
        ann = await Device.open(browser, table.links[0], **PHONE)
        await ann.join("Ann", ready=False)
        await ann.sees("Peter deals and judges")
        await ann.page.get_by_label("Level").select_option("kids")
        await ann.page.get_by_label("Hands", exact=True).select_option("3")
        await ann.sees("Kids · 3 hands")
        assert await ann.page.get_by_label("Daily game").is_disabled()
        assert await ann.serious_faults() == []
        await ann.press("Ready")
        await ann.sees("Hand 1 of 3")
        await ann.answer("(1+2")
        await ann.sees("never closed")
        assert await ann.page.input_value("#answer") == "(1+2"
        await ann.press("Finish")
        assert await ann.serious_faults() == []
        await ann.press("Cancel", "Finish")
        await ann.confirm("Finish")
        await ann.press("Let someone else play here")
        await ann.sees("Ann keeps their own points")
        await ann.join("Tim")
        await ann.page.locator("#standings", has_text="Tim").wait_for()


async def tap_twice(device, name):
    """On the same spot, whatever lies there by then."""
    await device.button(name).click(trial=True)
    box = await device.button(name).bounding_box()
    async with device.clock_stopped() as clock:
        for _ in range(2):
            await device.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            await device.page.wait_for_timeout(120)  # for the next screen to come
            await clock.run_for(120)


@at_a_table()
async def test_a_child_goes_on_without_a_silent_friend_and_changes_her_name(table):
    await table.start("Bo")
    async with chromium() as browser:
        ann = await Device.open(browser, table.links[0], **PHONE)
        await ann.join("Anm")
        await ann.press("Give up")
        await ann.sees("Waiting for Bo")
        await table.clock.advance(PATIENCE_SECONDS)
        await ann.button("Go on without them").wait_for()
        assert await ann.page.evaluate(OUT_OF_REACH) == []
        await ann.press("Go on without them", "Next")
        await table.end_the_break()
        await ann.answer(RIGHT)
        await ann.press("Finish")
        await ann.confirm("Finish")
        await ann.sees("nobody else is playing now")
        assert not await ann.button("Change my name").is_visible()  # the game still ranks her
        table.type("/end")
        await ann.press("Change my name")
        await ann.sees("This is for Anm only")
        assert await ann.serious_faults() == []
        await ann.page.get_by_label("Name").fill("Ann")
        await ann.press("Change my name")
        await ann.sees("Hello, Ann!")
        assert Store().select("SELECT player, points FROM hands") == [("Ann", 0), ("Ann", 10)]


@at_a_table(minutes=1)
async def test_no_tap_lands_on_the_next_screen(table):
    async with chromium() as browser:
        host, ann = [await Device.open(browser, link, scripted_clock=True, **LAPTOP) for link in table.links[1::-1]]
        await ann.page.fill("#name", "Ann")
        await tap_twice(ann, "Join")
        await ann.sees("Hello, Ann!")
        for name in "Bo", "Cy":
            await table.join(name)
        await tap_twice(host, "Remove Bo")
        await tap_twice(host, "Remove")
        await host.sees("(2)")
        await ann.press("Ready", "Start now")
        await tap_twice(ann, "Hint")
        await ann.sees("Try to make")
        await ann.page.fill("#answer", "1+2")
        async with ann.clock_stopped() as clock:
            await table.clock.advance(60)
            await ann.sees("Time is up!")
            await clock.run_for(600)  # longer than between two taps
            await ann.page.keyboard.press("Enter")
            box = await ann.button("Play again").bounding_box()
            await ann.page.mouse.click(box["x"] + 9, box["y"] + 9)
        await ann.button("Play again").click(trial=True)
        assert table.log.count("Let's play") == table.log.count("is removed") == 1
        assert "Start with" not in await ann.page.inner_text("#said")
        assert await ann.page.is_visible("#end")


@at_a_table(seconds=30)
async def test_the_host_pauses_and_sixty_names_fit_the_final_screen(table):
    async with chromium() as browser:
        host = await Device.open(browser, table.links[1], viewport={"width": 1024, "height": 768})
        ann = await Device.open(browser, table.links[0], **PHONE)
        await ann.join("Ann")
        for number in range(59):
            await table.join(f"Christopher {number}")
        await host.press("Start", "Pause")
        await ann.sees("Paused")
        assert await ann.page.locator("#tiles button:visible").count() == 0
        await host.sees("and 52 more")
        await host.press("Resume", "Skip hand")
        await ann.sees("The host will go on.")
        await host.page.get_by_label("Move on by itself").check()
        await ann.page.get_by_text("The host will go on.").wait_for(state="hidden")
        await table.end_the_break()
        await host.sees("Hand 2")
        table.type("/end")
        await host.sees("The host has ended the game.")
        assert await host.page.locator("#everyone li").count() == 60
        assert await host.page.locator("#everyone").evaluate("list => list.scrollHeight <= list.clientHeight")


@at_a_table()
async def test_two_tabs_keep_their_seats_and_a_restarted_table_asks_for_a_new_link(table):
    async with chromium() as browser:
        device = await Device.open(browser, table.links[0], **LAPTOP)
        await device.join("Ann", ready=False)
        anns_tab, device.page = device.page, await device.context.new_page()
        await device.page.goto(table.links[0])
        await device.join("Bo", ready=False)
        await anns_tab.close()
        await eventually(lambda: table.clock.sleepers)
        device.page = await device.context.new_page()
        await device.page.goto(table.links[0])
        await device.sees("Hello, Ann!")

        await device.context.set_offline(True)  # so that it misses the goodbye, as after a kill
        await device.sees("Offline")
        table.serving.cancel()
        await asyncio.wait([table.serving])
        async with served(port=urlsplit(table.links[0]).port):
            await device.context.set_offline(False)
            await device.sees("Ask the host for the new link")


IN_SIGHT = """(selector) => [...document.querySelectorAll(selector)].map((part) => {
    const box = part.getBoundingClientRect();
    const middle = box.top + box.height / 2;
    const [left, right] = [box.left + 2, box.right - 2].map((x) => document.elementFromPoint(x, middle));
    return part.contains(left) && part.contains(right) && box.bottom <= innerHeight;
})"""


@at_a_table(everyone=True, cards="2 4 8 10;" * 20, hands=20, group="3B")
async def test_a_small_projector_shows_every_way_and_the_space_bar_leads_the_class(table):
    async with chromium() as browser:
        host = await Device.open(browser, table.links[1], viewport={"width": 1366, "height": 650})
        await host.sees("3B")
        assert await host.page.evaluate(IN_SIGHT, "#orders .main:not([hidden])") == [True]
        pupils = await table.start(*(f"Pupil {number}" for number in range(8)))
        for page, way in zip(pupils, all_solutions([2, 4, 8, 10]), strict=False):
            page.type(way)
        await host.press("Pause")
        await host.sees("Paused")
        await host.button("Next").click(trial=True)  # the page has stopped resting
        assert await host.page.evaluate(IN_SIGHT, ".found li, #ways .easiest p, #host-tiles .card") == [True] * 13

        await host.page.locator("#orders [value=resume]:focus").wait_for()
        await host.press("Next")
        for number in range(2, 21):
            await pupils[0].has_hand(number)
            table.type("/skip")
            await host.page.locator("#orders [value=next]:focus").wait_for()
            table.type("/next")
        await host.press("Pupils by hands")
        await host.sees("Not solved unaided")
        await host.button("Close").click(trial=True)
        await host.page.evaluate("document.getElementById('grid').scrollTo(9999, 0)")
        assert await host.page.evaluate(IN_SIGHT, "#grid tbody th") == [True] * 8


@at_a_table(minutes=10, seconds=90, race=9, hands=10, everyone=False)
async def test_a_narrow_phone_fits_three_timers_and_keeps_the_choice_beside_play_again(table):
    async with chromium() as browser:
        ann = await Device.open(browser, table.links[0], **PHONE | {"viewport": {"width": 320, "height": 568}})
        await ann.join("Ann")
        await ann.button("Hint").click(trial=True)
        assert await ann.page.evaluate(IN_SIGHT, "#hand span, #target") == [True] * 3
        await ann.press("中文")
        await ann.page.locator("#dealt", has_text="第 1 局").wait_for(state="attached")
        await ann.answer("exit")
        await ann.page.locator("#level").select_option("hard")
        await ann.sees("下一场：和 Gauss 抢答 · 困难")
        await ann.sees("与“难度”冲突")
        again, choice = [await ann.page.locator(part).bounding_box() for part in ("#again", "#choice")]
        assert 0 < choice["y"] - again["y"] < 100
        assert await ann.serious_faults() == []
