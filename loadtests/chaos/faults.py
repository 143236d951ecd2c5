"""The faults. Each does its harm, watches how the crowd fares, and mends what it broke."""

import asyncio
import signal
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from random import Random

from loadtests.chaos.cluster import Cluster
from loadtests.chaos.crowd import Client, Crowd

GIVE_UP_SECONDS = 180
PROBES = 10


class Storm:
    def __init__(self, cluster: Cluster, crowd: Crowd, chance: Random) -> None:
        self.faults: Counter[str] = Counter()
        self.resumptions: list[float] = []
        """From a node's death until a player who was on it is heard across the table."""
        self.heard_without_redis = 0
        self.accepted_without_postgres = 0
        self._cluster, self._crowd, self._chance = cluster, crowd, chance

    @property
    def kinds(self) -> list[Callable[[], Awaitable[None]]]:
        return [
            self.kill_node,
            self.cut_traffic,
            self.restart_redis,
            self.duplicate_traffic,
            self.freeze_node,
            self.restart_postgres,
        ]

    async def strike(self) -> str:
        """Each kind once, and from then on at random."""
        struck, kinds = self.faults.total(), self.kinds
        fault = kinds[struck] if struck < len(kinds) else self._chance.choice(kinds)
        async with asyncio.timeout(GIVE_UP_SECONDS):
            await fault()
        self.faults[fault.__name__] += 1
        return fault.__name__

    async def kill_node(self) -> None:
        players = self._crowd.players
        in_use = {player.line.url for player in players}
        relay = self._chance.choice([each for each in self._cluster.relays if each.url in in_use])
        node, stranded = relay.node, [each for each in players if each.line.url == relay.url]
        died = time.monotonic()
        node.stop()

        async def resume(player: Client) -> None:
            if await player.be_heard():
                self.resumptions.append(time.monotonic() - died)

        await asyncio.gather(*map(resume, stranded))
        await asyncio.to_thread(node.start)

    async def freeze_node(self) -> None:
        """Sometimes for long enough that its clients and its leases go elsewhere."""
        relay = self._chance.choice(self._cluster.relays)
        process, probes = relay.node.process, self._probe(self._some_players(relay.url))
        await asyncio.sleep(self._chance.uniform(0, 0.05))
        process.send_signal(signal.SIGSTOP)
        try:
            await asyncio.sleep(self._chance.uniform(0.5, 6))
        finally:
            process.send_signal(signal.SIGCONT)
        await asyncio.gather(*probes)

    async def restart_redis(self) -> None:
        """Redis stays down until players have been heard across their tables without it."""
        self._cluster.redis.stop()
        await asyncio.sleep(self._chance.uniform(0, 1))
        heard = await asyncio.gather(*(player.be_heard() for player in self._some_players()))
        self.heard_without_redis += sum(heard)
        await asyncio.to_thread(self._cluster.redis.start)

    async def restart_postgres(self) -> None:
        """It stops abruptly among some players' commands, and others' come after."""
        players = self._some_players()
        in_flight = self._probe(players[::2])
        await asyncio.to_thread(self._cluster.postgres.stop)
        doomed = self._probe(players[1::2])
        await asyncio.sleep(self._chance.uniform(0.5, 2))
        self.accepted_without_postgres += sum(each.done() and each.result() for each in doomed)
        await asyncio.to_thread(self._cluster.postgres.start)
        await asyncio.gather(*in_flight, *doomed)

    async def cut_traffic(self) -> None:
        relay = self._chance.choice(self._cluster.relays)
        cut = asyncio.create_task(relay.cut(after=self._chance.uniform(0.1, 1)))
        await asyncio.gather(cut, *self._probe(self._some_players(relay.url)))

    async def duplicate_traffic(self) -> None:
        """Each command goes to two nodes at once, and then once more."""
        self._crowd.duplicating = True
        probes = self._probe(self._some_players())
        await asyncio.gather(*probes, asyncio.sleep(self._chance.uniform(0.5, 1.5)))
        self._crowd.duplicating = False

    def _some_players(self, url: str | None = None) -> list[Client]:
        players = [each for each in self._crowd.players if url in (None, each.line.url)]
        return self._chance.sample(players, min(PROBES, len(players)))

    @staticmethod
    def _probe(players: Iterable[Client]) -> list[asyncio.Task[bool]]:
        """So that commands are under way when the fault comes, whoever's turn it is."""
        return [asyncio.create_task(player.probe()) for player in players]
