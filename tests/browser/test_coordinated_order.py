import pytest
from playwright.async_api import expect

from tests.browser.screen import play_until

pytestmark = pytest.mark.browser


def coordinated(screen):
    return [each for each in screen.options() if each.label.startswith("Coordinated Order")]


async def test_four_troopers_move_in_one_coordinated_order(club):
    tickets = await club.arrange("infinity-n3", "skirmish", *["meridian-lance"] * 2)
    ada = await play_until([await club.attend(ticket) for ticket in tickets], coordinated)

    await ada.choose(coordinated(ada)[0])
    await expect(ada.decision).to_contain_text("Spearhead")
    await ada.confirm()
    for _ in range(4):
        await ada.prompt_is_shown()
        await ada.take(next(each for each in ada.options() if each.label == "Move"))

    await ada.until(lambda: any("declares Move" in each.text for each in ada.story[-8:]))
    assert sum("joins in the Order" in each.text for each in ada.story) == 3
