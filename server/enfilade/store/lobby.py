"""What is kept beside a match's log: its listing, its passes and its notes."""

from typing import NamedTuple

from enfilade.store.interface import Store

_LISTED = "listings.match_id, charter, since, card"


class Found(NamedTuple):
    """A listed match and, for one person's own, their pass and the last row's `deciding`."""

    match: str
    charter: str
    since: int
    card: str
    held: str = ""
    deciding: int = 0


async def public_matches(store: Store, stage: str, before: int, most: int) -> list[Found]:
    query = f"""SELECT {_LISTED} FROM listings JOIN matches ON id = match_id
                WHERE public = 1 AND stage = $1 AND since < $2 ORDER BY since DESC LIMIT $3"""
    return [Found(*found) for found in await store.query(query, stage, before, most)]


async def matches_of(store: Store, person: str, most: int) -> list[Found]:
    """Unfinished matches first, and then the latest first."""
    query = f"""
        SELECT {_LISTED}, body,
            (SELECT deciding FROM commits WHERE commits.match_id = id ORDER BY seq DESC LIMIT 1)
        FROM passes JOIN listings USING (match_id) JOIN matches ON id = listings.match_id
        WHERE person = $1 ORDER BY stage = 'over', since DESC LIMIT $2"""
    return [Found(*found) for found in await store.query(query, person, most)]


async def played_since(store: Store, since: int, most: int) -> list[str]:
    """Matches in play whose last row is no older than that, the latest begun first."""
    query = """
        SELECT match_id FROM listings WHERE stage = 'playing' AND $1 <= (
            SELECT written FROM commits WHERE commits.match_id = listings.match_id
            ORDER BY seq DESC LIMIT 1)
        ORDER BY since DESC LIMIT $2"""
    return [match for (match,) in await store.query(query, since, most)]


async def set_charter(store: Store, match: str, charter: str) -> None:
    await store.query("UPDATE matches SET charter = $2 WHERE id = $1", match, charter)


async def add_pass(store: Store, match: str, secret: str, person: str | None, body: str) -> None:
    query = "INSERT INTO passes VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING"
    await store.query(query, secret, match, person, body)


async def find_pass(store: Store, match: str, secret: str) -> str | None:
    query = "SELECT body FROM passes WHERE secret = $1 AND match_id = $2"
    return next((body for (body,) in await store.query(query, secret, match)), None)


async def passes_of(store: Store, match: str, person: str) -> list[str]:
    query = "SELECT body FROM passes WHERE person = $1 AND match_id = $2"
    return [body for (body,) in await store.query(query, person, match)]


async def add_note(store: Store, match: str, seq: int, body: str) -> bool:
    """Says no if another note has that number."""
    query = "INSERT INTO notes VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING seq"
    return bool(await store.query(query, match, seq, body))


async def notes(store: Store, match: str, start: int) -> list[str]:
    query = "SELECT body FROM notes WHERE match_id = $1 AND seq >= $2 ORDER BY seq"
    return [body for (body,) in await store.query(query, match, start)]
