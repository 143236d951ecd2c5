"""Infinity at 300 points, where there are most pieces and most options."""

import pytest
from playwright.async_api import expect

from tests.browser.club import TABLET
from tests.browser.gauges import draw_calls

pytestmark = pytest.mark.browser


def spending(view):
    return view.prompt.title == "Spend an Order"


async def first_order(club, scenario, force, **settings):
    """Ada's ticket, at her first Order. Her opponent takes every default, for as long as asked."""
    ada, bo = await club.arrange("infinity-n3", scenario, force, None, **settings)
    club.leave_to_defaults(bo)
    await club.skip(ada, spending)
    return ada


async def test_a_full_table_is_cheap_to_draw(club):
    ticket = await first_order(club, "standard", "ashfall-uprising")
    ada = await club.sit(ticket, size=TABLET, plain=False)
    assert 0 < await draw_calls(ada) < 150


async def test_a_strict_match_gives_no_measure(club):
    ada = await club.sit(await first_order(club, "skirmish", None, measuring="strict"))

    await ada.click(ada.decision.locator(f'[data-piece="{ada.options("move")[0].piece}"]'))

    await expect(ada.decision.locator(".watchers")).to_be_visible()
    await expect(ada.decision).not_to_contain_text("″")
    await expect(ada.button("Ruler").or_(ada.button("Rings"))).to_have_count(0)
