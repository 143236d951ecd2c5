import re

import pytest
from playwright.async_api import expect

from enfilade.geometry import INCH
from enfilade_protocol.prompts import PlacementParameter
from enfilade_protocol.views import TableView
from tests.browser.screen import play_until, spot

pytestmark = pytest.mark.browser

SCOUT, UNSEEN, SENTRY = "Pathfinder", "Glass Agent", "Drifter"
LANE = 1.5
"""Generated scenery keeps off the table's edge, so models this near to it see each other."""


def named(screen, seat, name):
    return next(piece for piece in screen.pieces(seat) if piece.name.startswith(name))


def placement(screen):
    parameters = (each for option in screen.options() for each in option.parameters)
    return next((each for each in parameters if isinstance(each, PlacementParameter)), None)


async def deploy_in_lane(screen, name):
    """Drags one trooper to the lane, and leaves the rest where they were suggested."""
    offered, piece = placement(screen), named(screen, screen.view.prompt.seat, name)
    start = next(each.at for each in offered.default if each.piece == piece.id)
    depth = screen.view.every(TableView)[0].depth / INCH
    await screen.button("Top-down").click()
    await screen.drag(start, spot(LANE, 9 if start[1] < depth * INCH / 2 else depth - 9))
    await screen.confirm()


async def test_two_players_and_a_spectator_from_deployment_to_a_reveal(club):
    tickets = await club.arrange("infinity-n3", "skirmish", "meridian-lance", "ashfall-reavers")
    ada, bo = players = [await club.sit(ticket) for ticket in tickets]
    spectator = await club.browse(f"/m/{tickets[0].match}/watch", size=(800, 500))

    for _ in players:
        deploying = await play_until(players, placement)
        await deploy_in_lane(deploying, SCOUT if deploying is ada else SENTRY)
    await play_until(players, lambda screen: screen is ada and "Spend" in screen.view.prompt.title)
    scout, sentry = named(ada, 0, SCOUT), min(ada.pieces(1), key=lambda piece: piece.at[0])
    assert abs(scout.at[0] - LANE * INCH) < INCH / 4
    await expect(ada.banner).to_contain_text("Your decision")
    await expect(spectator.banner).to_contain_text("Waiting for Ada")
    assert SCOUT.encode() not in b"".join(spectator.received)

    ada.clicks = 0
    await ada.click_table(scout.at)
    await ada.click_table((scout.at[0], (scout.at[1] * 7 + sentry.at[1]) // 8))
    await expect(ada.decision).to_contain_text(re.compile(r"2\.\d″ of 4\.0″"))
    await ada.confirm()

    await bo.prompt_is_shown()
    await expect(bo.banner).to_contain_text("Your reaction")
    await bo.page.reload()
    await bo.prompt_is_shown()
    bo.clicks = 0
    await bo.choose(bo.options("defend", named(bo, 1, sentry.name).id)[0])
    await bo.confirm()
    assert bo.clicks == 2

    await ada.prompt_is_shown()
    await ada.click_table(sentry.at)
    await expect(ada.region("Preview")).to_contain_text("or less")
    await ada.confirm()
    assert ada.clicks == 5
    await bo.prompt_is_shown()
    await bo.answer_by_key("p")

    await play_until(players, lambda _: any(each.kind == "strike" for each in ada.story))
    await expect(spectator.log).to_contain_text(SCOUT)
    await expect(spectator.log.locator(".roll", has_text="BS Attack").first).to_contain_text("BS")
    assert UNSEEN.encode() in b"".join(ada.received)
    for other in (bo, spectator):
        assert UNSEEN.encode() not in b"".join(other.received)
        assert len(other.pieces(0)) == len(ada.pieces(0)) - 1
