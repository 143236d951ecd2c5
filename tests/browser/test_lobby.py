"""Finding a game, and finding it again."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.club import PHONE
from tests.browser.gauges import barriers

pytestmark = pytest.mark.browser


async def test_one_click_starts_a_match_that_an_account_carries_to_another_device(club):
    laptop = await club.browse()
    await laptop.region("Star Breach").get_by_role("button", name="Play the bot").click()
    await expect(laptop.region("Tracker")).to_contain_text("Tactician")
    await laptop.prompt_is_shown()
    await expect(laptop.page).to_have_title(re.compile("^● Your"))

    phone = await club.browse("/account", size=PHONE)
    await laptop.page.goto(f"{club.url}/account")
    for device, deed in (laptop, "Create account"), (phone, "Sign in"):
        await device.field("Your name").fill("Ada")
        await device.field("Password").fill("correct horse")
        await device.button(deed).click()
        await expect(device.region("Your matches")).to_contain_text("Your move")
    assert await barriers(phone) == []
    await phone.link("Your move").click()
    await phone.prompt_is_shown()
    assert phone.view.prompt == laptop.view.prompt

    match = phone.page.url
    await phone.page.goto(f"{club.url}/account")
    await phone.button("Sign out").click()
    await expect(phone.button("Sign in")).to_be_visible()
    await phone.page.goto(match)
    await expect(phone.banner).to_contain_text("Waiting for Guest")


async def test_an_organiser_seats_players_appoints_a_referee_and_releases_the_log(club):
    olga = await club.browse("/?game=star-breach")
    await olga.field("Your name").fill("Olga")
    await olga.page.get_by_text("For events").click()
    await olga.field("Spectators see play").select_option(label="15 min late")
    await olga.page.get_by_role("checkbox", name="I am the organiser").check()
    await olga.page.get_by_role("checkbox", name="Seal the log").check()
    await olga.button("Create match").click()

    seat = olga.page.get_by_role("form", name="Seat 1")
    await seat.get_by_label("Player’s name").fill("Ada")
    await seat.get_by_role("checkbox", name="Lock the list").check()
    await seat.get_by_role("button").click()
    await olga.button("Invite a referee").click()
    ada = await club.browse(await olga.field("Link for Ada").input_value())
    rex = await club.browse(await olga.field("Referee’s link").input_value())
    await olga.button("Add bot: random").last.click()
    await expect(ada.page.get_by_text("force is already set")).to_be_visible()
    await ada.button("Take a seat").click()
    await rex.field("Your name").fill("Rex")
    await rex.button("Referee this match").click()

    await ada.prompt_is_shown()
    while not (standing := [each for each in ada.pieces(0) if each.at]):
        await ada.take_default()
    await rex.from_the_menu("Correct the table…")
    await rex.field("Piece").select_option(label=f"{standing[0].name} (Ada)")
    await rex.field("Gains a state").fill("down")
    await rex.button("Make the correction").click()
    await expect(ada.log).to_contain_text(re.compile("Corrected by the referee.* gains Down"))

    await rex.page.goto(f"{rex.page.url}/watch")
    await expect(rex.page.get_by_text("You see it 15 min late")).to_be_visible()

    await ada.resign()
    await expect(ada.region("Result")).to_contain_text("sealed until Olga")
    await ada.link("Watch the replay").click()
    viewpoints = ada.field("Seen by").get_by_role("option")
    await expect(viewpoints).to_have_text(["Ada (seat 1)", "A spectator"])
    await olga.button("Release the log").click()
    await expect(olga.button("Release the log")).to_have_count(0)
    await ada.page.reload()
    await expect(viewpoints.first).to_have_text("All-seeing")


@pytest.mark.parametrize(
    ("game", "first", "later"),
    [("Infinity", "Three against three", "Spend an Order"), ("Star Breach", "centre", "Your die")],
)
async def test_a_guide_teaches_each_thing_as_it_comes_up(club, game, first, later):
    pupil = await club.browse()
    card = pupil.page.locator(".quick-start section", has_text=game)
    await card.get_by_role("button", name="Learn to play").click()
    lesson = pupil.region("Guide").get_by_role("heading")
    await expect(lesson).to_contain_text(first)
    await pupil.button("Got it").click()

    await pupil.prompt_is_shown()
    while pupil.view.prompt.reaction or not pupil.options("move"):
        await pupil.take_default()
        await pupil.prompt_is_shown()
    while later not in await lesson.inner_text():
        await pupil.button("Got it").click()
    await pupil.resign()
    await expect(lesson).to_have_text("That is the game")
