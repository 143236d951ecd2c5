"""Mending a wrong ruling, and running an event."""

import re

from playwright.async_api import expect

from enfilade.geometry import INCH
from enfilade_protocol.views import SeatView
from tests.browser.club import ON_ONE_NODE_AND_TWO
from tests.browser.openings import face_off, on_the_edge

pytestmark = ON_ONE_NODE_AND_TWO


async def test_a_trooper_s_place_wounds_state_and_orders_are_corrected_by_consent(club):
    tickets = await face_off(club)
    ada, bo = [await club.attend(ticket) for ticket in tickets]
    trooper = on_the_edge(ada, tickets[0])
    owner = ada.view.every(SeatView)[trooper.seat].name

    await ada.from_the_menu("Correct the table…")
    await ada.field("Piece").select_option(label=f"{trooper.name} ({owner})")
    await ada.button("Propose the correction").click()
    await expect(ada.page.get_by_role("alert")).to_have_text("That would change nothing.")
    await ada.region("Match").get_by_text("Position in inches").click()
    await ada.field("Across").fill("2")
    await ada.field("Gains a state").fill("isolated")
    await ada.button("More: Orders").click()
    await ada.button("Propose the correction").click()
    await expect(bo.region("Proposal")).to_contain_text(
        re.compile("gains Isolated and stands 2″ east.* gives its Order Pool 1 Regular Order")
    )
    assert on_the_edge(bo, tickets[0]).at == trooper.at
    await bo.button("Agree").click()
    await expect(ada.log).to_contain_text("Corrected by consent")
    mended = ada.view.entities[trooper.id]
    assert mended.at[0] == 2 * INCH
    assert "Isolated" in [badge.label for badge in mended.badges]

    await bo.from_the_menu("Correct the table…")
    await bo.field("Piece").select_option(label=f"{trooper.name} ({owner})")
    await bo.field("Loses a state").select_option(label="Isolated")
    await bo.button(f"Fewer: {trooper.health.label}").click()
    await bo.button("Propose the correction").click()
    await ada.button("Agree").click()
    await expect(bo.log).to_contain_text(
        f"Corrected by consent: {trooper.name} has W 0 and loses Isolated"
    )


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
    await rex.join("Rex", "Referee this match")

    await ada.prompt_is_shown()
    while not (standing := [each for each in ada.pieces(0) if each.at]):
        await ada.take_default()
    await rex.from_the_menu("Correct the table…")
    await rex.field("Piece").select_option(label=f"{standing[0].name} (Ada)")
    await rex.field("Gains a state").fill("down")
    await rex.button("Make the correction").click()
    await expect(ada.log).to_contain_text(re.compile("Corrected by the referee.* gains Down"))

    await ada.from_the_menu("Let commentators see everything")
    await expect(rex.log).to_contain_text("Commentators may see everything")
    match = rex.page.url
    for view in "commentary", "watch":
        await rex.page.goto(f"{match}/{view}")
        await expect(rex.page.get_by_text("You see it 15 min late")).to_be_visible()

    await ada.resign()
    await expect(ada.region("Result")).to_contain_text("sealed until Olga")
    await expect(ada.button("Rematch")).to_have_count(0)
    await ada.link("Watch the replay").click()
    viewpoints = ada.field("Seen by").get_by_role("option")
    await expect(viewpoints).to_have_text(["Ada (seat 1)", "A spectator"])
    await olga.button("Release the log").click()
    await expect(olga.button("Release the log")).to_have_count(0)
    await ada.page.reload()
    await expect(viewpoints.first).to_have_text("All-seeing")


async def test_an_organiser_calls_off_a_match_whose_players_do_not_come(club):
    olga = await club.browse("/?game=star-breach")
    await olga.field("Your name").fill("Olga")
    await olga.page.get_by_text("For events").click()
    await olga.page.get_by_role("checkbox", name="I am the organiser").check()
    await olga.button("Create match").click()

    await olga.button("Call the match off…").click()
    await olga.button("Call the match off for good").click()

    await expect(olga.page.get_by_text("Olga calls the match off")).to_be_visible()
