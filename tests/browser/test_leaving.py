"""An absent player never stalls a match."""

import asyncio

from playwright.async_api import expect

from enfilade_protocol.client import Lobby
from enfilade_protocol.conduct import Clock
from enfilade_protocol.views import SeatView
from tests.browser.club import NAMES, ON_ONE_NODE_AND_TWO, favouring, reacting
from tests.harness.served import verified

pytestmark = ON_ONE_NODE_AND_TWO


def absentees(screen):
    return screen.region("Tracker").get_by_text("Away", exact=True)


async def test_a_seat_passes_to_a_bot_and_back_and_then_to_a_substitute_who_resigns(club):
    tickets = await club.arrange("star-breach", "battle", None, None)
    ada, bo = [await club.attend(ticket) for ticket in tickets]

    await bo.from_the_menu("Step away: a bot plays for me")
    await expect(absentees(ada)).to_have_count(1)
    await bo.button("Take my seat back").click()
    await expect(ada.log).to_contain_text("Bo is back")
    await expect(absentees(ada)).to_have_count(0)

    await ada.from_the_menu("Have a bot play for Bo (seat 2)")
    await bo.button("Decline").click()
    await expect(ada.log).to_contain_text("Bo declines")

    await bo.from_the_menu("Hand my seat to a substitute")
    cy = await club.browse(await bo.field("Substitute’s link").input_value())
    await cy.join("Cy", "Take over")
    await expect(bo.page.get_by_text("A substitute has taken over")).to_be_visible()
    await expect(cy.page.get_by_text("Playing as Cy")).to_be_visible()

    await cy.resign()
    await expect(ada.region("Result")).to_contain_text("Ada wins by resignation")


async def test_six_seats_finish_although_two_players_walk_away_in_a_reaction(club):
    """The first is relieved by a vote while the clocks stand, and the second by two time-outs."""
    clock = Clock(reaction=5, move=5)
    stayers = await club.arrange("star-breach", "free-for-all", *["legion-40"] * 6, clock=clock)
    await club.stop_the_clocks(stayers)

    async def walk_away():
        ticket = await club.skip_all(stayers, reacting, favouring("attack"))
        screen = await club.attend(ticket)
        await expect(screen.banner).to_contain_text("Your reaction")
        await screen.page.close()
        stayers.remove(ticket)
        return ticket.seat

    first = await walk_away()
    proposer, *voters = [await club.attend(ticket) for ticket in stayers[:3]]
    await expect(proposer.banner).to_contain_text(NAMES[first])
    await proposer.from_the_menu(f"Have a bot play for {NAMES[first]} (seat {first + 1})")
    for voter in voters:
        await voter.button("Agree").click()
    await expect(absentees(proposer)).to_have_count(1)
    for voter in proposer, *voters:
        await voter.page.close()

    second = await walk_away()
    ada = await club.attend(stayers[0])
    told = len(ada.story)
    playing = asyncio.gather(*map(club.skip, stayers))
    await ada.button("Start them again").click()
    await playing

    await expect(ada.region("Result").locator(".seat-badge")).to_have_count(6)
    assert {first, second} <= {seat.seat for seat in ada.view.every(SeatView) if seat.away}
    since = [each.text for each in ada.story[told:]]
    assert since.count(f"{NAMES[second]} runs out of time.") == 2
    async with Lobby(club.urls[-1]) as lobby:
        await verified(lobby, stayers[0].match)
