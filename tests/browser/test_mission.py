import math
from functools import partial

from playwright.async_api import expect

from enfilade.geometry import INCH
from enfilade_protocol.views import TokenView
from tests.browser.club import TABLET
from tests.browser.openings import deploy_first, first_order, named, roster, spending, unit
from tests.browser.screen import play_until

UNFAILING = {"ph": 20, "wip": 20, "weapons": ["Pistol"]}
ROSTER = roster(
    unit("Hacker", cost=100, leads=True, equipment=["Hacking Device"], **UNFAILING),
    unit("Jumper", cost=30, skills=["Combat Jump"], **UNFAILING),
)


def behind_a_console(at):
    """The western Consoles are 12″ from the table's side, and 12″ from its middle."""
    return 12 * INCH, (10 if at[1] < 24 * INCH else 38) * INCH, 0


async def test_a_combat_jump_and_a_hacked_console_beside_a_civilian(club):
    picks = partial(deploy_first, behind_a_console)
    ticket, other = await first_order(club, "supremacy", ROSTER, ROSTER, picks=picks)
    club.leave_to_defaults(other)
    ada = await club.sit(ticket, size=TABLET)
    await ada.prompt_is_shown()
    hacker, civilian = named(ada, 0, "Hacker"), named(ada, 0, "HVT")
    console = min(ada.view.every(TokenView), key=lambda each: math.dist(each.at, hacker.at))
    await expect(ada.page.locator(f'.tag[data-piece="{civilian.id}"]')).to_have_text(civilian.name)

    await ada.take(ada.option("Combat Jump"))
    await play_until([ada], lambda _: spending(ada.view))
    await expect(ada.log.locator(".roll", has_text="Combat Jump")).to_contain_text("PH")
    assert named(ada, 0, "Jumper").at

    await ada.move_by_typing(hacker, (hacker.at[0], (hacker.at[1] + console.at[1]) // 2))
    await ada.confirm()
    await ada.prompt_is_shown()
    await ada.take(ada.option(f"Hack {console.label}"))

    await expect(ada.log).to_contain_text(f"{console.label}: hacked by Ada")
