import asyncio

from enfilade.store.group_commit import GroupCommit
from enfilade.store.interface import Append, Row, Unavailable


async def test_waiting_appends_share_a_write_sorted_and_one_to_a_match():
    batches = []

    async def write(batch):
        batches.append([append.match for append in batch])
        return {"a", "c"}

    group = GroupCommit(write)
    outcomes = await asyncio.gather(*(group.append(Append(m, Row(1, b""))) for m in "cbac"))

    assert batches == [["a", "b", "c"], ["c"]]
    assert outcomes == [True, False, True, True]


async def test_a_failed_write_fails_its_whole_batch_and_not_the_next():
    failures = [Unavailable("The disk is full.")]

    async def write(batch):
        if failures:
            raise failures.pop()
        return {"a"}

    group = GroupCommit(write)
    appends = (group.append(Append(match, Row(1, b""))) for match in "aba")
    first, second, third = await asyncio.gather(*appends, return_exceptions=True)

    assert (type(first), type(second), third) == (Unavailable, Unavailable, True)
