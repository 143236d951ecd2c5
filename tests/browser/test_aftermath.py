"""What can be done with a finished match."""

import re

from playwright.async_api import expect

from tests.browser.club import INSECURE_HOST, ON_ONE_NODE_AND_TWO
from tests.browser.gauges import barriers

pytestmark = ON_ONE_NODE_AND_TWO

MISREMEMBER_A_ROLL = """() => {
  const key = Object.keys(localStorage).find((key) => key.includes("receipt"));
  const receipt = JSON.parse(localStorage[key]);
  receipt.rolls[0].faces[0] += 1;
  localStorage[key] = JSON.stringify(receipt);
}"""


async def test_the_dice_are_checked_against_the_receipt_without_crypto_subtle(club):
    [ticket] = await club.arrange("infinity-n3", "skirmish", None, bots=1)
    ada = await club.attend(ticket, host=INSECURE_HOST)
    assert await ada.page.evaluate("crypto.subtle") is None
    for _ in range(2):
        await ada.take_default()
    await ada.resign()
    await ada.page.get_by_text("Line by line").first.click()
    await expect(ada.region("Result").locator("details[open] p").first).to_be_visible()
    assert await barriers(ada) == []

    await ada.button("Check the dice").click()
    seen = "promised to this browser.* [1-9]\\d* rolls that it saw, and the 2 random numbers"
    await expect(ada.region("Result")).to_contain_text(re.compile(seen))
    await ada.page.evaluate(MISREMEMBER_A_ROLL)
    await ada.button("Check the dice").click()
    await expect(ada.page.get_by_role("alert")).to_contain_text("a roll that is not in the log")


async def test_a_match_is_charted_linked_forked_and_opened_from_its_file(club, tmp_path):
    [ticket] = await club.arrange("infinity-n3", "introductory", bots=2)
    result = (await club.skip(ticket)).match.result
    fan = await club.browse(f"/m/{ticket.match}/watch")
    await expect(fan.page.get_by_role("img", name="Forces over time")).to_be_visible()
    for score in result.scores:
        for said in *(line.label for line in score.lines), *score.notes:
            await expect(fan.region("Result")).to_contain_text(said)
    await expect(fan.region("Result")).to_contain_text("average dice")
    await fan.button("Check the dice").click()
    await expect(fan.region("Result")).to_contain_text("did not see the match being played")
    async with fan.page.expect_download() as download:
        await fan.link("Download the log").click()
    await (await download.value).save_as(log := tmp_path / "match.jsonl")

    await fan.link("Watch the replay").click()
    await fan.field("Position").fill("9")
    moment = await fan.banner.inner_text()
    await fan.page.goto(await fan.field("Opens the replay").input_value())
    await expect(fan.field("Position")).to_have_value("9")
    await expect(fan.banner).to_have_text(moment, use_inner_text=True)

    await fan.page.get_by_text("Fork the match here").click()
    await fan.join("Ada", "Play on from here")
    await expect(fan.page.get_by_text("Playing as Ada")).to_be_visible()
    assert any(piece.at for piece in fan.pieces(0))

    await fan.page.goto("/")
    await fan.field("Open a log file").set_input_files(log)
    await fan.button("To the end").click()
    await expect(fan.banner).to_contain_text(result.verdict)
    await fan.field("Position").fill("9")
    await fan.page.get_by_text("Fork the match here").click()
    await fan.join("Bo", "Play on from here")
    await expect(fan.page.get_by_text("Playing as Bo")).to_be_visible()
