"""A match for a test, played through the same commands that a player sends."""

import re
from collections import defaultdict, deque
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random

from enfilade.bots.bot import play
from enfilade.bots.random_bot import play_at_random
from enfilade.engine.dice import seeded_dice
from enfilade.engine.history import History
from enfilade.engine.match_events import StepBegan
from enfilade.engine.parameters import slug
from enfilade.engine.referee import Referee
from enfilade.engine.state import Setup
from enfilade.engine.viewer import Viewer
from enfilade_protocol.codec import decode_server_message, encode
from enfilade_protocol.logfile import read_row, write_log
from enfilade_protocol.messages import Answer, Prefer, Previewed, SetWaiting
from enfilade_protocol.prompts import Pick, default_picks
from enfilade_protocol.view import View

NAMES = ("Red", "Blue", "Gold", "Green", "Violet", "White")
PRIVATE_ID = re.compile(r"s\d\.\d+")


@dataclass(frozen=True)
class Choose:
    """A pick in a test's terms: an option's id or label, and private piece ids throughout."""

    option: str
    piece: str | None = None
    values: dict = field(default_factory=dict)


def choose(option, piece=None, /, **values):
    return Choose(option, piece, values)


class Sitting:
    """With `arrange`, that step replaces the game's first, and `scripted` dice are the only ones.

    With `paranoid`, every command is followed by a restore from the stored bytes, which must give
    the same match, and by a check that each audience's patches add up to its fresh view.
    """

    def __init__(
        self,
        game,
        scenario=None,
        players=2,
        *,
        forces=None,
        settings=None,
        clock=None,
        seed="seed",
        table_seed=1,
        arrange=None,
        scripted=True,
        paranoid=True,
    ):
        self.game = _arranged(game, arrange) if arrange else game
        self.seed, self.paranoid = seed, paranoid
        self.only_scripted = scripted and arrange is not None
        self.rows, self.entries = [], []
        self.frames, self.views = defaultdict(list), defaultdict(View)
        self.dice = defaultdict(deque)
        self._ids = count()
        scenario = scenario or game.info.scenarios[0].id
        setup = Setup(game.info.id, scenario, players, table_seed, settings or {}, clock)
        self.referee, opening = Referee.open(self.game, setup, seed, self._face)
        self.now = 0
        self.referee.now = lambda: self.now
        self.keep(opening)
        ready = game.ready_forces(setup)
        for seat in range(players):
            force = forces[seat] if forces else ready[seat % len(ready)]
            self.keep(self.referee.seat(seat, NAMES[seat], force))

    @property
    def table(self):
        return self.referee.state.table

    @property
    def record(self):
        return self.referee.state.record

    @property
    def deciding(self):
        return [seat for seat, chair in enumerate(self.record.chairs) if chair.prompt]

    @property
    def log(self):
        return write_log(self.rows)

    def prompt(self, seat):
        """With nothing left folded."""
        prompt = self.record.chairs[seat].prompt
        return prompt and self.referee.whole(prompt)

    def history(self):
        return History(lambda _: self.game, self.entries)

    def events(self, kind):
        return [event for event, _ in self.history().moments if isinstance(event, kind)]

    def checkpoints(self):
        """The table as each step found it."""
        moments = self.history().moments
        return [state.table for event, state in moments if isinstance(event, StepBegan)]

    def heard(self, audience):
        return [event for frame in self.frames[audience] for event in frame.events]

    def script(self, *faces, secret_to="public"):
        """The next dice of a stream."""
        self.dice[secret_to].extend(faces)

    def handle(self, seat, value):
        """A value with its private piece ids as the seat knows them."""
        match value:
            case str() if PRIVATE_ID.fullmatch(value):
                return Viewer(self.record, seat).handle(value)
            case dict():
                return {self.handle(seat, k): self.handle(seat, v) for k, v in value.items()}
            case list() | tuple():
                return [self.handle(seat, each) for each in value]
        return value

    def pick(self, seat, choice):
        if isinstance(choice, Pick):
            return choice
        option = slug(choice.option)
        if choice.piece:
            option += f":{self.handle(seat, choice.piece)}"
        return Pick(option=option, values=self.handle(seat, choice.values))

    def command(self, seat, *choices):
        picks = tuple(self.pick(seat, choice) for choice in choices)
        prompt = self.record.chairs[seat].asked
        return Answer(
            id=f"c{next(self._ids)}", prompt=prompt, picks=picks, nonce=f"{seat}.{prompt}"
        )

    def answer(self, seat, *choices):
        """Answers the seat's prompt, a choice to a question."""
        self.keep(self.referee.judge(seat, self.command(seat, *choices)))

    def answer_for(self, seat, choices):
        """Answers the questions about the given pieces, and leaves the rest at their defaults."""
        by_handle = {self.handle(seat, piece): choice for piece, choice in choices.items()}
        questions = self.prompt(seat).questions
        picks = [by_handle.pop(each.piece, Pick(option=each.default)) for each in questions]
        assert not by_handle, f"{list(by_handle)} were not asked"
        self.answer(seat, *picks)

    def accept_default(self, seat):
        self.answer(seat, *default_picks(self.prompt(seat)))

    def preview(self, seat, choice, question=0):
        """As a client decodes it, since nothing has validated it before."""
        prompt, pick = self.record.chairs[seat].asked, self.pick(seat, choice)
        reply = Previewed(id="preview", preview=self.referee.preview(seat, prompt, question, pick))
        return decode_server_message(encode(reply)).preview

    def send(self, seat, kind, /, **fields):
        """Any other command, by its type."""
        self.keep(self.referee.judge(seat, kind(id=f"c{next(self._ids)}", **fields)))

    def prefer(self, seat, key, value):
        self.send(seat, Prefer, preference=f"preference:{key}", value=value)

    def set_waiting(self, seat, waiting):
        self.send(seat, SetWaiting, waiting=waiting)

    def let_bot_answer(self, seat=None):
        """The same view and prompt always give the same answer."""
        prompt = self.prompt(self.deciding[0] if seat is None else seat)
        chance = Random(f"{self.seed}:{prompt.seat}:{prompt.id}")
        self.keep(play(self.referee, prompt, play_at_random, chance))

    def play_out(self):
        while self.deciding:
            self.let_bot_answer()
        return self.record.result

    def keep(self, commit):
        self.referee.confirm(commit)
        self.rows.append(commit.row)
        self.entries += read_row(commit.row)
        for audience, frame in commit.frames.items():
            received = decode_server_message(encode(frame))
            assert (received.prompt, received.events) == (frame.prompt, frame.events)
            self.frames[audience].append(received)
            self.views[audience].apply(received)
        if self.paranoid:
            self.check_restore()

    def restored(self, game=None):
        """The referee that a server would build from the log after a crash."""
        history = History(lambda _: game or self.game, self.entries)
        return Referee.load(history, self.seed, self._face)

    def check_restore(self):
        restored = self.restored()
        assert restored.resume() is None
        assert restored.state == self.referee.state
        for audience in self.record.audiences:
            assert View.of(restored.snapshot(audience)) == self.views[audience]
        assert not _holds_float([entry.data for entry in read_row(self.rows[-1])])

    def _face(self, record, stream, index, sides):
        if self.dice[stream]:
            face = self.dice[stream].popleft()
            assert 1 <= face <= sides, f"the script has a {face} for a d{sides}"
            return face
        assert not self.only_scripted, f"the script has run out, and a d{sides} is needed"
        return seeded_dice(self.seed)(record, stream, index, sides)


def _arranged(game, arrange):
    def next_step(table):
        return arrange if table == game.empty_table else game.next_step(table)

    return replace(game, next_step=next_step)


def _holds_float(value):
    if isinstance(value, dict):
        value = list(value.values())
    return any(map(_holds_float, value)) if isinstance(value, list) else isinstance(value, float)
