"""The routes for orchestrators and monitors."""

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from enfilade.api.site import ThisSite
from enfilade.rooms import metrics

router = APIRouter()


@router.get("/healthz")
async def alive() -> dict[str, str]:
    """Restarting a node would not mend its database, so this asks nothing of it."""
    return {"status": "alive"}


@router.get("/readyz")
async def ready(site: ThisSite) -> dict[str, str]:
    """Play goes on without Redis, so only the store counts."""
    await site.node.store.ping()
    return {"status": "ready"}


@router.get("/metrics")
async def report_metrics(site: ThisSite) -> Response:
    metrics.ROOMS.set(len(site.node.rooms))
    metrics.SOCKETS.set(site.limits.open_sockets)
    metrics.BUS_CONNECTED.set(site.node.bus.connected)
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
