"""What is kept for a person: an account, its sessions, a webhook and a shelf."""

from dataclasses import astuple, dataclass, field
from typing import NamedTuple

from enfilade.store.interface import Store


@dataclass(frozen=True, slots=True)
class Account:
    """`handle` is the name as it is compared, and `password` is a hash."""

    person: str
    handle: str
    name: str
    password: str = field(repr=False)


class Label(NamedTuple):
    """A shelf's item without its content."""

    id: str
    kind: str
    game: str
    name: str
    saved: int


async def add_account(store: Store, account: Account) -> bool:
    """Says no if the handle is taken."""
    query = "INSERT INTO accounts VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING RETURNING person"
    return bool(await store.query(query, *astuple(account)))


async def find_account(store: Store, handle: str) -> Account | None:
    found = await store.query("SELECT * FROM accounts WHERE handle = $1", handle)
    return Account(*found[0]) if found else None


async def set_password(store: Store, person: str, password: str) -> None:
    """Ends all the person's sessions."""
    await store.query("UPDATE accounts SET password = $2 WHERE person = $1", person, password)
    await end_sessions(store, person)


async def signed_in(store: Store, secret: str) -> Account | None:
    query = "SELECT accounts.* FROM sessions JOIN accounts USING (person) WHERE secret = $1"
    found = await store.query(query, secret)
    return Account(*found[0]) if found else None


async def add_session(store: Store, secret: str, person: str) -> None:
    await store.query("INSERT INTO sessions VALUES ($1, $2)", secret, person)


async def end_session(store: Store, secret: str) -> None:
    await store.query("DELETE FROM sessions WHERE secret = $1", secret)


async def end_sessions(store: Store, person: str) -> None:
    await store.query("DELETE FROM sessions WHERE person = $1", person)


async def hand_over(store: Store, guest: str, heir: str) -> None:
    """If this is cut short, doing it again finishes it. The heir's own webhook stays."""
    for table in "passes", "shelf":
        await store.query(f"UPDATE {table} SET person = $2 WHERE person = $1", guest, heir)
    query = "INSERT INTO webhooks SELECT $2, url FROM webhooks WHERE person = $1"
    await store.query(f"{query} ON CONFLICT DO NOTHING", guest, heir)
    await set_webhook(store, guest, None)


async def set_webhook(store: Store, person: str, url: str | None) -> None:
    if url is None:
        await store.query("DELETE FROM webhooks WHERE person = $1", person)
    else:
        query = "INSERT INTO webhooks VALUES ($1, $2) ON CONFLICT (person) DO UPDATE SET url = $2"
        await store.query(query, person, url)


async def has_webhook(store: Store, person: str) -> bool:
    return bool(await store.query("SELECT 1 FROM webhooks WHERE person = $1", person))


async def webhook_for_pass(store: Store, secret: str) -> str | None:
    query = "SELECT url FROM passes JOIN webhooks USING (person) WHERE secret = $1"
    return next((url for (url,) in await store.query(query, secret)), None)


async def shelve(store: Store, person: str, label: Label, content: str, most: int) -> bool:
    """Says no if the person has `most` items already."""
    query = """INSERT INTO shelf SELECT $1, $2, $3, $4, $5, $6, $7
               WHERE (SELECT count(*) FROM shelf WHERE person = $6) < $8 RETURNING id"""
    return bool(await store.query(query, *label, person, content, most))


async def reshelve(store: Store, person: str, label: Label, content: str) -> bool:
    """Says no unless the person has an item with the label's id."""
    query = """UPDATE shelf SET kind = $2, game = $3, name = $4, saved = $5, content = $7
               WHERE id = $1 AND person = $6 RETURNING id"""
    return bool(await store.query(query, *label, person, content))


async def unshelve(store: Store, person: str, item: str) -> bool:
    query = "DELETE FROM shelf WHERE id = $1 AND person = $2 RETURNING id"
    return bool(await store.query(query, item, person))


async def shelved(store: Store, item: str) -> str | None:
    found = await store.query("SELECT content FROM shelf WHERE id = $1", item)
    return next((content for (content,) in found), None)


async def shelf_of(store: Store, person: str) -> list[Label]:
    query = "SELECT id, kind, game, name, saved FROM shelf WHERE person = $1 ORDER BY saved DESC"
    return [Label(*found) for found in await store.query(query, person)]
