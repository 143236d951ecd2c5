"""Matches that bots play on today's rules, kept as rows and as commands to send."""

import gc
import os
import pickle
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from hashlib import sha256
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any

from enfilade.bots import find_bot
from enfilade.bots.bot import Counsel
from enfilade.engine.errors import Refusal
from enfilade.engine.game import Game
from enfilade.engine.referee import Referee
from enfilade.engine.state import Setup
from enfilade.games import find_game
from enfilade.rooms.places import digest
from enfilade.rooms.rows import Move
from enfilade.store.interface import Row
from enfilade_protocol.codec import encode
from enfilade_protocol.maps import TableMap
from enfilade_protocol.messages import Answer, AskOptions, AskPreview, AskRoute, Enquiry
from enfilade_protocol.prompts import Pick, Prompt, default_picks
from loadtests.bench import trivial
from loadtests.bench.machine import CORES
from loadtests.bench.tables import Command, Failure
from loadtests.progress import say
from tests.harness.services import ROOT

SHELF = ROOT / ".bench/recordings"


@dataclass(frozen=True)
class Kind:
    """A kind of match. Its recordings take the scenarios in turn, with forces drawn at random."""

    name: str
    game: str
    scenarios: tuple[str, ...]
    players: int
    map: TableMap | None = None


_300_POINTS = "standard", "annihilation", "armory", "supremacy", "nimbus-zone"
INFINITY = Kind("Infinity", "infinity-n3", _300_POINTS, 2)
STAR_BREACH = Kind("Star Breach", "star-breach", ("free-for-all", "teams-3v3", "teams-2v2v2"), 6)


@dataclass(frozen=True)
class Stretch:
    """A match that stands at `rows`, and what is to be played from there."""

    seed: str
    players: int
    rows: Sequence[Row]
    commands: Sequence[Command]


@dataclass(frozen=True)
class Recording:
    """The last rows are those that the commands wrote."""

    seed: str
    players: int
    rows: list[Row]
    commands: list[Command]

    def stretch(self, start: int, stop: int | None = None) -> Stretch:
        written = len(self.rows) - len(self.commands) + start
        return Stretch(self.seed, self.players, self.rows[:written], self.commands[start:stop])

    def cut(self, count: int) -> list[Stretch]:
        ends = [len(self.commands) * n // count for n in range(count + 1)]
        return [self.stretch(start, stop) for start, stop in pairwise(ends)]


@dataclass(frozen=True)
class Studio:
    """Makes `count` recordings of a kind, of at most `commands` each, and shelves them.

    Those on the shelf serve if the source is unchanged or, to `reuse` them, even if it is not.
    """

    count: int
    commands: int | None
    reuse: bool

    def recordings(self, kind: Kind) -> list[Recording]:
        SHELF.mkdir(parents=True, exist_ok=True)
        paths = [SHELF / f"{kind.name} {n} {self.commands or 'whole'}" for n in range(self.count)]
        if lacking := [path for path in paths if not self._serves(path)]:
            say(f"Recording matches of {kind.name}: {len(lacking)}.")
            with ProcessPoolExecutor(len(CORES), get_context("spawn"), _prepare, (CORES,)) as pool:
                each = pool.map if len(lacking) > 1 else map  # A worker takes seconds to start.
                made = each(partial(_record, kind, self.commands), map(paths.index, lacking))
                for path, recording in zip(lacking, made, strict=True):
                    path.write_bytes(_source_hash() + pickle.dumps(recording))
        return [pickle.loads(path.read_bytes()[len(_source_hash()) :]) for path in paths]

    def explain(self, failure: Failure) -> str:
        doubt = "\nIf the rules have changed since the recordings were made, leave out --reuse."
        return f"{failure}{doubt if self.reuse else ''}"

    def _serves(self, path: Path) -> bool:
        return path.exists() and (self.reuse or path.read_bytes().startswith(_source_hash()))


def credential(seat: int) -> str:
    return f"seat-{seat}"


def record_trivial(moves: int) -> Recording:
    recorder = _Recorder(trivial.TRIVIAL, trivial.SETUP, [trivial.FORCE] * 2, Random(0))
    for move in trivial.random_moves("recorded", moves):
        recorder.play(move.seat, move.answer())
    return recorder.recording


class _Recorder:
    def __init__(self, game: Game[Any], setup: Setup, forces: list[str], chance: Random) -> None:
        self.recording = Recording(chance.randbytes(32).hex(), setup.players, [], [])
        self.referee, opening = Referee.open(game, setup, self.recording.seed)
        self._keep(Move(opening))
        for seat, force in enumerate(forces):
            seated = self.referee.seat(seat, f"Player {seat + 1}", force)
            self._keep(Move(seated, seat, credential=digest(credential(seat))))

    def play(self, seat: int, answer: Answer, enquiries: Sequence[Enquiry] = ()) -> None:
        commit = self.referee.judge(seat, answer)
        assert commit is not None, "a fresh command id cannot be in the log"
        self._keep(Move(commit, seat, answer.id))
        told, asked = frozenset(commit.frames), tuple(map(encode, enquiries))
        self.recording.commands.append(Command(seat, encode(answer), told, asked))

    def _keep(self, move: Move) -> None:
        self.referee.confirm(move.commit)
        self.recording.rows.append(move.row())


def _prepare(cores: list[int]) -> None:
    """A worker starts on the driver's core alone."""
    os.sched_setaffinity(0, cores)
    gc.set_threshold(100_000)


def _record(kind: Kind, most: int | None, number: int) -> Recording:
    game, chance, bot = find_game(kind.game), Random(f"{kind.game}:{number}"), find_bot("tactician")
    scenario = kind.scenarios[number % len(kind.scenarios)]
    setup = Setup(kind.game, scenario, kind.players, chance.getrandbits(31), map=kind.map)
    forces = chance.choices(game.ready_forces(setup), k=kind.players)
    recorder = _Recorder(game, setup, forces, chance)

    def answer(prompt: Prompt, picks: tuple[Pick, ...]) -> None:
        command, nonce = chance.randbytes(8).hex(), chance.randbytes(8).hex()
        sent = Answer(id=command, prompt=prompt.id, picks=picks, nonce=nonce)
        recorder.play(prompt.seat, sent, list(_enquiries(recorder.referee, prompt, picks)))

    played = recorder.recording.commands
    while (record := recorder.referee.state.record).result is None and len(played) != most:
        prompt = next(chair.prompt for chair in record.chairs if chair.prompt)
        try:
            answer(prompt, bot(Counsel(recorder.referee, prompt), chance))
        except Refusal:
            answer(prompt, default_picks(prompt))
    return recorder.recording


def _enquiries(referee: Referee[Any], prompt: Prompt, picks: Sequence[Pick]) -> Iterator[Enquiry]:
    """What a browser asks on its way to an answer: folded options, routes, and then a preview."""
    for number, (question, pick) in enumerate(zip(prompt.questions, picks, strict=True)):
        about: dict[str, Any] = {"id": "enquiry", "prompt": prompt.id, "question": number}
        options = {option.id: option for option in question.options}
        if pick.option not in options:
            folded = referee.options(prompt.seat, prompt.id, number, None)
            options = {option.id: option for option in folded}
            yield AskOptions(**about, piece=options[pick.option].piece)
        option = options[pick.option]
        for parameter in option.parameters:
            path: Any = parameter.kind == "path" and pick.values.get(parameter.name)
            if path:
                yield AskRoute(
                    **about, option=option.id, parameter=parameter.name, waypoints=path[-1:]
                )
        if option.intent != "pass":
            yield AskPreview(**about, pick=pick)


@cache
def _source_hash() -> bytes:
    folders = ROOT / "server", ROOT / "protocol"
    files = [f for d in folders for f in sorted(d.rglob("*")) if f.suffix in (".py", ".toml")]
    files += sorted(Path(__file__).parent.glob("*.py"))
    return sha256(b"".join(file.read_bytes() for file in files)).digest()
