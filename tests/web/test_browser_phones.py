"""What goes wrong on a real phone, acted out in Chromium."""

import asyncio

import pytest
from chromium import PHONE, Device, chromium
from served import RIGHT, at_a_table, eventually

from points24.progress.store import Store

pytestmark = pytest.mark.browser

IN_VIEW = """(selectors) => selectors.flatMap((selector) => [...document.querySelectorAll(selector)]).map((part) => {
    const box = part.getBoundingClientRect();
    const onTop = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    return box.height > 20 && box.top >= 0 && box.bottom <= visualViewport.height && part.contains(onTop);
})"""
# As on iOS and in newer Chromes, where the keyboard lies over the page.
KEYBOARD_COVERS = """() => {
    Object.defineProperty(visualViewport, "height", {value: 330});
    visualViewport.dispatchEvent(new Event("resize"));
}"""


@pytest.mark.parametrize("lost", ["play.js", "base.css", "words.json"])
@at_a_table()
async def test_the_page_recovers_from_a_lost_request(table, lost):
    async with chromium() as browser:
        page = await browser.new_page(**PHONE)
        await page.route(f"**/{lost}", lambda route: route.abort(), times=1)
        await page.goto(table.links[0])
        await page.get_by_role("button", name="Join").wait_for()
        assert await page.evaluate("getComputedStyle(document.body).position") == "fixed"


@at_a_table()
async def test_an_old_browser_and_one_without_scripts_are_told_in_both_languages(table):
    async with chromium() as browser:
        old, plain = await browser.new_page(), await browser.new_page(java_script_enabled=False)
        await old.add_init_script("delete Element.prototype.replaceChildren")
        for page, words in (old, ["too old", "太旧"]), (plain, ["needs JavaScript", "需要 JavaScript"]):
            await page.goto(table.links[0])
            shown = await page.inner_text("main")
            assert all(word in shown for word in words)


@pytest.mark.parametrize("way", ["shrinks", "covers"])
@at_a_table(cards="1 10 11 12 13 2", size=6)
async def test_with_the_keyboard_open_the_target_the_cards_and_the_field_are_in_view(table, way):
    async with chromium() as browser:
        ann = await Device.open(browser, table.links[0], **PHONE)
        await ann.join("Ann")
        await ann.press("Hint", "Hint")
        await ann.page.click("#answer")
        if way == "shrinks":
            await ann.resize(360, 330)
        else:
            await ann.page.evaluate(KEYBOARD_COVERS)
        await ann.page.wait_for_function(f"selectors => ({IN_VIEW})(selectors).every(Boolean)", arg=["#tiles button"])
        assert await ann.page.evaluate(IN_VIEW, ["#target", "#tiles button", "#answer"]) == [True] * 8


@at_a_table()
async def test_enter_confirms_a_chinese_candidate_and_sends_what_android_is_composing(table):
    async with chromium() as browser:
        ann = await Device.open(browser, table.links[0], **PHONE)
        keys = await ann.context.new_cdp_session(ann.page)

        async def compose_and_enter(field, text, key_code):
            await ann.page.fill(field, "")
            await keys.send("Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1})
            await keys.send(
                "Input.dispatchKeyEvent", {"type": "keyDown", "key": "Enter", "windowsVirtualKeyCode": key_code}
            )
            await keys.send("Input.insertText", {"text": text})

        await compose_and_enter("#name", "xiaoming", 229)
        await compose_and_enter("#name", "Ann", 13)
        await ann.press("Ready")
        await ann.sees("Hand 1")
        await compose_and_enter("#answer", RIGHT, 13)
        await ann.sees("Correct!")
        assert "xiaoming" not in table.log


@at_a_table()
async def test_an_answer_that_went_into_a_dead_connection_is_sent_again(table):
    async with chromium() as browser:
        ann = await Device.open(browser, table.links[0], **PHONE)
        await ann.join("Ann")
        await ann.answer("1+2+3+4")
        await ann.sees("Not quite")
        await ann.page.evaluate("""() => {
            const send = WebSocket.prototype.send;
            let dead;
            WebSocket.prototype.send = function (data) {
                dead ??= this;
                if (this !== dead) send.call(this, data);
            };
        }""")
        await ann.answer(RIGHT)
        await ann.sees("+9")


@at_a_table()
async def test_a_seat_moves_to_another_browser_and_a_name_from_the_right_reorders_nothing(table):
    async with chromium() as browser:
        wechat, safari = [await Device.open(browser, table.links[0], **PHONE) for _ in range(2)]
        await wechat.join("שרה", ready=False)
        await safari.page.fill("#name", "שרה")
        await safari.press("Join")
        await safari.sees("already at the table")
        await wechat.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        await wechat.confirm("Move my seat")
        await safari.press("Ready")
        await asyncio.gather(safari.sees("Hand 1"), table.start("Bo"))
        await safari.answer(RIGHT)
        await safari.page.locator("#said bdi", has_text="שרה").wait_for()


@at_a_table()
async def test_the_page_puts_no_space_between_chinese_and_a_chinese_name(table):
    async with chromium() as browser:
        ann = await Device.open(browser, table.links[0], **PHONE, locale="zh-CN")
        await ann.page.get_by_role("button", name="加入").wait_for()
        ask = "async (name) => (await import('./words.js')).word('ask_remove', {name})"
        assert (await ann.page.evaluate(ask, "张 三")).startswith("移除张 三吗？")
        assert (await ann.page.evaluate(ask, "Bo")).startswith("移除 Bo 吗？")


def merge(sign):
    return ["#tiles button:nth-child(1)", f"#signs button[value='{sign}']", "#tiles button:nth-child(2)"]


HINT = "#commands button[value=hint]"
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# From now on the open socket loses what it is given, as when a network goes without a word.
CUT_THE_NETWORK = """() => {
    const send = WebSocket.prototype.send;
    window.restoreTheNetwork = () => { WebSocket.prototype.send = send; dispatchEvent(new Event("online")); };
    WebSocket.prototype.send = () => {};
}"""


@at_a_table(seconds=20)
async def test_a_hidden_page_hangs_up_so_nothing_counts_against_its_player_and_the_hosts_stays(table):
    async with chromium() as browser:
        host, ann = await Device.open(browser, table.links[1]), await Device.open(browser, table.links[0], **PHONE)
        await ann.join("Ann")
        (bo,) = await table.start("Bo")
        await ann.sees("Hand 1")
        for device in host, ann:
            await device.page.evaluate(SET_HIDDEN, True)
        await bo.waits_for(lambda: bo["ranking"][0]["state"] == "away")
        await table.clock.advance(20)
        await bo.shows(showing=True, paceSetter="host")
        assert Store().players() == ["Bo"]

        await ann.page.evaluate(SET_HIDDEN, False)
        await host.press("Next")
        await ann.sees("Hand 2")
        await ann.page.locator("#tiles button").first.tap()  # choosing a card is enough to show that she is there
        await eventually(lambda: bo.far_end.room.table.has_acted_in_this_hand("Ann"))
        await table.clock.advance(20)
        assert Store().count("Ann") == 1


@pytest.mark.parametrize("taps, points", [([HINT, HINT, HINT], "+7"), ([*merge("+"), *merge("-")], "+10")])
@at_a_table()
async def test_taps_that_are_repeated_in_an_outage_count_once(table, taps, points):
    async with chromium() as browser:
        ann = await Device.open(browser, table.links[0], **PHONE)
        await ann.join("Ann")
        await ann.page.locator("#signs button:enabled").first.wait_for()
        await ann.page.evaluate(CUT_THE_NETWORK)
        for selector in taps:
            await ann.page.locator(selector).dispatch_event("click")
        await ann.sees("Sending...")
        await ann.page.evaluate("restoreTheNetwork()")
        await ann.sees("This hint costs" if HINT in taps else "1 + 2 = 3")
        await ann.answer(RIGHT)
        await ann.sees(points)


@at_a_table(race=9)
async def test_offline_the_timer_stands_still_and_finish_is_in_sight(table):
    async with chromium() as browser:
        ann = await Device.open(browser, table.links[0], scripted_clock=True, **PHONE)
        await ann.join("Ann")
        await ann.sees("Hand 1")
        await ann.context.set_offline(True)
        await ann.sees("Offline")
        before = await ann.page.inner_text("#timers")
        await ann.page.clock.run_for(10_000)
        assert await ann.page.inner_text("#timers") == before
        await ann.page.wait_for_function(f"selectors => ({IN_VIEW})(selectors).every(Boolean)", arg=["#leave"])


@at_a_table(hands=1)
async def test_his_own_final_screen_asks_bob_to_play_again_and_a_change_of_name_can_be_cancelled(table):
    async with chromium() as browser:
        bob = await Device.open(browser, table.links[0], **PHONE)
        await bob.join("Bob")
        (ann,) = await table.start("Ann")
        ann.type(RIGHT)
        await table.end_the_break()
        ann.send("ready")
        await bob.press("Change my name", "Cancel")
        await bob.sees("The next game is waiting for you. Press Play again.")
