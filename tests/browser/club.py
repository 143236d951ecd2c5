"""A real server, a real Chromium, and the people who meet there."""

import asyncio
import json
from urllib.parse import urlsplit

from enfilade_protocol.client import Connection, Lobby
from enfilade_protocol.lobby import BotSeat, Guest, NewMatch
from enfilade_protocol.prompts import default_picks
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
BRISK = {"bot_pause": 0, "bot_processes": 0, "commentary_delay": 1}
"""A server's settings under which no test waits for it."""

LAPTOP, TABLET, PHONE = (1200, 700), (800, 600), (390, 844)
NAMES = ("Ada", "Bo", "Cy")


class Club:
    def __init__(self, url, browser):
        self.url, self.browser = url, browser
        self.screens, self.chores = [], []

    async def visit(
        self, address="/", *, ticket=None, size=LAPTOP, plain=True, table=True, **device
    ):
        """A new person opens a page. Graphics are plain, since they are drawn in software."""
        stored = {"plain-graphics": plain, "sound": not plain, "table": table}
        if ticket:
            stored["tickets"] = [ticket.model_dump()]
        items = [{"name": f"enfilade.1.{k}", "value": json.dumps(v)} for k, v in stored.items()]
        address = self.url + address if address.startswith("/") else address
        origin = "{0.scheme}://{0.netloc}".format(urlsplit(address))
        context = await self.browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            storage_state={"origins": [{"origin": origin, "localStorage": items}]},
            **{"reduced_motion": "reduce", **device},
        )
        await context.add_init_script(COUNT_DRAWS)
        screen = Screen(await context.new_page())
        self.screens.append(screen)
        await screen.page.goto(address)
        return screen

    async def sit(self, ticket, **device):
        screen = await self.visit(f"/m/{ticket.match}", ticket=ticket, **device)
        await screen.table_is_drawn()
        return screen

    async def browse(self, address="/", **device):
        """A visit with the 3D table switched off, which costs a fraction of the time."""
        return await self.visit(address, table=False, **device)

    async def attend(self, ticket, url="", **device):
        """Takes a place in the panels alone, perhaps at another node's `url`."""
        screen = await self.browse(f"{url}/m/{ticket.match}", ticket=ticket, **device)
        await screen.region("Log").wait_for()
        return screen

    async def arrange(self, game, scenario, *forces, bots=0, clock=None, **settings):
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
        )
        async with Lobby(self.url) as lobby:
            host = await lobby.create(wanted)
            return [host] + [await lobby.join(host.match, host.invite, each) for each in guests[1:]]

    def leave_to_defaults(self, ticket):
        self.chores.append(asyncio.create_task(self.skip(ticket)))

    async def skip(self, ticket, until=lambda view: False):
        """Takes a seat's defaults behind the scenes, until a prompt meets the condition."""
        async with Connection(self.url, ticket.match, ticket.credential) as seat:
            while True:
                await seat.until(lambda view: view.prompt or view.match.result)
                if seat.view.match.result or until(seat.view):
                    return seat.view
                await seat.answer(default_picks(seat.view.prompt))
