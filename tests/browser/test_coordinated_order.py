from playwright.async_api import expect

from tests.browser.openings import first_order
from tests.browser.screen import play_until


def coordinated(screen):
    return [each for each in screen.options() if each.label.startswith("Coordinated Order")]


async def test_four_troopers_move_in_one_coordinated_order(club):
    ticket, other = await first_order(club, "skirmish", *["meridian-lance"] * 2)
    club.leave_to_defaults(other)
    ada = await play_until([await club.attend(ticket)], coordinated)

    await ada.choose(coordinated(ada)[0])
    await expect(ada.decision).to_contain_text("Spearhead")
    await ada.confirm()
    for _ in range(4):
        await ada.prompt_is_shown()
        await ada.take(ada.option("Move"))

    await ada.until(lambda: any("declares Move" in each.text for each in ada.story[-8:]))
    assert sum("joins in the Order" in each.text for each in ada.story) == 3
