import re

import pytest
from playwright.async_api import expect

from tests.browser.club import TABLET
from tests.browser.gauges import barriers

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(
    ("game", "scenario", "bots"),
    [("infinity-n3", "introductory", 1), ("star-breach", "free-for-all", 4)],
)
async def test_a_match_is_played_to_its_end_through_the_page(club, game, scenario, bots):
    [ticket] = await club.arrange(game, scenario, None, bots=bots)
    ada = await club.attend(ticket, size=TABLET)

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
