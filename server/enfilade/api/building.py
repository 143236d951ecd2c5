"""The routes behind the army builder and the table editor. None of them stores anything."""

import asyncio
from typing import Any

from fastapi import Request

from enfilade.api.requests import api_router, read_body
from enfilade.api.site import ThisSite
from enfilade.engine.errors import Refusal
from enfilade.engine.game import Game
from enfilade.engine.rosters import MOST_ROSTER_BYTES, Doubt, read_any
from enfilade.tabletop.maps import read_map, review_map
from enfilade.tabletop.maps.ready import atlas
from enfilade.tabletop.maps.tracing import generated_map
from enfilade_protocol.maps import MOST_MAP_CHARACTERS, Atlas, MapFile, MapReview, MapWish, TableMap
from enfilade_protocol.worksheets import Enlistment, Misreading, RosterDraft, Worksheet

router = api_router()


@router.post("/games/{game}/worksheet")
async def fill_in_worksheet(site: ThisSite, request: Request, game: str) -> Worksheet:
    draft = await read_body(request, RosterDraft, 2 * MOST_ROSTER_BYTES)
    return await asyncio.to_thread(_worksheet, site.node.find_game(game), draft)


@router.get("/maps")
async def ready_maps() -> Atlas:
    return atlas()


@router.post("/maps/generate")
async def generate_map(request: Request) -> TableMap:
    wish = await read_body(request, MapWish)
    return await asyncio.to_thread(generated_map, wish.width, wish.depth, wish.seed)


@router.post("/maps/read")
async def read_map_file(request: Request) -> TableMap:
    return read_map((await read_body(request, MapFile, 2 * MOST_MAP_CHARACTERS)).text)


@router.post("/maps/review")
async def review(request: Request) -> MapReview:
    return await asyncio.to_thread(review_map, await read_body(request, TableMap))


def _worksheet(game: Game[Any], draft: RosterDraft) -> Worksheet:
    rules = game.rosters
    if not (rules and rules.worksheet):
        raise Refusal(f"{game.info.title} has no army builder.", "not_found")
    if draft.text is None:
        return rules.worksheet(draft.roster)
    reading = read_any(draft.text, rules.paste)
    misreadings = tuple(map(_misreading, reading.doubts))
    return rules.worksheet(reading.roster).model_copy(update={"misreadings": misreadings})


def _misreading(doubt: Doubt) -> Misreading:
    nearest = (
        Enlistment(label=", ".join(v for v in line.values() if isinstance(v, str)), line=line)
        for line in doubt.nearest
    )
    return Misreading(reason=str(doubt), nearest=tuple(nearest))
