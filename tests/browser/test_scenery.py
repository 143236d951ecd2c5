from playwright.async_api import expect


async def test_the_host_chooses_the_terrain_the_scenery_and_a_craft(club):
    ada = await club.browse("/?game=infinity-n3&scenario=skirmish")
    await ada.field("Your name").fill("Ada")
    await ada.field("Special Terrain").select_option(label="Engine Room")
    await expect(ada.page.get_by_text("Indoors: Low Visibility Zone")).to_be_visible()
    for choice in ("With an airfield", "Dropcarrier, leaving"):
        await ada.page.get_by_role("radio", name=choice).check()

    await ada.button("Create match").click()
    await ada.button("Add bot: random").last.click()

    await expect(ada.log).to_contain_text("Engine Room")
    await expect(ada.log.locator(".roll", has_text="Landing Aid")).to_contain_text("Dropcarrier")
