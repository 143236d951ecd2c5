"""Who may do what in a match. A place belongs to whoever holds a secret that leads to it."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal

from enfilade.engine.state import Force
from enfilade.store import lobby
from enfilade.store.interface import Store
from enfilade_protocol.base import Model, Role
from enfilade_protocol.lobby import Terms

REPLACED = "A substitute has taken over that seat."


def fresh_secret() -> str:
    return secrets.token_hex(16)


def digest(secret: str) -> bytes:
    """A secret is 128 random bits, so a slow hash would add nothing."""
    return sha256(secret.encode()).digest()


def fingerprint(secret: str) -> str:
    return digest(secret).hex()


class Charter(Model):
    """What a match's maker settled that is no business of the rules, and so is not in the log."""

    version: Literal[1] = 1
    terms: Terms = Terms()
    reserved: bool = False
    """Whether a seat needs an invite even in the lobby, as in an organised match or a rematch."""
    forces: tuple[Force, ...] = ()
    """A fork's forces, by seat."""
    uploaded: bool = False
    """Whether the log is a stranger's file, whose tables are not to be trusted."""


@dataclass(frozen=True, slots=True)
class Place:
    """A player's `holder` is the fingerprint of the credential with which the seat was taken."""

    role: Role = "spectator"
    seat: int | None = None
    holder: str | None = None
    name: str | None = None

    @property
    def officiates(self) -> bool:
        return self.role in ("referee", "organiser")


class Pass(Model):
    """What a secret is good for: to enter as a `role` or, if it is an `invite`, to take it up.

    A player's pass counts only while its `holder` has a seat. So does an invite to `substitute`.
    """

    version: Literal[1] = 1
    invite: bool = False
    role: Role = "player"
    holder: str | None = None
    seat: int | None = None
    substitute: bool = False
    name: str | None = None
    force: Force | None = None
    previous: str | None = None
    """In a rematch, the holder of the same seat in the match before."""

    def place(self, holders: Mapping[int, str]) -> Place | None:
        if self.invite:
            return None
        if self.role != "player":
            return Place(self.role, name=self.name)
        seats = [seat for seat, holder in holders.items() if holder == self.holder]
        return Place("player", seats[0], self.holder) if seats else None

    async def keep(self, store: Store, match: str, secret: str, person: str | None = None) -> str:
        """A pass that is kept for a `person` puts the match among theirs. Gives the secret."""
        await lobby.add_pass(store, match, fingerprint(secret), person, self.model_dump_json())
        return secret


async def find_pass(store: Store, match: str, secret_fingerprint: str) -> Pass | None:
    body = await lobby.find_pass(store, match, secret_fingerprint)
    return Pass.model_validate_json(body) if body else None
