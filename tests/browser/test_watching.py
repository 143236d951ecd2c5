"""Talk, gestures, and those who look on."""

import re
import time

from playwright.async_api import expect

from tests.browser.club import ON_ONE_NODE_AND_TWO, TABLET
from tests.browser.gauges import barriers
from tests.browser.openings import spending
from tests.browser.screen import spot

pytestmark = ON_ONE_NODE_AND_TWO

KEEP_TAGS = """() => {
  window.shown = new Set();
  new MutationObserver(() => {
    for (const tag of document.querySelectorAll(".tag")) shown.add(tag.textContent);
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""
"""A gesture fades after some seconds, which a busy machine could miss."""


async def test_a_team_talks_apart_and_a_speaker_is_muted(club):
    tickets = await club.arrange("star-breach", "battle-2v2", *[None] * 4)
    ada, foe = await club.attend(tickets[0]), await club.attend(tickets[1])
    ally = await club.attend(tickets[2], node=1)

    await ada.button("Chat").click()
    await ada.button("Team").click()
    await ada.say("go left")
    await ada.button("Everyone").click()
    await ada.say("<b>good luck</b>")

    await ally.button("Chat 2").click()
    await expect(ally.region("Messages")).to_contain_text(re.compile("to team go left.*good luck"))
    await foe.button("Chat 1").click()
    await expect(foe.region("Messages")).to_contain_text("<b>good luck</b>")
    assert b"go left" not in b"".join(foe.received)
    assert await barriers(foe) == []

    await foe.button("Mute Ada").click()
    await expect(foe.region("Messages")).not_to_contain_text("good luck")
    await foe.button("Unmute Ada").click()
    await expect(foe.region("Messages")).to_contain_text("good luck")


async def test_the_opponent_sees_a_ping_and_a_measurement(club):
    tickets = await club.arrange("infinity-n3", "introductory", None, None)
    ada, bo = [await club.sit(ticket, size=TABLET) for ticket in tickets]
    await bo.page.evaluate(KEEP_TAGS)

    await ada.button("Ping").click()
    await ada.click_table(spot(1, 12))
    await bo.page.wait_for_function("() => shown.has('Ada')")

    await ada.button("Ruler").click()
    for along in 12, 20:
        await ada.click_table(spot(1, along))
    length = await ada.page.get_by_role("status", name="Ruler").inner_text()
    await ada.button("Show the others").click()
    await bo.page.wait_for_function("(tag) => shown.has(tag)", arg=f"Ada: {length}")


async def test_a_commentator_sees_secrets_once_the_players_agree(club):
    [ticket] = await club.arrange("infinity-n3", "skirmish", "meridian-lance", bots=1)
    await club.skip(ticket, spending)
    ada = await club.attend(ticket)
    fan = await club.browse(f"/m/{ticket.match}/commentary")
    await expect(fan.link("Watch as a spectator")).to_be_visible()

    await ada.from_the_menu("Let commentators see everything")
    await expect(ada.log).to_contain_text("Commentators may see everything")
    await fan.page.reload()
    await expect(fan.region("Tracker")).to_contain_text("Glass Agent")
    await expect(fan.page.get_by_text("You see play 1 s late")).to_be_visible()


async def test_a_spectator_sees_play_late_and_is_heard_only_after_it(club):
    [ticket] = await club.arrange("infinity-n3", "introductory", None, bots=1, delay=2)
    ada, fan = await club.attend(ticket), await club.browse(f"/m/{ticket.match}/watch")
    await expect(fan.page.get_by_text("You see play 2 s late")).to_be_visible()

    before = time.monotonic()
    await ada.take_default()
    await expect(fan.log).to_contain_text("Ada has finished deploying")
    assert time.monotonic() - before > 2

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
