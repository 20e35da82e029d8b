"""A served table over real sockets: 60 answers at once, memory over 1,000 hands, and a tap in Chromium."""

import asyncio
import gc
import os
import shutil
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from statistics import median
from urllib.parse import SplitResult, urlsplit

from served import HANDS, RIGHT, WRONG, Page, slow_model, table
from tornado.websocket import websocket_connect

from points24.progress.store import Store
from points24.web.http.page_files import page_files

SEATS, RUNS = 60, 7
TAP = """async () => {
    const [first, second] = document.querySelectorAll("#tiles button");
    const until = async (holds) => { while (!holds()) await new Promise(requestAnimationFrame); };
    first.click();
    document.querySelector("#signs button").click();
    const began = performance.now();
    second.click();
    await until(() => first.classList.contains("gone"));
    const took = performance.now() - began;
    document.querySelector("#commands button").click();
    await until(() => !first.classList.contains("gone"));
    return took;
}"""


async def sixty_answers(seats: int) -> float:
    async def answer_in_turn(page: Page) -> None:
        for _ in range(SEATS // seats):
            await page.answer(WRONG)

    async with table(seats) as (_, pages):
        times = []
        for _ in range(RUNS):
            began = time.perf_counter()
            await asyncio.gather(*map(answer_in_turn, pages))
            times.append(1000 * (time.perf_counter() - began))
    return median(times)


async def a_class_solves() -> float:
    async with table(SEATS, seconds=10**9) as (_, pages):
        times = []
        for number in range(1, RUNS + 1):
            await asyncio.gather(*(page.has_hand(number) for page in pages))
            began = time.perf_counter()
            await asyncio.gather(*(page.answer(RIGHT) for page in pages))
            times.append(1000 * (time.perf_counter() - began))
    return median(times)


async def until_the_next_hand(save: bool, locked: bool = False) -> float:
    """The milliseconds from the last answer of a class until all have the next hand."""
    async with table(SEATS, seconds=10**9, save=save) as (_, pages):
        times, (last, *others) = [], pages
        with closing(sqlite3.connect(Store().path if locked else ":memory:")) as other_program:
            other_program.execute("BEGIN EXCLUSIVE")
            for number in range(1, RUNS + 1):
                await asyncio.gather(*(page.answer(RIGHT) for page in others))
                began = time.perf_counter()
                await last.answer(RIGHT)
                await asyncio.gather(*(page.has_hand(number + 1) for page in pages))
                times.append(1000 * (time.perf_counter() - began))
    return median(times)


def saving() -> float:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(HOME=folder, XDG_DATA_HOME=folder, WIN_PD_OVERRIDE_LOCAL_APPDATA=folder)
        unsaved, saved = (asyncio.run(until_the_next_hand(save)) for save in (False, True))
        locked = asyncio.run(until_the_next_hand(save=True, locked=True))
    print(
        f"From a class's last answer to the next hand: {unsaved:.0f} ms unsaved, "
        f"{saved / unsaved:.2f} times when saved, {locked / unsaved:.2f} times when the file is locked"
    )
    return max(saved, locked) / unsaved


async def longest_wait(judge: str = "") -> float:
    """The milliseconds until the last of 30 pupils who answer together has a verdict."""
    async with table(30, judge, seconds=10**9) as (_, pages):
        times = []
        for number in range(1, 3 * RUNS + 1):
            await asyncio.gather(*(page.has_hand(number) for page in pages))
            began = time.perf_counter()
            await asyncio.gather(*(page.answer(RIGHT) for page in pages))
            times.append(1000 * (time.perf_counter() - began))
    return median(times)


def judging() -> float:
    with slow_model(seconds=2) as judge:
        by_rule, by_model = (asyncio.run(longest_wait(url)) for url in ("", judge))
    print(f"30 seats wait for verdicts: {by_rule:.0f} ms in version 1, {by_model / by_rule:.2f} times with a 2 s judge")
    return by_model / by_rule


async def blocks_held() -> list[int]:
    """Python's count of its allocations, after a fifth of the hands and after all."""
    held = []
    async with table(SEATS) as (_, pages):
        for number in range(1, HANDS + 1):
            await pages[number % SEATS].answer(RIGHT)
            await asyncio.gather(*(page.has_hand(number + 1) for page in pages))
            if number in (HANDS // 5, HANDS):
                gc.collect()
                held.append(sys.getallocatedblocks())
    return held


async def tap_to_drawing(chromium: str) -> float:
    from playwright.async_api import async_playwright

    async with table(SEATS - 1) as (link, _), async_playwright() as playwright:
        page = await (await playwright.chromium.launch(executable_path=chromium)).new_page()
        await page.goto(link)
        await page.fill("#name", "Ann")
        for button in ("#join-form button", "#ready"):
            await page.click(button)
        await page.wait_for_selector("#tiles button:enabled")
        return median([await page.evaluate(TAP) for _ in range(40)])


async def final_state(size: int) -> float:
    """The milliseconds from a heartbeat to its state, on a final screen with ten missed hands."""
    async with table(1, size=size, cards=None, seed=1, hands=10) as (_, (page,)):
        for number in range(1, 11):
            await page.has_hand(number)
            page.send(type="line", hand=number, text="deal")
            await page.until(lambda state: state["showing"])
            page.send(type="next", hand=number)
        await page.until(lambda state: state["phase"] == "end")
        assert len(page.state["missed"]) == 10
        times = []
        for _ in range(200):
            began = time.perf_counter()
            page.send(type="ping")
            await page.socket.read_message()
            times.append(1000 * (time.perf_counter() - began))
    return median(times)


async def all_scan_at_once(phones: int) -> float:
    """The milliseconds until the last can join. Each opens six connections at once, and fetches every file."""
    files = [name for name in page_files([]) if name != "index.html"]

    async def fetch(link: SplitResult, names: list[str]) -> None:
        for name in names:
            reader, writer = await asyncio.open_connection(link.hostname, link.port)
            await all_are_open.wait()
            request = f"GET {link.path}/{name} HTTP/1.1\r\nHost: {link.netloc}\r\nConnection: close\r\n\r\n"
            writer.write(request.encode())
            assert (await reader.read()).startswith(b"HTTP/1.1 200")
            writer.close()

    async def arrive(link: str) -> None:
        await asyncio.gather(*(fetch(urlsplit(link), ["", *files][first::6]) for first in range(6)))
        page = Page(await websocket_connect(f"ws{link[4:]}/socket"))
        page.send(type="hello")
        await page.until(lambda state: state.get("phase") == "join")

    async with table(0) as (link, _):
        all_are_open, began = asyncio.Event(), time.perf_counter()
        asyncio.get_running_loop().call_later(0.001 * phones, all_are_open.set)
        await asyncio.gather(*(arrive(link) for _ in range(phones)))
        return 1000 * (time.perf_counter() - began)


def main() -> None:
    one, many = (asyncio.run(sixty_answers(seats)) for seats in (1, SEATS))
    print(f"{SEATS} wrong answers: {one:.0f} ms from one seat, {many:.0f} ms from all at once: {many / one:.2f} times")
    solved = asyncio.run(a_class_solves())
    print(f"{SEATS} right answers at once, with --seconds: {solved:.0f} ms: {solved / one:.2f} times")
    early, late = asyncio.run(blocks_held())
    print(f"Memory at {SEATS} seats, from hand {HANDS // 5} to hand {HANDS:,}: {late / early:.3f} times")
    four, six = (asyncio.run(final_state(size)) for size in (4, 6))
    print(f"A final screen's state: {four:.2f} ms with four cards, {six:.2f} ms with six: {six / four:.2f} times")
    alone, together = (median(asyncio.run(all_scan_at_once(phones)) for _ in range(RUNS)) for phones in (1, SEATS))
    each = together / alone / SEATS
    print(
        f"Until the last can join: {alone:.0f} ms for one phone, {together:.0f} ms for {SEATS}: {each:.2f} times each"
    )
    if chromium := shutil.which("chromium"):
        print(f"From a tap to the frame that draws it: {asyncio.run(tap_to_drawing(chromium)):.0f} ms")
    saved, judged = saving(), judging()
    if saved > 3 or max(judged, each) > 2 or max(many, solved) > 5 * one or late > 1.05 * early or six > 1.5 * four:
        sys.exit("Over a limit: docs/performance.md has them.")


if __name__ == "__main__":
    main()
