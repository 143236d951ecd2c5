from playwright.async_api import expect

from tests.browser.club import INSECURE_HOST, ON_ONE_NODE_AND_TWO
from tests.browser.screen import play_until


@ON_ONE_NODE_AND_TWO
async def test_a_club_meets_and_plays_over_plain_http(club):
    ada = await club.browse(host=INSECURE_HOST)
    assert not await ada.page.evaluate("isSecureContext")
    await ada.join("<b>Ada</b>", "Create match")
    await ada.button("Copy").first.click()
    await expect(ada.button("Copied")).to_be_visible()
    invite = await ada.field("Invite link").input_value()
    assert INSECURE_HOST in invite

    bo = await club.browse(invite, host=INSECURE_HOST)
    await bo.join("Bo")
    await expect(bo.region("Tracker")).to_contain_text("<b>Ada</b>")

    players = [ada, bo]
    await play_until(players, lambda screen: screen.view.prompt.id > 1)
    assert all(piece.at for piece in ada.pieces(0) + ada.pieces(1))


async def test_a_browser_without_webgl_says_so_and_still_decides(club):
    [ticket] = await club.arrange("infinity-n3", "introductory", None, bots=1)
    ada = await club.visit(ticket=ticket)
    await ada.page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    await ada.page.goto(f"{club.url}/m/{ticket.match}")

    await expect(ada.page.get_by_text("it needs WebGL")).to_be_visible()
    await ada.take_default()
    assert all(piece.at for piece in ada.pieces(0))
    ada.forgive("WebGL")
