"""A real server, a real Chromium, and the people who meet there."""

import asyncio
import json
import shutil
from urllib.parse import urlsplit

import pytest

from enfilade_protocol.client import Connection, Declined, Lobby
from enfilade_protocol.conduct import MotionView
from enfilade_protocol.lobby import BotSeat, Guest, NewMatch, Terms
from enfilade_protocol.prompts import Pick, default_picks
from tests.browser.gauges import COUNT_DRAWS
from tests.browser.screen import Screen

INSECURE_HOST = "club.test"
"""A name that the browser resolves to loopback, and yet does not trust as it does loopback."""

FLAGS = (
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
    "--no-proxy-server",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
BRISK = {"bot_pause": 0, "bot_processes": 0, "commentary_delay": 1, "webhook_wait": 0}
"""A server's settings under which no test waits for it."""

LAPTOP, TABLET, PHONE = (1200, 700), (800, 600), (390, 844)
NAMES = ("Ada", "Bo", "Cy", "Dee", "Eve", "Flo")

ON_ONE_NODE_AND_TWO = pytest.mark.parametrize("nodes", ["one node", "two nodes"], indirect=True)


def find_chromium():
    """The headless shell if there is one: it opens a tab in a third of the time."""
    names = "chromium-headless-shell", "chromium", "chromium-browser", "chrome"
    return next(filter(None, map(shutil.which, names)), None)


class Club:
    """With several nodes, seats are dealt round them, and a person who has no ticket comes in by
    another node than the last one did."""

    def __init__(self, browser, *urls):
        self.browser, self.urls, self.url = browser, urls, urls[0]
        self.screens, self.chores = [], []
        self._door = -1

    def node_of(self, ticket):
        return self.urls[(ticket.seat or 0) % len(self.urls)]

    async def visit(
        self,
        address="/",
        *,
        ticket=None,
        node=None,
        host=None,
        size=LAPTOP,
        plain=True,
        table=True,
        **device,
    ):
        """A new person opens a path or a link. Graphics are plain, being drawn in software."""
        self._door = node or ((ticket.seat or 0) if ticket else self._door + 1)
        origin = self.urls[self._door % len(self.urls)].replace("127.0.0.1", host or "127.0.0.1")
        stored = {"plain-graphics": plain, "sound": not plain, "table": table}
        if ticket:
            stored["tickets"] = [ticket.model_dump()]
        items = [{"name": f"enfilade.1.{k}", "value": json.dumps(v)} for k, v in stored.items()]
        context = await self.browser.new_context(
            base_url=origin,
            viewport={"width": size[0], "height": size[1]},
            storage_state={"origins": [{"origin": origin, "localStorage": items}]},
            **{"reduced_motion": "reduce", **device},
        )
        await context.add_init_script(COUNT_DRAWS)
        screen = Screen(await context.new_page())
        self.screens.append(screen)
        await screen.page.goto(urlsplit(address)._replace(scheme="", netloc="").geturl())
        return screen

    async def sit(self, ticket, **device):
        screen = await self.visit(f"/m/{ticket.match}", ticket=ticket, **device)
        await screen.table_is_drawn()
        return screen

    async def browse(self, address="/", **device):
        """A visit with the 3D table switched off, which costs a fraction of the time."""
        return await self.visit(address, table=False, **device)

    async def attend(self, ticket, **device):
        """Takes a place in the panels alone."""
        screen = await self.browse(f"/m/{ticket.match}", ticket=ticket, **device)
        await screen.region("Log").wait_for()
        return screen

    async def arrange(self, game, scenario, *forces, bots=0, clock=None, delay=0, **settings):
        """A match with a person for each force, and then bots. Gives the people's tickets."""
        guests = [Guest(name=name, force=force) for name, force in zip(NAMES, forces, strict=False)]
        wanted = NewMatch(
            game=game,
            scenario=scenario,
            players=len(forces) + bots,
            host=guests[0] if guests else None,
            bots=[BotSeat(seat=len(forces) + bot, bot="random") for bot in range(bots)],
            settings=settings,
            table_seed=3,
            clock=clock,
            terms=Terms(delay=delay),
        )
        async with Lobby(self.url) as lobby:
            host = await lobby.create(wanted)
            return [host] + [await lobby.join(host.match, host.invite, each) for each in guests[1:]]

    def backstage(self, ticket):
        """A line to a seat that goes through no browser. Use it with `async with`."""
        return Connection(self.node_of(ticket), ticket.match, ticket.credential)

    async def stop_the_clocks(self, tickets):
        async with self.backstage(tickets[0]) as proposer:
            await proposer.propose("pause")
        for ticket in tickets[1:]:
            async with self.backstage(ticket) as voter:
                await voter.until(lambda view: view.every(MotionView))
                await voter.vote(voter.view.every(MotionView)[0].number, agree=True)

    def leave_to_defaults(self, ticket):
        self.chores.append(asyncio.create_task(self.skip(ticket)))

    async def skip(self, ticket, until=lambda view: False, picks=default_picks):
        """Plays a seat backstage until a prompt meets the condition, or the match is over."""
        async with self.backstage(ticket) as seat:
            while (prompt := await seat.next_prompt()) and not until(seat.view):
                asked = seat.view.prompt
                try:
                    await seat.answer(picks(prompt))
                except Declined:
                    if seat.view.prompt == asked:  # Or else a clock has answered first.
                        raise
            return seat.view

    async def skip_all(self, tickets, until=lambda view: False, picks=default_picks):
        """Skips for several seats, and gives the ticket of the first that stops."""
        seats = {asyncio.create_task(self.skip(each, until, picks)): each for each in tickets}
        (first, *_), rest = await asyncio.wait(seats, return_when=asyncio.FIRST_COMPLETED)
        for task in rest:
            task.cancel()
        await asyncio.gather(*rest, return_exceptions=True)
        first.result()
        return seats[first]


def favouring(intent):
    """Picks for `skip`: for each question its first option of that intent, or else its default."""

    def pick(question):
        wanted = (each.id for each in question.options if each.intent == intent and not each.barred)
        return Pick(option=next(wanted, question.default))

    return lambda prompt: [pick(question) for question in prompt.questions]


def asked(view):
    return view.prompt is not None


def reacting(view):
    return view.prompt.reaction
