"""Dice that nobody can foresee, and that anybody can check once the seed is out."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256

from enfilade.engine.state import Record, Stream

_WORD = 2**32


@dataclass(frozen=True, slots=True)
class Dice:
    """Dice thrown together. `index` is the place of the first of them in its stream."""

    stream: Stream
    index: int
    sides: int
    faces: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.faces)


DiceSource = Callable[[Record, Stream, int, int], int]
"""Gives the face of the die at an index of a stream, with so many sides."""


def hash_seed(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


def seeded_dice(seed: str) -> DiceSource:
    """HMAC-SHA256 of the die's place and each seat's latest nonce, keyed by the seed."""
    keyed = hmac.new(seed.encode(), digestmod=sha256)

    def face(record: Record, stream: Stream, index: int, sides: int) -> int:
        nonces, unbiased = ",".join([chair.nonce for chair in record.chairs]), _WORD - _WORD % sides
        attempt, word = 0, unbiased
        while word >= unbiased:
            mac = keyed.copy()
            mac.update(f"{stream}|{index}|{nonces}|{attempt}".encode())
            attempt, word = attempt + 1, int.from_bytes(mac.digest()[:4])
        return word % sides + 1

    return face
