"""When a node frees cycles, with Python's own collector switched off."""

import gc
import weakref

import pytest

from enfilade.rooms import memory
from enfilade.rooms.memory import FEW_MATCHES, Collector
from tests.harness.served import eventually, serving


@pytest.fixture(autouse=True)
def no_collections():
    gc.disable()
    yield
    gc.enable()


class Knot:
    def __init__(self):
        self.itself = self


def old_garbage():
    knot = Knot()
    gc.collect(1)
    return weakref.ref(knot)


async def test_a_node_collects_young_garbage_once_it_holds_many_matches(tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "FEW_MATCHES", 0)
    async with serving(tmp_path) as server:
        await server.seated()
        knot = weakref.ref(Knot())

        await eventually(lambda: knot() is None)


async def test_few_matches_are_left_to_python():
    knot = weakref.ref(Knot())

    await Collector(range(FEW_MATCHES)).collect_young()

    assert knot()


async def test_old_garbage_waits_until_the_heap_has_grown(monkeypatch):
    monkeypatch.setattr(memory, "MOST_GROWTH", 10_000)
    collector, knot = Collector(range(FEW_MATCHES + 1)), old_garbage()
    await collector.collect_young()
    assert knot()

    _kept = [[] for _ in range(20_000)]
    await collector.collect_young()

    assert knot() is None


def test_old_garbage_goes_once_more_matches_have_unloaded_than_stay():
    collector, knot = Collector(range(3)), old_garbage()
    collector.note_unloaded(3)
    assert knot()

    collector.note_unloaded(1)

    assert knot() is None
