import pytest
from playwright.async_api import expect

from enfilade.geometry import INCH
from enfilade_protocol.views import TokenView
from tests.browser.screen import play_until, spot
from tests.browser.test_infinity import named, placement

pytestmark = pytest.mark.browser

UNFAILING = {"cc": 13, "bs": 12, "ph": 20, "wip": 20, "arm": 1, "weapons": ["Pistol"]}
ROSTER = {
    "faction": "Raiders",
    "troopers": [{"unit": "Hacker"}, {"unit": "Jumper"}],
    "units": [
        UNFAILING
        | {"name": "Hacker", "equipment": ["Hacking Device"]}
        | {"options": [{"name": "Lieutenant", "cost": 100, "lieutenant": True}]},
        UNFAILING
        | {"name": "Jumper", "skills": ["Combat Jump"], "options": [{"name": "Any", "cost": 30}]},
    ],
}


def offered(screen, label):
    return next(option for option in screen.options() if option.label == label)


async def test_a_combat_jump_and_a_hacked_console(club):
    tickets = await club.arrange("infinity-n3", "supremacy", ROSTER, ROSTER)
    club.leave_to_defaults(tickets[1])
    ada = await club.sit(tickets[0])

    await play_until([ada], lambda _: ada.view.prompt.title == "Deploy your troopers")
    hacker = named(ada, 0, "Hacker")
    start = next(each.at for each in placement(ada).default if each.piece == hacker.id)
    consoles = [each for each in ada.view.every(TokenView) if each.label.startswith("Console")]
    console = min(consoles, key=lambda each: (abs(each.at[1] - start[1]), each.at[0]))
    behind = -1 if start[1] < console.at[1] else 1
    await ada.button("Top-down").click()
    await ada.drag(start, spot(12, console.at[1] / INCH + 2 * behind))
    await ada.confirm()

    await play_until([ada], lambda _: ada.view.prompt.title == "Spend an Order")
    await ada.take(offered(ada, "Combat Jump"))
    await play_until([ada], lambda _: ada.view.prompt.title == "Spend an Order")
    await expect(ada.log.locator(".roll", has_text="Combat Jump")).to_contain_text("PH")
    assert named(ada, 0, "Jumper").at

    await ada.click_table(named(ada, 0, "Hacker").at)
    await ada.click_table(spot(12, console.at[1] / INCH + behind))
    await ada.confirm()
    await ada.prompt_is_shown()
    await ada.take(offered(ada, f"Hack {console.label}"))

    await expect(ada.log).to_contain_text(f"{console.label}: hacked by Ada")
