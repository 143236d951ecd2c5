import re

from playwright.async_api import expect

from tests.browser.gauges import barriers


async def test_a_finished_match_replays_from_any_side(club):
    [ticket] = await club.arrange("infinity-n3", "introductory", bots=2)
    result = (await club.skip(ticket)).match.result
    fan = await club.browse(f"/m/{ticket.match}/watch")
    await fan.page.get_by_role("link", name="Watch the replay").click()
    position = fan.page.get_by_role("slider", name="Position")

    await fan.button("Step forward").click()
    await fan.page.keyboard.press("ArrowRight")
    await expect(position).to_have_value("2")
    await fan.button("Play").click()
    await expect(position).not_to_have_value("2")
    await fan.button("Pause").click()

    await position.fill("8")
    await fan.button("Show the 3D table").click()
    await fan.table_is_drawn()
    standing = await fan.banner.inner_text()
    await fan.page.get_by_label("Seen by").select_option("seat:1")
    await expect(fan.page.locator(".viewer")).to_contain_text("Replay as")
    await expect(fan.banner).to_have_text(standing, use_inner_text=True)

    await fan.page.get_by_text("Key moments").click()
    fall = fan.button(re.compile("falls$")).first
    await fall.click()
    await expect(fall).to_have_attribute("aria-current", "true")
    assert await barriers(fan) == []

    await fan.button("To the end").click()
    await expect(fan.banner).to_contain_text(result.verdict)
