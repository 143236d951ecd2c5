"""Finding a game, and finding it again."""

import re

from playwright.async_api import expect

from tests.browser.club import ON_ONE_NODE_AND_TWO, PHONE
from tests.browser.gauges import barriers
from tests.browser.screen import play_until

pytestmark = ON_ONE_NODE_AND_TWO


async def host(screen, name, *choices):
    """Makes a match in the front page's form, and waits in its waiting room."""
    await screen.field("Your name").fill(name)
    for choice in choices:
        await screen.page.get_by_role("radio", name=choice).check()
    await screen.button("Create match").click()
    await screen.field("Invite link").wait_for()


async def listed(screen, stage):
    """The lobby's matches at a stage, on a fresh front page."""
    await screen.page.goto("/")
    await screen.region("Lobby").get_by_role("button", name=stage).click()
    return screen.region("Lobby").get_by_role("link")


async def test_a_public_match_is_open_then_live_then_finished_and_is_played_again(club):
    ada = await club.browse()
    await host(ada, "Hermit", "Private")
    await ada.page.goto("/")
    await host(ada, "Hostess", "Public", "Time bank")

    bo, fan = await club.browse(), await club.browse()
    await expect(bo.region("Lobby")).to_contain_text("Hostess")
    await expect(bo.region("Lobby")).not_to_contain_text("Hermit")
    await bo.link("30 min + 5 s, 45 s to react").click()
    await bo.join("Bo")
    await expect(bo.page.get_by_role("timer", name="Hostess’s clock")).to_be_visible()
    await (await listed(fan, "Live")).filter(has_text=re.compile("Hostess, Bo.*Watch")).click()
    await expect(fan.banner).to_contain_text("Waiting for")

    await bo.from_the_menu("Offer a draw")
    await ada.button("Agree").click()
    await expect(fan.region("Result")).to_contain_text("The players agree to a draw")
    await expect(fan.region("Result")).to_contain_text(
        fan.view.match.result.scores[0].lines[0].label
    )
    await (await listed(fan, "Finished")).filter(has_text=re.compile("Hostess.*Replay")).click()
    await expect(fan.region("Replay")).to_be_visible()

    first = ada.page.url
    await bo.button("Rematch").click()
    await ada.button("Accept the rematch").click()
    for player in ada, bo:
        await expect(player.page.get_by_role("timer")).to_have_count(2)
    assert ada.page.url != first


async def test_a_host_who_waits_alone_calls_the_match_off_but_not_by_a_double_click(club):
    ada = await club.browse()
    await host(ada, "Ada")
    bo = await club.browse(await ada.field("Invite link").input_value())
    await bo.field("Your name").fill("Bo")

    await ada.button("Call the match off…").dblclick()
    await ada.button("Call the match off…").click()
    await expect(ada.button("Keep waiting")).to_be_visible()
    await ada.button("Call the match off for good").click()

    await expect(ada.page.get_by_role("heading", name="Called off")).to_be_visible()
    await bo.page.reload()
    await expect(bo.page.get_by_text("Ada calls the match off")).to_be_visible()
    await ada.link("Back to the start").click()
    await expect(ada.region("Your matches")).to_contain_text("Called off")


async def test_one_click_starts_a_match_in_which_the_tactician_deploys(club):
    ada = await club.browse()
    await ada.region("Infinity N3").get_by_role("button", name="Play the bot").click()
    await expect(ada.region("Tracker")).to_contain_text("Tactician")

    await play_until([ada], lambda screen: any(piece.at for piece in screen.pieces(1)))


async def test_an_account_carries_what_a_guest_had_to_another_device(club):
    laptop = await club.browse()
    await laptop.region("Star Breach").get_by_role("button", name="Play the bot").click()
    await expect(laptop.region("Tracker")).to_contain_text("Tactician")
    await laptop.prompt_is_shown()
    due = laptop.view.prompt
    for workshop, name in ("/army/infinity-n3", "My patrol"), ("/table", "My town"):
        await laptop.page.goto(workshop)
        await laptop.field("Name$").fill(name)
        await laptop.button("Save").click()
        await laptop.button("Saved").wait_for()
    await laptop.page.goto("/")
    await host(laptop, "Ada")

    phone = await club.browse("/account", size=PHONE)
    await laptop.page.goto("/account")
    for device, deed in (laptop, "Create account"), (phone, "Sign in"):
        await device.field("Password").fill("correct horse")
        await device.join("Ada", deed)
        await expect(device.region("Your matches").locator(".chip")).to_have_text(
            ["Your move", "Seating"]
        )
    await expect(phone.field("Your force")).to_contain_text("My patrol")
    await expect(phone.field("Table$")).to_contain_text("My town")
    assert await barriers(phone) == []
    await phone.link("Your move").click()
    await phone.prompt_is_shown()
    assert phone.view.prompt == due

    match = phone.page.url
    await laptop.page.goto("/account")
    await laptop.page.get_by_text("Change the password").click()
    await laptop.field("Old password").fill("correct horse")
    await laptop.field("New password").fill("battery staple")
    await laptop.button(re.compile("^Change it")).click()
    await expect(laptop.page.get_by_role("status")).to_contain_text("Your password is changed")
    await phone.page.goto("/account")
    await phone.field("Password").fill("battery staple")
    await phone.button("Sign in").click()
    await expect(phone.link("Your move")).to_be_visible()

    await phone.page.goto("/account")
    await phone.button("Sign out").click()
    await expect(phone.button("Sign in")).to_be_visible()
    await phone.page.goto(match)
    await expect(phone.banner).to_contain_text("Waiting for Guest")
