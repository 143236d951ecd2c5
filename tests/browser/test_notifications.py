import re

from playwright.async_api import expect

from enfilade_protocol.client import Lobby
from enfilade_protocol.lobby import Guest
from tests.browser.club import ON_ONE_NODE_AND_TWO, asked

pytestmark = ON_ONE_NODE_AND_TWO

UNWATCHED_TAB = """() => {
  document.hasFocus = () => false;
  window.alarms = new Set();
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) {
    alarms.add("sound");
    start.call(this, when);
  };
  window.Notification = class {
    static permission = "granted";
    static requestPermission = async () => "granted";
    constructor(title) { alarms.add(title); }
    close() {}
  };
}"""
"""A headless browser has neither a desktop nor a loudspeaker."""


async def test_a_tab_that_is_not_watched_calls_by_title_sound_and_notification(club):
    tickets = await club.arrange("infinity-n3", "introductory", None, None)
    first = await club.skip_all(tickets, asked)
    ada, bo = await club.attend(first), await club.attend(tickets[1 - first.seat], plain=False)
    await bo.page.evaluate(UNWATCHED_TAB)
    await bo.button("Match").click()
    await bo.page.get_by_text("Notifications", exact=True).click()
    await bo.field("Notify me").click()
    await expect(bo.field("Notify me")).to_be_checked()
    await expect(bo.page).to_have_title("Enfilade")
    assert await bo.page.evaluate("alarms.size") == 0

    await ada.take_default()

    await expect(bo.page).to_have_title(re.compile("^● Your decision"))
    await bo.page.wait_for_function("() => alarms.has('sound') && alarms.has('Your decision')")


async def test_a_webhook_calls_a_player_whose_browser_is_closed(club, mailbox):
    ada, slot = await club.browse(), f"/hooks/{len(club.urls)}"
    await ada.page.get_by_role("radio", name="Days per move").check()
    await ada.join("Ada", "Create match")
    invite = await ada.field("Invite link").input_value()
    await ada.page.goto("/account")
    await ada.field("Discord-style webhook").fill(mailbox.url + slot)
    await ada.button("Save").click()
    await ada.button("Remove").wait_for()

    async with Lobby(club.urls[-1]) as lobby:
        match, secret = re.search("/m/(.+)/join#(.+)", invite).groups()
        club.leave_to_defaults(await lobby.join(match, secret, Guest(name="Bo")))

    await ada.until(lambda: mailbox.messages[slot])
    assert mailbox.messages[slot] == ["Your move in Infinity N3."]
    await ada.button("Remove").click()
    await expect(ada.button("Save")).to_be_visible()
    await ada.page.goto("/")
    await ada.link("Your move").click()
    await expect(ada.page.get_by_role("timer", name="Ada")).to_contain_text("1 d 23 h")
