"""The army builder and the table editor, as a person uses them."""

import re

from playwright.async_api import expect


class Bench:
    def __init__(self, screen):
        self.screen, self.page = screen, screen.page
        self.status = self.page.get_by_role("main").get_by_role("status")

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    async def press(self, name):
        await self.screen.button(name).first.click()

    async def is_settled(self):
        await expect(self.page.locator('.bench [aria-busy="false"]')).to_be_attached()

    async def share(self):
        await self.press("Share")
        link = await self.field("Link").input_value()
        await self.press("Close")
        return link

    async def paste(self, text):
        await self.press("Open…")
        await self.field("Pasted text").fill(text)
        await self.press("Read the text")

    async def download(self):
        async with self.page.expect_download() as started:
            await self.press("Download")
        return await (await started.value).path()

    async def upload(self, path):
        await self.press("Open…")
        await self.field("Upload a file").set_input_files(path)


class ArmyBuilder(Bench):
    async def enlist(self, unit):
        """Adds the first of the catalogue's offers whose name matches."""
        await self.press(re.compile(f"^Add .*{unit}"))
        await self.is_settled()

    async def fill(self, blank, label):
        await self.field(blank).select_option(label=label)
        await self.is_settled()

    async def spent(self):
        return int(re.search(r"\d+", await self.screen.region("Totals").inner_text())[0])


class TableEditor(Bench):
    def piece(self, name):
        return self.screen.button(re.compile(f"^{name} at"))

    async def drag(self, source, target):
        await source.hover(force=True)
        await self.page.mouse.down()
        box = await target.bounding_box()
        await self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        await self.page.mouse.up()

    async def pull(self, grip, right, down):
        """Drags one of the selected piece's handles by so many pixels."""
        box = await self.page.locator(f'[data-grip="{grip}"]').bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        await self.page.mouse.move(x, y)
        await self.page.mouse.down()
        await self.page.mouse.move(x + right, y + down, steps=2)
        await self.page.mouse.up()
