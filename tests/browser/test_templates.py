from playwright.async_api import expect

from enfilade.geometry import INCH
from enfilade_protocol.views import TableView, ZoneView
from tests.browser.club import TABLET
from tests.browser.openings import first_order
from tests.browser.screen import play_until


def throws(screen):
    return [each for each in screen.options() if each.label == "Speculative Fire: Smoke Grenades"]


async def test_a_template_is_aimed_with_a_click_and_shows_its_odds(club):
    ticket, other = await first_order(club, "skirmish", "vermilion-pilgrimage", "meridian-lance")
    club.leave_to_defaults(other)
    ada = await play_until([await club.sit(ticket, size=TABLET)], throws)
    throw = throws(ada)[0]
    x, y, _ = next(piece.at for piece in ada.pieces(0) if piece.id == throw.piece)
    aim = x, y + 5 * INCH * (1 if y < ada.view.every(TableView)[0].depth / 2 else -1), 0

    await ada.button("Top-down").click()
    await ada.click(ada.decision.locator(f'[data-piece="{throw.piece}"]').first)
    await ada.choose(throw)
    await ada.click_table(aim)

    await expect(ada.region("Preview")).to_contain_text("Range")
    await expect(ada.region("Preview")).to_contain_text("Speculative Fire succeeds")
    await ada.confirm()
    await play_until([ada], lambda _: any(each.kind == "strike" for each in ada.story))
    roll = [each for each in ada.story if each.kind == "roll" and "Speculative" in each.text][-1]
    clouds = [each for each in ada.view.every(ZoneView) if each.style == "smoke"]
    assert len(clouds) == (roll.outcome == "success")
