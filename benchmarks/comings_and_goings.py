"""A served table whose people come and go: its orders while a model hangs, and its memory over 200 games."""

import asyncio
import gc
import sys
import time
from collections.abc import Callable
from statistics import median
from typing import Any

from served import RIGHT, Page, join, opened, slow_model

RUNS, GAMES, SEATS = 5, 200, 20
ORDERS = ("joining", "Pause", "Remove", "Skip", "Finish", "End game")


async def time_an_order(order: str, seats: int, model_url: str, hangs: str) -> float:
    """Give the milliseconds until a page shows what the order has done. `hangs` is the dealer or the judge."""
    cards = None if hangs == "dealer" else "1 2 3 4"
    async with opened(model_url, everyone=seats > 1, trust_model=True, cards=cards) as terminal:
        first, *_ = pages = [await join(terminal.link, f"Player {number}") for number in range(seats)]
        late = await join(terminal.link, "Late")
        late.send(type="hand_over")  # so that the host's Start leaves this page out
        await late.until(lambda state: state["phase"] == "join")
        terminal.typed.put_nowait("/start")
        await asyncio.gather(*(page.until(lambda state: state["phase"] == "play") for page in pages))
        if model_url and hangs == "judge":
            await first.has_hand(1)
            first.send(type="line", hand=1, text=RIGHT)
        await first.until(lambda state: state["thinking"] if model_url else state["hand"]["on"])
        late.send(type="join", name="Late")
        await late.until(lambda state: state["phase"] == "lobby")
        await asyncio.sleep(0.3)  # for the request to be on its way, and the pages to be drawn

        began, number = time.perf_counter(), first.state["hand"]["number"]
        page, is_done = give(order, terminal.typed, pages, late, number)
        await page.until(is_done)
        return 1000 * (time.perf_counter() - began)


def give(
    order: str, typed: asyncio.Queue[str], pages: list[Page], late: Page, number: int
) -> tuple[Page, Callable[[dict[str, Any]], object]]:
    """Give the order. Return the page on which it shows, and how to tell that it does."""
    first = pages[0]
    if order == "joining":
        late.send(type="ready")
        return late, lambda state: state["phase"] == "play"
    if order == "Finish":
        first.send(type="line", hand=number, text="exit")
        return first, lambda state: state["phase"] == "end"
    typed.put_nowait({"Pause": "/pause", "Remove": "/remove Player 0", "Skip": "/skip", "End game": "/end"}[order])
    if order == "Remove":  # the page is sent away at once, but Peter takes the name off the ranking
        if len(pages) == 1:
            return late, lambda state: not state["playing"]
        return pages[1], lambda state: all(row["name"] != "Player 0" for row in state["ranking"])
    if order == "Skip":
        return first, lambda state: state["showing"] or state["hand"]["number"] > number
    return first, lambda state: state["paused"] if order == "Pause" else state["phase"] == "end"


def orders_beside_a_model() -> float:
    """Give the worst ratio, of the time that the six orders take together, to their time in version 1."""

    def all_orders(seats: int, model_url: str, hangs: str) -> float:
        return sum(
            median(asyncio.run(time_an_order(order, seats, model_url, hangs)) for _ in range(RUNS)) for order in ORDERS
        )

    ratios = []
    with slow_model(seconds=60) as url:
        for seats in 1, SEATS:
            by_rule = all_orders(seats, "", "")
            dealer, judge = (all_orders(seats, url, hangs) / by_rule for hangs in ("dealer", "judge"))
            print(
                f"Six orders at {seats} seats: {by_rule:.0f} ms in version 1, {dealer:.2f} times that "
                f"while the dealer hangs, {judge:.2f} while a trusted judge hangs"
            )
            ratios += [dealer, judge]
    return max(ratios)


async def blocks_held() -> list[int]:
    """Count Python's allocations after half of the games, and after all. In each, one goes, one comes, one renames."""
    held = []
    async with opened(everyone=True, hands=1, cards="1 2 3 4") as terminal:
        pages = [await join(terminal.link, f"Player {number}") for number in range(SEATS)]
        for game in range(1, GAMES + 1):
            terminal.typed.put_nowait("/start")
            await asyncio.gather(*(page.has_hand(1) for page in pages))
            await asyncio.gather(*(page.answer(RIGHT) for page in pages))
            await asyncio.gather(*(page.until(lambda state: state["phase"] == "end") for page in pages))
            pages.pop(0).socket.close()
            pages.append(await join(terminal.link, f"Newcomer {game}"))
            pages[0].send(type="rename")
            pages[0].send(type="join", name=f"Renamed {game}")
            await pages[0].until(lambda state: state["phase"] == "lobby")
            await asyncio.sleep(0.02)  # for the one who has gone to be away
            if game in (GAMES // 2, GAMES):
                gc.collect()
                held.append(sys.getallocatedblocks())
    return held


def main() -> None:
    early, late = asyncio.run(blocks_held())
    print(f"Memory at {SEATS} seats, from game {GAMES // 2} to game {GAMES}: {late / early:.3f} times")
    if orders_beside_a_model() > 2 or late > 1.02 * early:
        sys.exit("Over a limit: docs/performance.md has them.")


if __name__ == "__main__":
    main()
