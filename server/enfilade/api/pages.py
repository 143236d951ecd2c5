"""The built web client, and the headers that keep a browser safe with it."""

from pathlib import Path

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse, PlainTextResponse
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

BUILT_CLIENT = Path(__file__).parents[1] / "web"

PAGES = "m", "account", "army", "table"

NOT_BUILT = "The web client is not built. Run `make setup` in the checkout, then reload this page."

GUARD_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def pages(client: Path) -> APIRouter:
    """The client routes its own pages, so all of them are its `index.html`."""
    router = APIRouter()

    def index() -> Response:
        if not (client / "index.html").is_file():
            return PlainTextResponse(NOT_BUILT, 503)
        return FileResponse(client / "index.html", headers={"Cache-Control": "no-cache"})

    for path in "/", *(f"/{page}{rest}" for page in PAGES for rest in ("", "/{_:path}")):
        router.add_api_route(path, index, methods=["GET", "HEAD"])
    return router


class Assets(StaticFiles):
    """Each file has a hash of its content in its name, and so never changes."""

    def __init__(self, client: Path) -> None:
        super().__init__(directory=client / "assets", check_dir=False)

    async def check_config(self) -> None:
        """A client that is not built has no assets, which is no fault of the server's."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        if "\0" in path:
            raise HTTPException(404)
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response


class GuardHeaders:
    """Gives every response those of `GUARD_HEADERS` that it does not set itself."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in GUARD_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await self._app(scope, receive, guarded if scope["type"] == "http" else send)
