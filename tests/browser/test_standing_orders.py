"""Infinity's standing orders, on a table with Special Terrain and scenery."""

import pytest
from playwright.async_api import expect

from enfilade_protocol.views import PreferenceView
from tests.browser.test_full_game import first_order

pytestmark = pytest.mark.browser


async def test_a_standing_order_is_set_for_one_trooper_and_survives_a_reload(club):
    ticket = await first_order(club, "standard", None, terrain="woods", craft="dropship")
    ada = await club.sit(ticket, size=(1280, 800))
    order = ada.view.every(PreferenceView)[0]
    menu = ada.page.locator(f'[data-preference="{order.id}"]')

    await ada.page.get_by_text("When to ask me").click()
    await ada.page.locator(".preferences summary").get_by_text(order.group, exact=True).click()
    await menu.select_option(label="Shoot above 40%")
    await ada.until(lambda: ada.view.entities[order.id].value == "odds-40")
    await ada.page.reload()

    await expect(menu).to_have_value("odds-40")
    assert [each.value for each in ada.view.every(PreferenceView)].count("odds-40") == 1
