"""Clocks that run in real time. The least that one may allow is five seconds."""

import asyncio
import re

from playwright.async_api import expect

from enfilade_protocol.conduct import Clock
from tests.browser.club import NAMES, ON_ONE_NODE_AND_TWO, asked, favouring, reacting

pytestmark = ON_ONE_NODE_AND_TWO


async def seconds_on(face):
    minutes, seconds = re.search(r"(\d+):(\d\d)$", await face.locator("b").inner_text()).groups()
    return 60 * int(minutes) + int(seconds)


async def test_a_bank_runs_down_stops_by_consent_grows_and_follows_a_takeback(club):
    clock = Clock(bank=1800, increment=20)
    tickets = await club.arrange("star-breach", "battle", None, None, clock=clock)
    first = await club.skip_all(tickets, asked)
    ada, bo = await club.attend(first), await club.attend(tickets[1 - first.seat])
    face = ada.page.get_by_role("timer", name=f"{NAMES[first.seat]}’s clock")
    await expect(face).to_contain_text("29:")

    await ada.from_the_menu("Stop the clocks")
    await bo.button("Agree").click()
    await expect(face).to_have_attribute("data-running", "false")
    left = await seconds_on(face)
    await ada.take_default()
    await expect(ada.banner).to_contain_text("Waiting for")
    assert await seconds_on(face) == left + 20
    await ada.from_the_menu("Take back my last decision")
    await expect(ada.log).to_contain_text("takes back a decision")
    assert await seconds_on(face) == left

    await bo.button("Start them again").click()
    await expect(face).to_have_attribute("data-running", "true")


async def test_each_kind_of_clock_plays_the_default_although_the_server_crashed(club, nodes):
    async def stalled(scenario, clock, until):
        tickets = await club.arrange("infinity-n3", scenario, None, None, clock=clock)
        await club.stop_the_clocks(tickets)
        return await club.skip_all(tickets, until, favouring("move"))

    tickets = [
        await stalled("introductory", Clock(bank=5), asked),
        await stalled("introductory", Clock(move=5), asked),
        await stalled("skirmish", Clock(reaction=5), reacting),
    ]
    screens = [await club.attend(ticket) for ticket in tickets]
    prompts = [screen.view.prompt for screen in screens]

    for ticket in tickets:
        async with club.backstage(ticket) as seat:
            await seat.unpause()
    await asyncio.gather(*(node.restart() for node in nodes))

    for ticket, screen, prompt in zip(tickets, screens, prompts, strict=True):
        await expect(screen.log).to_contain_text(f"{NAMES[ticket.seat]} runs out of time")
        assert screen.view.prompt != prompt
        assert any(piece.at for piece in screen.pieces(ticket.seat))
        screen.forgive("WebSocket")
        async with club.backstage(ticket) as seat:
            await seat.resign()
