"""The 3D table: its tools, its pointers, and what it costs to draw."""

import re

import pytest
from playwright.async_api import expect

from enfilade.geometry import INCH
from tests.browser.club import NAMES, PHONE, TABLET
from tests.browser.gauges import barriers, comes_to_rest, draw_calls, listen, script_bytes
from tests.browser.openings import face_off, first_order, on_the_edge
from tests.browser.screen import spot


async def test_the_table_shows_what_a_move_would_bring_and_then_rests(club):
    active, reactive = await face_off(club)
    ada = await club.sit(active)
    runner, sentry = on_the_edge(ada, active), on_the_edge(ada, reactive)
    middle = spot(1, 12)

    await ada.point_at(runner.at)
    await ada.page.mouse.down()
    await ada.point_at(spot(2, 12))
    await expect(ada.decision.get_by_role("progressbar")).to_be_visible()
    await ada.point_at(middle)
    await expect(ada.page.locator(".tag", has_text="Out of reach")).to_be_visible()
    await ada.page.mouse.up()
    await expect(ada.decision).to_contain_text("4.0″ of 4.0″")
    await expect(ada.decision.locator(".watchers")).to_contain_text(sentry.name)

    await ada.button("Ruler").click()
    await ada.click_table(runner.at)
    await ada.click_table(sentry.at)
    gap = (abs(runner.at[1] - sentry.at[1]) - runner.radius - sentry.radius) / INCH
    await expect(ada.page.get_by_role("status", name="Ruler")).to_have_text(f"{gap:.1f}″")

    tags = ada.page.locator(".tags")
    await ada.button("Show the others").click()
    await expect(tags).to_contain_text(f"{NAMES[active.seat]}: {gap:.1f}″")
    await ada.button("Ping").click()
    await ada.click_table(middle)
    await expect(tags.get_by_text(NAMES[active.seat], exact=True)).to_have_count(1)

    await ada.button("Sight").click()
    await ada.click_table(runner.at)
    await ada.click_table(middle)
    await expect(ada.page.get_by_role("status", name="Sight")).to_contain_text(sentry.name)

    assert await comes_to_rest(ada)
    assert script_bytes(ada) < 500_000
    assert await barriers(ada) == []


async def test_a_finger_drags_a_trooper_on_a_slow_line_and_the_move_is_heard_until_muted(club):
    active, reactive = await face_off(club)
    club.leave_to_defaults(reactive)
    ada = await club.sit(active, size=TABLET, has_touch=True)
    await ada.prompt_is_shown()
    runner, tones = on_the_edge(ada, active), await listen(ada)
    ahead = 3 * INCH if runner.at[1] < on_the_edge(ada, reactive).at[1] else -3 * INCH

    async def switch_sound():
        await ada.button("Settings and keys").tap()
        await ada.field("Sound").tap()
        await ada.button("Settings and keys").tap()

    await switch_sound()
    async with ada.slow_line():
        await ada.drag_by_finger(runner.at, (runner.at[0], runner.at[1] + ahead))
        await expect(ada.decision).to_have_attribute("aria-busy", "true")
    await expect(ada.decision).to_contain_text(re.compile(r"[23]\.\d″ of 4\.0″"))
    await ada.confirm()
    await ada.prompt_is_shown()
    await switch_sound()
    heard = await tones()
    await ada.take_default()
    await ada.prompt_is_shown()

    assert ada.view.entities[runner.id].at[1] == pytest.approx(runner.at[1] + ahead, abs=INCH)
    assert await tones() == heard > 0


async def test_an_order_by_keyboard_is_answered_from_a_phone_that_lost_its_line(club, server):
    active, reactive = await face_off(club)
    ada = await club.attend(active)
    bo = await club.sit(reactive, size=PHONE, has_touch=True, is_mobile=True)
    runner = on_the_edge(ada, active)

    await ada.move_by_typing(runner, (2 * INCH, runner.at[1]))
    await expect(ada.decision).to_contain_text("1.0″ of")
    await ada.button(re.compile("^Confirm")).press("Enter")
    await bo.prompt_is_shown()

    server.stop()
    await expect(bo.page.get_by_role("alert")).to_contain_text("Connection lost")
    await server.restart()
    for screen in (ada, bo):
        await expect(screen.page.get_by_role("alert")).to_have_count(0)
        screen.forgive("WebSocket")

    await bo.tap_table(on_the_edge(bo, active).at)
    await expect(bo.region("Preview")).to_contain_text("or less")
    assert await barriers(bo) == []
    confirm = bo.button(re.compile("^Confirm"))
    await expect(confirm).to_be_in_viewport()
    await confirm.tap()
    await expect(ada.log).to_contain_text(re.compile(f"{on_the_edge(ada, reactive).name}.*BS Att"))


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
