"""Who is calling. A device holds one secret: a session of an account or, failing that, a guest."""

import asyncio
import secrets
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from enfilade.engine.errors import Refusal
from enfilade.rooms.places import fingerprint, fresh_secret
from enfilade.store import people
from enfilade.store.interface import Store
from enfilade_protocol.people import Login, NewPassword

HASHER = PasswordHasher()

_HASHING = ThreadPoolExecutor(1, "argon2")
"""A hash takes 64 MiB, so they take turns."""


@dataclass(frozen=True, slots=True)
class Person:
    """A guest's `id` is the fingerprint of their secret, so a guest costs no row."""

    id: str
    account: str | None = None


def handle_of(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


async def identify(store: Store, secret: str) -> Person:
    account = await people.signed_in(store, fingerprint(secret))
    return Person(account.person, account.name) if account else Person(fingerprint(secret))


async def sign_up(store: Store, login: Login, device: str | None) -> str:
    """Gives the device's new secret."""
    hashed = await _hash(login.password)
    account = people.Account(fresh_secret(), handle_of(login.name), login.name, hashed)
    if not await people.add_account(store, account):
        raise Refusal("That name is taken.")
    return await _open_session(store, account, device)


async def sign_in(store: Store, login: Login, device: str | None) -> str:
    """Gives the device's new secret."""
    account = await _authenticate(store, login.name, login.password)
    if account is None:
        raise Refusal("The name or the password is wrong.", "forbidden")
    return await _open_session(store, account, device)


async def sign_out(store: Store, device: str) -> None:
    await people.end_session(store, fingerprint(device))


async def change_password(store: Store, name: str, change: NewPassword) -> str:
    """Signs every device out, and gives a new secret for the one that asks."""
    account = await _authenticate(store, name, change.old)
    if account is None:
        raise Refusal("The old password is wrong.", "forbidden")
    await people.set_password(store, account.person, await _hash(change.new))
    return await _open_session(store, account, None)


async def reset_password(store: Store, name: str) -> str:
    """Signs every device out, and gives a random password."""
    account = await people.find_account(store, handle_of(name))
    if account is None:
        raise Refusal(f"There is no account called {name!r}.", "not_found")
    password = secrets.token_hex(8)
    await people.set_password(store, account.person, await _hash(password))
    return password


async def _authenticate(store: Store, name: str, password: str) -> people.Account | None:
    account = await people.find_account(store, handle_of(name))
    stored, typed = account.password if account else None, _as_typed_anywhere(password)
    right = await asyncio.get_running_loop().run_in_executor(_HASHING, _matches, stored, typed)
    return account if right else None


async def _hash(password: str) -> str:
    typed = _as_typed_anywhere(password)
    return await asyncio.get_running_loop().run_in_executor(_HASHING, HASHER.hash, typed)


async def _open_session(store: Store, account: people.Account, device: str | None) -> str:
    """Whoever knew the device's old secret gains nothing by it."""
    if device:
        await people.hand_over(store, fingerprint(device), account.person)
        await sign_out(store, device)
    secret = fresh_secret()
    await people.add_session(store, fingerprint(secret), account.person)
    return secret


def _as_typed_anywhere(password: str) -> str:
    """Keyboards differ in how they write an accent."""
    return unicodedata.normalize("NFKC", password)


def _matches(stored: str | None, password: str) -> bool:
    if stored is None:
        HASHER.hash(password)  # An unknown name takes as long as a known one.
        return False
    try:
        return HASHER.verify(stored, password)
    except VerifyMismatchError:
        return False
