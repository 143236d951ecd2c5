"""Infinity's standing orders."""

import re

from playwright.async_api import expect

from enfilade_protocol.views import PreferenceView
from tests.browser.club import ON_ONE_NODE_AND_TWO
from tests.browser.openings import face_off, first_order, on_the_edge, spending


async def test_a_standing_order_is_set_for_one_trooper_and_survives_a_reload(club):
    ticket, _ = await first_order(club, "skirmish", None, None)
    ada = await club.attend(ticket, size=(1280, 800))
    order = ada.view.every(PreferenceView)[0]
    menu = await ada.menu_of(order)

    await menu.select_option(label="Shoot above 40%")
    await ada.until(lambda: ada.view.entities[order.id].value == "odds-40")
    await ada.page.reload()

    await expect(menu).to_have_value("odds-40")
    assert [each.value for each in ada.view.every(PreferenceView)].count("odds-40") == 1


@ON_ONE_NODE_AND_TWO
async def test_a_whole_enemy_turn_passes_without_the_player_whose_sentry_shoots(club):
    active, reactive = await face_off(club)
    ada, bo = await club.attend(active), await club.attend(reactive)
    sentry = on_the_edge(bo, reactive)
    order = next(each for each in bo.view.every(PreferenceView) if each.piece == sentry.id)
    menu = await bo.menu_of(order)
    await bo.field("Ask me to react").select_option(label="Never")
    await menu.select_option(label="Best shot")
    await bo.until(lambda: bo.view.entities[order.id].value != order.value)
    await bo.page.close()

    await ada.take(ada.options("defend", on_the_edge(ada, active).id)[0])
    await ada.take_default()
    await expect(ada.log).to_contain_text(re.compile(f"{sentry.name}.*BS Attack"))
    await club.skip(active, spending)
    await ada.take_default()

    bo = await club.attend(reactive)
    await expect(bo.decision).to_contain_text("Spend an Order")
    assert order.id.encode() not in b"".join(ada.received)
