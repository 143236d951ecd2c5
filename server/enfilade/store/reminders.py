"""The turns whose players are to be reminded, each at a Unix time in milliseconds."""

from enfilade.store.interface import Store, Turn


async def add(store: Store, turn: Turn, at: int) -> None:
    query = "INSERT INTO reminders VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING"
    await store.query(query, *turn, at)


async def due(store: Store, now: int) -> list[tuple[Turn, int]]:
    query = "SELECT match_id, seat, prompt, due FROM reminders WHERE due <= $1"
    return [(Turn(*turn), at) for *turn, at in await store.query(query, now)]


async def take(store: Store, turn: Turn) -> bool:
    """Says no if another caller was first."""
    query = "DELETE FROM reminders WHERE match_id = $1 AND seat = $2 AND prompt = $3 RETURNING due"
    return bool(await store.query(query, *turn))
