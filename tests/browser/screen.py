"""One person's browser tab, and what they can do in it."""

import asyncio
import re
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import numpy as np
from playwright.async_api import expect

from enfilade.geometry import INCH
from enfilade_protocol.client import Connection
from enfilade_protocol.codec import decode_server_message, inflate, unpack
from enfilade_protocol.messages import Frame, Snapshot
from enfilade_protocol.view import View
from enfilade_protocol.views import PieceView

PATIENCE = 90
expect.set_options(timeout=PATIENCE * 1000)


class Screen:
    """It acts only through the page, and learns the match by listening to the page's socket."""

    def __init__(self, page):
        self.page = page
        self.view, self.story = View(), []
        self.received, self.requested, self.errors = [], [], []
        self.clicks = 0
        self.decision = self.region("Decision")
        self.banner = page.locator(".banner")
        self.log = page.get_by_role("log")
        page.set_default_timeout(PATIENCE * 1000)
        page.on("websocket", self._overhear)
        page.on("request", lambda request: self.requested.append(request.url))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def link(self, name):
        return self.page.get_by_role("link", name=name)

    def field(self, label):
        return self.page.get_by_label(re.compile(f"^{label}"))

    async def from_the_menu(self, name):
        await self.button("Match").click()
        await self.button(name).click()

    async def resign(self):
        await self.from_the_menu("Resign…")
        await self.button("Resign for good").click()

    async def menu_of(self, preference):
        """Opens the folds that hide a preference, which must be shut."""
        await self.page.get_by_text("When to ask me").click()
        folds = self.page.locator(".preferences summary")
        await folds.get_by_text(preference.group, exact=True).click()
        return self.page.locator(f'[data-preference="{preference.id}"]')

    async def say(self, text):
        await self.field("Message$").fill(text)
        await self.field("Message$").press("Enter")

    async def join(self, name, deed="Take a seat"):
        await self.field("Your name").fill(name)
        await self.button(deed).click()

    def pieces(self, seat):
        return [piece for piece in self.view.every(PieceView) if piece.seat == seat]

    def options(self, intent=None, piece=None):
        """The open options of the prompt."""
        return [
            option
            for question in self.view.prompt.questions
            for option in question.options
            if not option.barred and intent in (None, option.intent)
            if piece in (None, option.piece or question.piece)
        ]

    def option(self, label):
        return next(each for each in self.options() if each.label == label)

    def forgive(self, word):
        """Forgets the errors that a test has caused on purpose."""
        self.errors = [error for error in self.errors if word not in error]

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():  # noqa: ASYNC110 - what is awaited belongs to the browser
                await asyncio.sleep(0.03)

    async def table_is_drawn(self):
        await expect(self.page.locator("[data-corner]").first).to_be_visible()

    async def is_painted(self):
        await self.page.evaluate(_TWO_FRAMES)

    async def prompt_is_shown(self):
        await self.until(lambda: self.view.prompt)
        await expect(self.decision).to_have_attribute("data-prompt", str(self.view.prompt.id))

    async def click(self, locator):
        self.clicks += 1
        await locator.click()

    async def choose(self, option):
        await self.click(self.decision.locator(f'[data-option="{option.id}"]'))

    async def confirm(self):
        await self.answer_by_button(re.compile(r"^(Confirm|Continue)"))

    async def answer_by_button(self, name):
        await self._answering(self.click(self.button(name)))

    async def answer_by_key(self, key):
        await self._answering(self.page.keyboard.press(key))

    async def take(self, option):
        """Finds an option as a player would, behind its piece or a fold, and confirms it."""
        await self.prompt_is_shown()
        button = self.decision.locator(f'[data-option="{option.id}"][aria-pressed="false"]')
        piece = self.decision.locator(f'.actors [data-piece="{option.piece}"]')
        if not await button.or_(piece).count():
            await self.page.keyboard.press("Escape")
        for step in (piece, button):
            await expect(self.decision).to_have_attribute("aria-busy", "false")
            if await step.count():
                await self.click(step)
        await self.confirm()

    async def take_default(self):
        await self.prompt_is_shown()
        match self.view.prompt.questions:
            case [lone]:
                await self.take(next(each for each in lone.options if each.id == lone.default))
            case _:
                await self.confirm()

    async def move_by_typing(self, piece, place):
        """Sends a piece towards a place without the table, and leaves the move to be confirmed."""
        await self.prompt_is_shown()
        await self.decision.locator(f'.actors [data-piece="{piece.id}"]').press("Enter")
        await self.decision.get_by_text("Position in inches").press("Enter")
        for axis, was, wanted in zip(("Across", "Along"), piece.at, place, strict=False):
            if wanted != was:
                await self.decision.get_by_label(axis).fill(f"{wanted / INCH:.2f}")
                await expect(self.decision).to_have_attribute("aria-busy", "false")

    async def point_at(self, place):
        await self.page.mouse.move(*await self._pixel(place))

    async def click_table(self, place):
        self.clicks += 1
        await self.page.mouse.click(*await self._pixel(place))

    async def tap_table(self, place):
        await self.page.touchscreen.tap(*await self._pixel(place))

    async def drag(self, start, end):
        await self.point_at(start)
        await self.page.mouse.down()
        await self.page.mouse.move(*await self._pixel(end), steps=3)
        await self.page.mouse.up()

    async def drag_by_finger(self, start, end):
        device = await self.page.context.new_cdp_session(self.page)
        ends = [await self._pixel(place) for place in (start, end)]
        first, *others = ([{"x": x, "y": y}] for x, y in np.linspace(*ends, 4))
        strokes = ("touchStart", first), *(("touchMove", at) for at in others), ("touchEnd", [])
        for kind, touches in strokes:
            await device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    @asynccontextmanager
    async def slow_line(self):
        """What the page sends meanwhile reaches the server only afterwards."""
        release = await self.page.evaluate_handle(_HOLD_MESSAGES)
        yield
        await release.evaluate("(release) => release()")

    async def _answering(self, action):
        await self.until(lambda: self.view.prompt)
        prompt = self.view.prompt.id
        await action
        await self.until(lambda: not self.view.prompt or self.view.prompt.id != prompt)

    async def _pixel(self, place):
        """Where a place on the ground is drawn: the four corners' labels fix the perspective."""
        await self.table_is_drawn()
        await self.is_painted()
        corners = await self.page.evaluate(_CORNERS)
        rows = [
            row
            for x, y, u, v in corners
            for row in ([x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y])
        ]
        lens = np.linalg.solve(rows, [each for corner in corners for each in corner[2:]])
        u, v, w = np.append(lens, 1).reshape(3, 3) @ (place[0], place[1], 1)
        return u / w, v / w

    def _overhear(self, socket):
        self.requested.append(socket.url)
        socket.on("framesent", lambda data: self._note_hello(socket.url, unpack(data)))
        socket.on("framereceived", self._take_in)

    def _note_hello(self, url, message):
        if message["type"] == "hello":
            server, _, rest = url.partition("/api/matches/")
            node = f"http://127.0.0.1:{urlsplit(server).port}"  # Whatever the page calls it.
            self._dialling = node, rest.removesuffix("/socket"), message["credential"]

    async def _unfold(self, n):
        """The page asks for a piece's options only once it is chosen; a test needs them sooner."""
        async with Connection(*self._dialling) as line:
            prompt = line.view.prompt and await line.next_prompt()
        if self.view.n == n:
            self.view.prompt = prompt

    def _take_in(self, data):
        self.received.append(inflate(data))
        before = self.view.prompt
        match message := decode_server_message(data):
            case Snapshot():
                self.view, self.story = View.of(message), list(message.events)
            case Frame() if message.n == self.view.n + 1:
                self.view.apply(message)
                self.story += message.events
        if self.view.prompt and any(each.folded for each in self.view.prompt.questions):
            self.view.prompt = before if before and before.id == self.view.prompt.id else None
            self._unfolding = asyncio.create_task(self._unfold(self.view.n))


_TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"

_HOLD_MESSAGES = """() => {
  const [send, held] = [WebSocket.prototype.send, []];
  WebSocket.prototype.send = function (data) { held.push([this, data]); };
  return () => {
    WebSocket.prototype.send = send;
    for (const [socket, data] of held) socket.send(data);
  };
}"""

_CORNERS = """() => {
  return [...document.querySelectorAll("[data-corner]")].map((tag) => {
    const { x, y, width, height } = tag.getBoundingClientRect();
    const [across, along] = tag.dataset.corner.split(",").map(Number);
    return [across, along, x + width / 2, y + height / 2];
  });
}"""


def spot(across, along):
    """A place on the ground, given in inches."""
    return round(across * INCH), round(along * INCH), 0


async def play_until(screens, condition):
    """Takes defaults, by clicks, until a screen has a prompt that meets the condition."""
    while True:
        await screens[0].until(lambda: any(screen.view.prompt for screen in screens))
        screen = next(screen for screen in screens if screen.view.prompt)
        await screen.prompt_is_shown()
        if condition(screen):
            return screen
        await screen.take_default()
