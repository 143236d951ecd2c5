"""The faults. Each does its harm, watches how the crowd fares, and mends what it broke."""

import asyncio
import signal
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from random import Random

from loadtests.storm.cluster import Cluster
from loadtests.storm.crowd import Client, Crowd

GIVE_UP_SECONDS = 120


class Storm:
    def __init__(self, cluster: Cluster, crowd: Crowd, chance: Random) -> None:
        self.faults: Counter[str] = Counter()
        self.resumptions: list[float] = []
        """From a node's death until a player who was on it has a fresh command accepted."""
        self.accepted_without_redis = 0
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
        url = self._chance.choice(players).line.url
        node = next(relay.node for relay in self._cluster.relays if relay.url == url)
        stranded = [player for player in players if player.line.url == url]
        died = time.monotonic()
        node.stop()

        async def resume(player: Client) -> None:
            if await player.probe():
                self.resumptions.append(time.monotonic() - died)

        await asyncio.gather(*map(resume, stranded))
        await asyncio.to_thread(node.start)

    async def freeze_node(self) -> None:
        """Sometimes for long enough that its clients and its leases go elsewhere."""
        process = self._chance.choice(self._cluster.relays).node.process
        probes = self._probe()
        await asyncio.sleep(self._chance.uniform(0, 0.05))
        process.send_signal(signal.SIGSTOP)
        try:
            await asyncio.sleep(self._chance.uniform(0.5, 6))
        finally:
            process.send_signal(signal.SIGCONT)
        await asyncio.gather(*probes)

    async def restart_redis(self) -> None:
        """Redis stays down until every player has had a command accepted."""
        self._cluster.redis.stop()
        before = self._acknowledged()
        await asyncio.gather(*self._probe(), asyncio.sleep(self._chance.uniform(1, 3)))
        self.accepted_without_redis += self._acknowledged() - before
        await asyncio.to_thread(self._cluster.redis.start)

    async def restart_postgres(self) -> None:
        """It stops abruptly among one half's commands, and the other half's come after."""
        players = self._crowd.players
        in_flight = self._probe(players[::2])
        await asyncio.to_thread(self._cluster.postgres.stop)
        doomed = self._probe(players[1::2])
        await asyncio.sleep(self._chance.uniform(0.5, 2))
        self.accepted_without_postgres += sum(each.done() and each.result() for each in doomed)
        await asyncio.to_thread(self._cluster.postgres.start)
        await asyncio.gather(*in_flight, *doomed)

    async def cut_traffic(self) -> None:
        relay = self._chance.choice(self._cluster.relays)
        await asyncio.gather(relay.cut(after=self._chance.uniform(0.1, 1)), *self._probe())

    async def duplicate_traffic(self) -> None:
        """Each command goes to two nodes at once, and then once more."""
        self._crowd.duplicating = True
        await asyncio.sleep(self._chance.uniform(0.5, 1.5))
        await self._chance.choice(self._crowd.players or self._crowd.clients).probe()
        self._crowd.duplicating = False

    def _probe(self, players: Iterable[Client] | None = None) -> list[asyncio.Task[bool]]:
        chosen = self._crowd.players if players is None else players
        return [asyncio.create_task(player.probe()) for player in chosen]

    def _acknowledged(self) -> int:
        return sum(len(client.acknowledged) for client in self._crowd.clients)
