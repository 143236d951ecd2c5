from functools import partial

from playwright.async_api import expect

from enfilade.geometry import INCH
from tests.browser.openings import LANE, deploy_first, first_order, named, roster, spending, unit
from tests.browser.screen import play_until

WIRED = roster(
    unit("Runner", equipment=["Repeater"], mov=[14, 4]),
    unit("Cipher", leads=True, equipment=["Hacking Device"]),
)
ARMOURED = roster(unit("Ironclad", leads=True, type="HI"))
EIGHTEEN_INCHES_APART = partial(
    deploy_first, lambda at: (LANE, (9 if at[1] < 18 * INCH else 27) * INCH, 0)
)


async def test_a_hacker_attacks_through_a_repeater_and_meets_a_reset(club):
    tickets = await first_order(club, "skirmish", WIRED, ARMOURED, picks=EIGHTEEN_INCHES_APART)
    ada, bo = players = [await club.attend(ticket) for ticket in tickets]

    def hacks():
        return [each for each in ada.options() if each.label == "Hack: Gotcha!"]

    await ada.prompt_is_shown()
    runner, ironclad = named(ada, 0, "Runner"), named(ada, 1, "Ironclad")
    assert not hacks()

    await ada.move_by_typing(runner, (runner.at[0], (runner.at[1] + 2 * ironclad.at[1]) // 3))
    await expect(ada.decision).to_contain_text("of 14.0″")
    await ada.confirm()
    await play_until(players, lambda screen: spending(screen.view))
    await ada.take(hacks()[0])
    await bo.prompt_is_shown()
    await bo.take(bo.option("Reset"))
    await play_until(players, lambda _: any("Face to Face" in each.text for each in ada.story))

    await expect(bo.log).to_contain_text("Gotcha! against Ironclad A (Face to Face)")
