"""The JSON bodies of the routes for a person's own things: account, webhook and shelf."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from enfilade_protocol.base import Document, Model, Name, Token, one_line

Title = Annotated[str, one_line(80)]
Password = Annotated[str, Field(min_length=8, max_length=256, repr=False)]


class Login(Model):
    """`POST /api/accounts` and `POST /api/session`. Letter case in the name does not matter."""

    name: Name
    password: Password


class NewPassword(Model):
    """`PUT /api/me/password`, which signs every other device out."""

    old: Password
    new: Password


class Me(Model):
    """`GET /api/me`. A guest has no `account`. With no `webhook_hosts`, webhooks are off."""

    account: str | None
    webhook: bool
    webhook_hosts: tuple[str, ...]


class Webhook(Model):
    """`PUT /api/me/webhook`: where to say "your move" or, with no `url`, nowhere."""

    url: Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)] | None


ShelfKind = Literal["roster", "map"]


class Keepsake(Model):
    """A saved roster or map. The server does not read `content`, whose format has a `version`."""

    kind: ShelfKind
    game: Token
    name: Title
    version: Annotated[int, Field(ge=1, lt=2**31)]
    content: Document


class ShelfEntry(Model):
    """Whoever knows the `id` may read the item. `saved` is a Unix time in milliseconds."""

    id: str
    kind: ShelfKind
    game: str
    name: str
    saved: int


class Shelf(Model):
    """`GET /api/shelf`, latest first."""

    entries: tuple[ShelfEntry, ...]
