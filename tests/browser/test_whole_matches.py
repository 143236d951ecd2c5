import re

import pytest
from playwright.async_api import expect

from enfilade.engine.verify import verify
from enfilade.games import find_game
from enfilade_protocol.client import Lobby
from enfilade_protocol.logfile import read_log
from tests.browser.club import TABLET
from tests.browser.gauges import barriers

pytestmark = pytest.mark.browser

HIDDEN = b"Glass Agent"


async def play_to_the_end(club, ticket, screens):
    """Passes where a seat can, and otherwise takes the default; then verifies the log."""
    first = screens[0]
    while True:
        await first.until(
            lambda: any(each.view.prompt for each in screens) or first.view.match.result
        )
        if first.view.match.result:
            break
        screen = next(each for each in screens if each.view.prompt)
        await screen.prompt_is_shown()
        if await screen.button(re.compile("^Pass P")).count():
            await screen.answer_by_key("p")
        else:
            await screen.take_default()
    await expect(first.region("Result")).to_contain_text(first.view.match.result.verdict)
    async with Lobby(club.url) as lobby:
        verify(find_game, read_log((await lobby.log(ticket.match)).decode()))


async def test_two_play_infinity_to_its_result_and_a_third_never_gets_the_hidden_trooper(club):
    tickets = await club.arrange("infinity-n3", "skirmish", "meridian-lance", "ashfall-reavers")
    players = [await club.attend(ticket, size=TABLET) for ticket in tickets]
    watcher = await club.browse(f"/m/{tickets[0].match}/watch", size=TABLET)

    await play_to_the_end(club, tickets[0], players)

    await expect(watcher.region("Result")).to_be_visible()
    assert HIDDEN in b"".join(players[0].received[:-2])
    *during, _result = watcher.received
    assert HIDDEN not in b"".join(during)


async def test_six_seats_finish_a_free_for_all(club):
    [ticket] = await club.arrange("star-breach", "free-for-all", None, bots=5)
    ada = await club.attend(ticket, size=TABLET)

    await play_to_the_end(club, ticket, [ada])

    assert await barriers(ada) == []
