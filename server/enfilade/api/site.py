"""What every route of one server shares."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from enfilade.api.limits import Limits
from enfilade.api.settings import Settings
from enfilade.rooms.node import Node
from enfilade_protocol.lobby import Offering


@dataclass(frozen=True, slots=True)
class Site:
    node: Node
    offering: Offering
    settings: Settings
    limits: Limits


async def _site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


ThisSite = Annotated[Site, Depends(_site_of)]
