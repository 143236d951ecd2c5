from playwright.async_api import expect

from enfilade_protocol.views import BagView, PreferenceView, TurnView

COLOUR = "(badge) => getComputedStyle(badge).backgroundColor"


def giving_an_order(view):
    actors = view.prompt.questions[0].folded if view.prompt.questions else ()
    return len(actors) > 1 and any(bag.dice for bag in view.every(BagView))


async def test_six_seats_show_their_colours_their_bags_and_whose_die_it_is(club):
    [ticket] = await club.arrange("star-breach", "free-for-all", "legion-40", bots=5)
    view = await club.skip(ticket, giving_an_order)
    ada = await club.attend(ticket, size=(1280, 800))

    sides = ada.region("Tracker").get_by_role("article")
    await expect(sides).to_have_count(6)
    await expect(sides.last).to_be_in_viewport(ratio=1)
    badges = await sides.locator("header .seat-badge").all()
    assert len({await badge.evaluate(COLOUR) for badge in badges}) == 6
    for bag in view.every(BagView):
        dice = ada.region(bag.label).locator(".seat-badge")
        await expect(dice).to_have_text([str(seat + 1) for seat in bag.dice])
    assert view.every(TurnView)[0].seat == 0
    await expect(sides.and_(ada.page.locator('[aria-current="true"]'))).to_contain_text("Ada")

    preference = ada.view.every(PreferenceView)[0]
    leaning = next(each.id for each in preference.leanings if each.id != preference.value)
    await (await ada.menu_of(preference)).select_option(leaning)
    await ada.until(lambda: ada.view.entities[preference.id].value == leaning)

    mover = view.prompt.questions[0].folded[0]
    await ada.click(ada.decision.locator(f'[data-piece="{mover}"]'))
    await ada.confirm()
    await expect(ada.log).to_contain_text(ada.view.entities[mover].name)
