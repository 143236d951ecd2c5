import pytest
from playwright.async_api import expect


@pytest.mark.parametrize(
    ("game", "first", "later"),
    [("Infinity", "Three against three", "Spend an Order"), ("Star Breach", "centre", "Your die")],
)
async def test_a_guide_teaches_each_thing_as_it_comes_up(club, game, first, later):
    pupil = await club.browse()
    card = pupil.page.locator(".quick-start section", has_text=game)
    await card.get_by_role("button", name="Learn to play").click()
    lesson = pupil.region("Guide").get_by_role("heading")
    await expect(lesson).to_contain_text(first)
    await pupil.button("Got it").click()

    await pupil.prompt_is_shown()
    while pupil.view.prompt.reaction or not pupil.options("move"):
        await pupil.take_default()
        await pupil.prompt_is_shown()
    while later not in await lesson.inner_text():
        await pupil.button("Got it").click()
    await pupil.resign()
    await expect(lesson).to_have_text("That is the game")
