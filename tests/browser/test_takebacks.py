from playwright.async_api import expect

from enfilade_protocol.narration import Roll
from tests.browser.club import ON_ONE_NODE_AND_TWO
from tests.browser.openings import face_off, on_the_edge, spending
from tests.browser.screen import play_until

pytestmark = ON_ONE_NODE_AND_TWO

TAKE_BACK = "Take back my last decision"


async def test_a_turn_that_was_ended_by_mistake_is_taken_back_alone(club):
    ada, bo = [await club.attend(ticket) for ticket in await face_off(club)]
    await ada.take_default()
    await expect(bo.banner).to_contain_text("Your decision")

    await ada.from_the_menu(TAKE_BACK)

    await expect(ada.decision).to_contain_text("Spend an Order")
    await expect(bo.banner).to_contain_text("Waiting for")


async def test_a_shot_is_taken_back_only_by_consent_and_is_rolled_with_fresh_dice(club):
    active, reactive = await face_off(club)
    ada, bo = players = [await club.attend(active), await club.attend(reactive)]

    async def shoot():
        """Gives the place of the shot's dice among those of the match."""
        await expect(ada.decision).to_contain_text("Spend an Order")
        await ada.prompt_is_shown()
        before = len(ada.story)
        await ada.take(ada.options("attack", on_the_edge(ada, active).id)[0])
        await play_until(players, lambda screen: spending(screen.view))
        await expect(ada.decision).to_contain_text("Spend an Order")
        return next(each.draw for each in ada.story[before:] if isinstance(each, Roll))

    first = await shoot()
    await ada.from_the_menu(TAKE_BACK)
    await bo.button("Decline").click()
    await expect(ada.log).to_contain_text("declines")
    await expect(ada.log).not_to_contain_text("takes back a decision")
    await ada.from_the_menu(TAKE_BACK)
    await bo.button("Agree").click()
    await expect(ada.log).to_contain_text("takes back a decision")

    assert await shoot() > first
