import re

import pytest
from playwright.async_api import expect

from tests.browser.club import TABLET
from tests.browser.gauges import barriers

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(
    ("game", "scenario"), [("infinity-n3", "introductory"), ("star-breach", "battle")]
)
async def test_a_match_against_a_bot_is_played_to_its_end_through_the_page(club, game, scenario):
    [ticket] = await club.arrange(game, scenario, None, bots=1)
    ada = await club.sit(ticket, size=TABLET)

    while True:
        await ada.until(lambda: ada.view.prompt or ada.view.match.result)
        if ada.view.match.result:
            break
        await ada.prompt_is_shown()
        if await ada.button(re.compile("^Pass P")).count():
            await ada.answer_by_key("p")
        else:
            await ada.take_default()

    await expect(ada.region("Result")).to_contain_text(ada.view.match.result.verdict)
    assert await barriers(ada) == []
