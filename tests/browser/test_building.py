import json
import re

from playwright.async_api import expect

from enfilade.geometry import inches
from tests.browser.gauges import barriers
from tests.browser.workshop import ArmyBuilder, TableEditor


async def test_a_table_is_edited_by_keys_and_handles_and_kept_over_a_reload(club):
    ada = await club.browse("/table")
    editor, keys = TableEditor(ada), ada.page.keyboard
    await ada.button("Add Container").press("Enter")
    for key in "ArrowLeft", "ArrowLeft", "ArrowDown", "q", "s", "Delete", "n", "m", "Control+z":
        await keys.press(key)
    await expect(ada.button(re.compile(r"^Crate \d at"))).to_have_count(1)
    await editor.piece("Crate 1").focus()
    for label, value in ("Across", "23"), ("Along", "23.5"), ("Turn, °", "15"):
        await expect(editor.field(label)).to_have_value(value)

    await editor.pull("resize", 30, 0)
    await editor.pull("turn", 300, 0)
    await editor.field("Ladder, left").check()
    await editor.field("Across").fill("0")
    await expect(editor.status).to_contain_text("Crate 1 is not wholly on the table.")
    await expect(ada.button("Play")).to_be_disabled()
    await editor.press("Undo")
    await editor.press(re.compile("^Stack"))
    await editor.is_settled()
    assert await barriers(ada) == []

    await ada.page.reload()
    lower, upper = json.loads((await editor.download()).read_text())["features"]
    assert (lower["x"], lower["ladders"], upper["ladders"]) == (inches(23), ["left"], [])
    assert lower["width"] > inches(5)
    assert 270 <= lower["turn"] < 330

    await editor.press("Generate a town")
    await expect(ada.button(re.compile(r"^Building \d+ at")).first).to_be_visible()


async def test_a_roster_is_shared_by_link_and_by_file_and_the_original_stays_its_owners(club):
    ada = ArmyBuilder(await club.browse("/army/star-breach"))
    await ada.is_settled()
    await ada.paste('name = "<b>Ours</b>"\nwarband = "Nobody"')
    await expect(ada.page.get_by_role("alert")).to_contain_text("'Nobody' is not among")
    await ada.field("Pasted text").fill('name = "<b>Ours</b>"\nwarband = "legion"')
    await ada.press("Read the text")
    await expect(ada.field("Name")).to_have_value("<b>Ours</b>")
    await ada.is_settled()
    await ada.enlist("")
    link = await ada.share()

    bo = ArmyBuilder(await club.browse(link))
    await expect(bo.field("Name")).to_have_value("<b>Ours</b>")
    await bo.field("Name").fill("Theirs")
    assert await bo.share() != link
    await ada.page.reload()
    await expect(ada.field("Name")).to_have_value("<b>Ours</b>")

    await ada.upload(await bo.download())
    await ada.page.emulate_media(media="print")
    await expect(ada.page.get_by_role("heading", level=1)).to_have_text("Theirs")
    await expect(ada.page.get_by_role("article")).to_have_count(1)

    ada.screen.forgive("status of 4")


async def test_a_list_too_small_to_fight_is_legal_with_a_warning(club):
    ada = ArmyBuilder(await club.browse("/army/infinity-n3"))
    await ada.is_settled()
    await ada.enlist("Lieutenant")

    await expect(ada.status).to_contain_text(re.compile("is legal.*may start in Retreat!"))
