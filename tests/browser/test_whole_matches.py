"""From an empty table and an empty roster to the result, by clicks."""

import re

import pytest
from playwright.async_api import expect

from enfilade.geometry import inches
from enfilade_protocol.client import Lobby
from enfilade_protocol.views import TableView
from tests.browser.club import TABLET
from tests.browser.gauges import barriers
from tests.browser.player import Raider, Sentry, play_to_the_end
from tests.browser.workshop import ArmyBuilder, TableEditor
from tests.harness.served import verified


async def muster_a_patrol(builder):
    await builder.fill("Army Points", "150")
    await builder.enlist("HMG")
    await expect(builder.status).to_contain_text("needs a Lieutenant")
    one = await builder.spent()
    await builder.fill("Troopers", "2")
    assert await builder.spent() == 2 * one
    await builder.enlist("Lieutenant")


async def muster_a_warband(builder):
    await builder.fill("Warband", "Legion of Mankind")
    await builder.page.locator(".enlistments button").nth(2).click()
    await expect(builder.status).to_contain_text("needs exactly one Alpha")
    await builder.enlist("")
    bare = await builder.spent()
    await builder.page.get_by_role("combobox", name=re.compile("^Relics")).select_option(index=1)
    await builder.is_settled()
    assert await builder.spent() > bare


async def lay_a_yard(editor):
    """Small and nearly bare, with deep zones, so that the first to act has a shot."""
    await editor.field("Name").fill("Yard")
    await editor.field("Set the deployment zones").check()
    for label, length in ("Table width", "36"), ("Table depth", "36"), ("Zone depth", "15"):
        await editor.field(label).fill(length)
    await editor.press("Add Container")
    await editor.press("Add Crate")
    await editor.drag(editor.piece("Crate 2"), editor.piece("Crate 1"))
    await editor.press("Save")
    await expect(editor.screen.button("Saved")).to_be_visible()


async def invite(ada, roster):
    """Finishes the form that the builder's Play opens, and gives the invitation."""
    await expect(ada.field("Your force$").locator(":checked")).to_have_text(roster)
    await ada.field("Table$").select_option(label="Yard")
    await expect(ada.link("Open it in the table editor")).to_be_visible()
    await ada.field("Your name").fill("Ada")
    await ada.button("Create match").click()
    return await ada.field("Invite link").input_value()


@pytest.mark.parametrize(
    ("game", "muster"), [("infinity-n3", muster_a_patrol), ("star-breach", muster_a_warband)]
)
async def test_a_match_is_played_out_with_a_built_roster_on_an_edited_table(club, game, muster):
    ada = await club.visit("/table", size=TABLET)
    await lay_a_yard(TableEditor(ada))
    await ada.page.goto(f"{club.url}/army/{game}")
    builder = ArmyBuilder(ada)
    await builder.field("Name").fill("Friends")
    await muster(builder)
    await expect(builder.status).to_contain_text("is legal")
    assert await barriers(ada) == []

    bo = await club.browse(await builder.share(), size=TABLET)
    await bo.button("Save").click()
    await expect(bo.button("Saved")).to_be_visible()
    await builder.press("Play")
    await bo.page.goto(await invite(ada, "Friends"))
    await bo.field("Your name").fill("Bo")
    await bo.field("Your force$").select_option(label="Friends")
    await expect(bo.link("Open it in the army builder")).to_be_visible()
    await bo.button("Take a seat").click()
    await ada.button("Top-down").click()

    raider, sentry = Raider(ada), Sentry(bo)
    await play_to_the_end(raider, sentry)

    for screen in ada, bo:
        await expect(screen.region("Result")).to_contain_text(ada.view.match.result.verdict)
    assert max(raider.raids) <= 5
    assert set(sentry.reactions) <= {1, 2}
    assert {"movement", "strike"} <= {each.kind for each in ada.story}
    [table] = ada.view.every(TableView)
    assert (table.width, [prism.base > 0 for prism in table.prisms]) == (inches(36), [False, True])
    async with Lobby(club.url) as lobby:
        await verified(lobby, re.search(r"/m/([^/#?]+)", ada.page.url)[1])
