"""Measures the web client on a whole match between bots.

python -m tests.browser.measure [GAME SCENARIO PLAYERS]
"""

import asyncio
import json
import statistics
import sys
from random import Random

from playwright.async_api import async_playwright

from tests.browser.club import FLAGS, Club, find_chromium
from tests.browser.gauges import comes_to_rest, draw_calls, script_bytes
from tests.harness.services import NodeProcess

SEEKS = 20
ACTIVE = ("ScriptDuration", "RecalcStyleDuration", "LayoutDuration")


async def measure(club, game, scenario, players="2"):
    [ticket] = await club.arrange(game, scenario, bots=int(players))
    await club.skip(ticket)
    fan = await club.visit(f"/m/{ticket.match}/replay", plain=False)
    position = fan.page.get_by_role("slider", name="Position")
    last = int(await position.get_attribute("max"))
    await position.fill(str(last))
    await fan.table_is_drawn()
    tools = await fan.page.context.new_cdp_session(fan.page)
    await tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    async def cpu_ms():
        metrics = (await tools.send("Performance.getMetrics"))["metrics"]
        return 1000 * sum(each["value"] for each in metrics if each["name"] in ACTIVE)

    seeks, calls, pieces = [], [], []
    for target in Random(1).sample(range(last), SEEKS):
        before = await cpu_ms()
        await position.fill(str(target))
        await fan.is_painted()
        seeks.append(await cpu_ms() - before)
        calls.append(await draw_calls(fan))
        pieces.append(await fan.page.locator(".piece-tag").count())
    return {
        "frames": last + 1,
        "most_pieces": max(pieces),
        "most_draw_calls": max(calls),
        "seek_cpu_ms": {"median": round(statistics.median(seeks)), "most": round(max(seeks))},
        "rests": await comes_to_rest(fan),
        "script_kb": round(script_bytes(fan) / 1000),
    }


async def main(url, *match):
    async with async_playwright() as playwright:
        chromium = find_chromium()
        browser = await playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        print(json.dumps(await measure(Club(browser, url), *match)))


if __name__ == "__main__":
    with NodeProcess("enfilade.cli", "serve", bot_pause=0) as server:
        asyncio.run(main(server.url, *(sys.argv[1:] or ("infinity-n3", "standard"))))
