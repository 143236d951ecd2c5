"""The routes by which finished matches are read, and log files are brought in."""

from http import HTTPStatus
from io import BytesIO, TextIOWrapper
from typing import Annotated

from fastapi import Query, Request, Response

from enfilade.api.limits import client_of
from enfilade.api.matches import match_info
from enfilade.api.requests import api_router, current_room, places_of_caller, read_bytes
from enfilade.api.site import Site, ThisSite
from enfilade.engine.errors import Refusal
from enfilade.engine.history import parse_audience
from enfilade.rooms import access, archive
from enfilade_protocol.base import Audience
from enfilade_protocol.lobby import MatchInfo
from enfilade_protocol.logfile import LogError, read_log

MOST_UPLOAD_BYTES = 32 * 1024 * 1024

router = api_router()


@router.get("/matches/{match}/replay")
async def replay(
    site: ThisSite, request: Request, match: str, named: Annotated[str, Query(alias="as")] = "all"
) -> Response:
    audience = parse_audience(named)
    await _admit_reader(site, request, match, audience)
    frames = await archive.replay(site.node.store, site.node.find_game, match, audience)
    return Response(frames, media_type="application/vnd.msgpack")


@router.get("/matches/{match}/log")
async def download_log(site: ThisSite, request: Request, match: str) -> Response:
    await _admit_reader(site, request, match, "all")
    return Response(
        await archive.export_log(site.node.store, match),
        media_type="application/jsonl",
        headers={"Content-Disposition": f'attachment; filename="enfilade-{match}.jsonl"'},
    )


@router.post("/logs", status_code=HTTPStatus.CREATED)
async def upload_log(site: ThisSite, request: Request) -> MatchInfo:
    site.limits.uploads.spend(client_of(request))
    body = await read_bytes(request, "application/jsonl", MOST_UPLOAD_BYTES)
    node = site.node
    try:
        async with site.limits.one_upload:
            entries = read_log(TextIOWrapper(BytesIO(body), "utf-8-sig").read())
            match = await archive.import_log(node.store, node.find_game, entries, uploaded=True)
    except UnicodeDecodeError:
        raise Refusal("The file is not UTF-8 text: save it as UTF-8.", "malformed") from None
    except LogError as error:
        raise Refusal(str(error), "malformed") from None
    return await match_info(site, request, match)


async def _admit_reader(site: Site, request: Request, match: str, audience: Audience) -> None:
    """Reading a whole match costs far more than any other request."""
    site.limits.replays.spend(client_of(request))
    charter = await access.charter_of(site.node.store, match)
    if charter.terms.sealed:
        places = await places_of_caller(site, request, await current_room(site, match))
        access.require_unsealed(charter, places, audience)
