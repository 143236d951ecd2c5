"""Infinity at 300 points, where there are most pieces and most options."""

import pytest
from playwright.async_api import expect

from tests.browser.club import TABLET
from tests.browser.gauges import draw_calls
from tests.browser.openings import first_order

pytestmark = pytest.mark.browser


async def test_a_full_table_with_all_its_scenery_is_cheap_to_draw(club):
    scenery = {"terrain": "woods", "scenery": "airfield", "craft": "dropship"}
    ticket, _ = await first_order(club, "standard", "ashfall-uprising", None, **scenery)
    ada = await club.sit(ticket, size=TABLET, plain=False)
    assert 0 < await draw_calls(ada) < 150


async def test_a_strict_match_gives_no_measure(club):
    ticket, _ = await first_order(club, "skirmish", None, None, measuring="strict")
    ada = await club.sit(ticket, size=TABLET)
    await ada.prompt_is_shown()

    await ada.click(ada.decision.locator(f'[data-piece="{ada.options("move")[0].piece}"]'))

    await expect(ada.decision.locator(".watchers")).to_be_visible()
    await expect(ada.decision).not_to_contain_text("″")
    await expect(ada.button("Ruler").or_(ada.button("Rings"))).to_have_count(0)
