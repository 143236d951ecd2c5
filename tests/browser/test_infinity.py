import re

from playwright.async_api import expect

from enfilade.geometry import INCH
from enfilade_protocol.prompts import default_picks
from tests.browser.club import TABLET
from tests.browser.openings import (
    LANE,
    deploying,
    into_the_lane,
    named,
    on_the_edge,
    placement,
    spending,
)
from tests.browser.screen import play_until

SCOUT, UNSEEN = "Pathfinder", "Glass Agent"


async def test_two_players_and_a_spectator_from_deployment_to_a_reveal(club):
    tickets = await club.arrange("infinity-n3", "skirmish", "meridian-lance", "ashfall-reavers")

    async def skip_until_ada_is(doing):
        def picks(prompt):
            return into_the_lane(prompt) if prompt.seat else default_picks(prompt)

        await club.skip_all(tickets, lambda view: view.prompt.seat == 0 and doing(view), picks)

    await skip_until_ada_is(deploying)
    ada = await club.sit(tickets[0], size=TABLET)
    spectator = await club.browse(f"/m/{tickets[0].match}/watch", size=TABLET)
    await ada.prompt_is_shown()
    spots = {each.piece: each.at for each in placement(ada.view.prompt).default}
    start = spots[named(ada, 0, SCOUT).id]
    await ada.button("Top-down").click()
    await ada.drag(start, (LANE, start[1]))
    await ada.confirm()

    await skip_until_ada_is(spending)
    bo = await club.attend(tickets[1], size=TABLET)
    players = ada, bo
    await ada.until(lambda: ada.view.prompt and spending(ada.view))
    await ada.prompt_is_shown()
    scout, sentry = named(ada, 0, SCOUT), on_the_edge(ada, tickets[1])
    assert abs(scout.at[0] - LANE) < INCH / 4
    await expect(ada.banner).to_contain_text("Your decision")
    await expect(spectator.banner).to_contain_text("Waiting for Ada")
    assert SCOUT.encode() not in b"".join(spectator.received)

    ada.clicks = 0
    await ada.click_table(scout.at)
    await ada.click_table((scout.at[0], (scout.at[1] * 7 + sentry.at[1]) // 8))
    await expect(ada.decision).to_contain_text(re.compile(r"[1-3]\.\d″ of 4\.0″"))
    await ada.confirm()

    await bo.prompt_is_shown()
    await expect(bo.banner).to_contain_text("Your reaction")
    await bo.page.reload()
    await bo.prompt_is_shown()
    bo.clicks = 0
    await bo.choose(bo.options("defend", on_the_edge(bo, tickets[1]).id)[0])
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
