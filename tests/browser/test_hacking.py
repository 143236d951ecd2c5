import pytest
from playwright.async_api import expect

from tests.browser.screen import play_until
from tests.browser.test_infinity import deploy_in_lane, named, placement

pytestmark = pytest.mark.browser


def unit(name, *, leads=False, **traits):
    figures = {"cc": 13, "bs": 12, "ph": 10, "wip": 13, "arm": 1}
    return {"name": name, **figures, **traits} | {
        "options": [{"name": "Only", "cost": 50, "lieutenant": leads}]
    }


def roster(*units):
    return {"faction": "Own", "units": units, "troopers": [{"unit": u["name"]} for u in units]}


WIRED = roster(
    unit("Cipher", leads=True, equipment=["Hacking Device"]),
    unit("Runner", equipment=["Repeater"], mov=[14, 4]),
)
ARMOURED = roster(unit("Ironclad", leads=True, type="HI"))


async def test_a_hacker_attacks_through_a_repeater_and_meets_a_reset(club):
    tickets = await club.arrange("infinity-n3", "skirmish", WIRED, ARMOURED)
    ada, bo = players = [await club.sit(ticket) for ticket in tickets]

    def spending(screen):
        return screen is ada and "Spend" in screen.view.prompt.title

    def hacks():
        return [each for each in ada.options() if each.label == "Hack: Gotcha!"]

    for _ in players:
        deploying = await play_until(players, placement)
        await deploy_in_lane(deploying, "Runner" if deploying is ada else "Ironclad")
    await play_until(players, spending)
    runner, ironclad = named(ada, 0, "Runner"), named(ada, 1, "Ironclad")
    assert not hacks()

    await ada.click_table(runner.at)
    await ada.click_table((runner.at[0], (runner.at[1] + 2 * ironclad.at[1]) // 3))
    await expect(ada.decision).to_contain_text("of 14.0″")
    await ada.confirm()
    await play_until(players, spending)
    await ada.take(hacks()[0])
    await bo.prompt_is_shown()
    await bo.take(next(each for each in bo.options() if each.label == "Reset"))
    await play_until(players, lambda _: any("Face to Face" in each.text for each in ada.story))

    await expect(bo.log).to_contain_text("Gotcha! against Ironclad A (Face to Face)")
