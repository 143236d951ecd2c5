"""Clocks, proposals, talk and leaving."""

import re
from contextlib import ExitStack

import pytest
from playwright.async_api import expect

from enfilade_protocol.conduct import Clock
from enfilade_protocol.views import SeatView
from tests.browser.club import BRISK
from tests.browser.gauges import barriers
from tests.browser.screen import play_until
from tests.harness.services import NodeProcess, WebService

pytestmark = pytest.mark.browser

UNWATCHED_TAB = """() => {
document.hasFocus = () => false;
localStorage["enfilade.1.notify"] = true;
window.notified = [];
window.Notification = class {
  static permission = "granted";
  constructor(title) { notified.push(title); }
  close() {}
};
}"""


@pytest.fixture
def webhook_host():
    """A port of our own, which is allowed and never called."""
    return WebService().url


@pytest.fixture
def nodes(database, redis, webhook_host):
    shared = {"database": database, "redis": redis.url, "webhook_hosts": webhook_host, **BRISK}
    with ExitStack() as stack:
        yield [stack.enter_context(NodeProcess("enfilade.cli", "serve", **shared)) for _ in "ab"]


async def test_an_evening_across_two_nodes(nodes, club, webhook_host):
    ada = await club.browse(nodes[0].url)
    await ada.field("Your name").fill("Ada")
    await ada.page.get_by_role("radio", name="Time bank").check()
    await ada.page.get_by_role("radio", name="Public").check()
    await ada.button("Create match").click()
    await ada.field("Invite link").wait_for()

    bo = await club.browse(nodes[1].url)
    await bo.link("30 min + 5 s, 45 s to react").click()
    await bo.field("Your name").fill("Bo")
    await bo.button("Take a seat").click()
    await expect(bo.page.get_by_role("timer", name="Ada’s clock")).to_contain_text(
        re.compile("30:|29:")
    )

    await bo.page.evaluate(UNWATCHED_TAB)
    await ada.from_the_menu("Stop the clocks")
    await bo.button("Agree").click()
    await expect(ada.log).to_contain_text("The clocks are stopped")
    await bo.button("Start them again").click()

    first = await play_until([ada, bo], lambda screen: True)
    other, title = (bo if first is ada else ada), first.view.prompt.title
    await play_until([ada, bo], lambda screen: screen is other)
    await other.take_default()
    await first.from_the_menu("Take back my last decision")
    await other.button("Agree").click()
    await expect(other.log).to_contain_text("takes back a decision")
    await expect(first.decision).to_contain_text(title)
    assert await bo.page.evaluate("notified.some((title) => title.startsWith('Your '))")

    await ada.button("Chat").click()
    await ada.say("<b>good luck</b>")
    await bo.button("Chat 1").click()
    await expect(bo.region("Messages")).to_contain_text("<b>good luck</b>")
    assert await barriers(bo) == []
    await bo.button("Mute Ada").click()
    await expect(bo.region("Messages")).not_to_contain_text("good luck")

    await bo.from_the_menu("Offer a draw")
    await ada.button("Agree").click()
    await bo.button("Rematch").click()
    await ada.button("Accept the rematch").click()
    await expect(bo.page.get_by_role("timer")).to_have_count(2)

    await ada.page.goto(f"{nodes[0].url}/account")
    await ada.field("Discord-style webhook").fill(f"{webhook_host}/hook")
    await ada.button("Save").click()
    await ada.button("Remove").click()
    await expect(ada.button("Save")).to_be_visible()


async def test_a_seat_passes_to_a_bot_and_back_and_then_to_a_substitute(club):
    clock = Clock(move=24 * 3600)
    tickets = await club.arrange("star-breach", "battle", *["legion-40"] * 3, clock=clock)
    ada, bo, cy = [await club.attend(ticket) for ticket in tickets]

    await ada.from_the_menu("Have a bot play for Cy (seat 3)")
    await bo.button("Agree").click()
    await cy.button("Take my seat back").click()
    await expect(ada.log).to_contain_text("Cy is back")
    await cy.from_the_menu("Step away: a bot plays for me")
    await expect(ada.region("Tracker").get_by_text("Away", exact=True)).to_be_visible()

    await cy.from_the_menu("Hand my seat to a substitute")
    dee = await club.browse(await cy.field("Substitute’s link").input_value())
    await dee.field("Your name").fill("Dee")
    await dee.button("Take over").click()
    await expect(cy.page.get_by_text("A substitute has taken over")).to_be_visible()
    await expect(dee.page.get_by_text("Playing as Dee")).to_be_visible()
    assert not dee.view.every(SeatView)[2].bot


async def test_a_commentator_sees_secrets_once_the_players_agree_and_talks_apart(club):
    [ticket] = await club.arrange("infinity-n3", "skirmish", "meridian-lance", bots=1)
    await club.skip(ticket, lambda view: view.prompt.title == "Spend an Order")
    ada = await club.attend(ticket)
    fan = await club.browse(f"/m/{ticket.match}/commentary")
    await expect(fan.link("Watch as a spectator")).to_be_visible()

    await ada.from_the_menu("Let commentators see everything")
    await expect(ada.log).to_contain_text("Commentators may see everything")
    await fan.page.reload()
    await expect(fan.region("Tracker")).to_contain_text("Glass Agent")
    await fan.button("Chat").click()
    await fan.say("an ambush")
    await expect(fan.region("Messages")).to_contain_text("an ambush")

    await ada.button("Chat").click()
    await ada.say("hello")
    await expect(ada.region("Messages")).to_contain_text("hello")
    await expect(ada.region("Messages")).not_to_contain_text("an ambush")
    await ada.resign()
    await ada.button(re.compile("^Chat")).click()
    await expect(ada.region("Messages")).to_contain_text("an ambush")
