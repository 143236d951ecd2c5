"""What a bot is given, and how its decision becomes a command."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from enfilade.engine.errors import Refusal
from enfilade.engine.referee import Commit, Referee
from enfilade_protocol.base import Point
from enfilade_protocol.messages import Answer
from enfilade_protocol.prompts import Pick, Preview, Prompt, Route, default_picks
from enfilade_protocol.sight import Sight, Survey
from enfilade_protocol.view import View


class Counsel:
    """A seat's open prompt, with what a browser could learn about it, and nothing more."""

    def __init__(self, referee: Referee[Any], prompt: Prompt) -> None:
        self.prompt = referee.whole(prompt)
        self.view = View.of(referee.snapshot(prompt.seat))
        self.exposure = referee.game.exposure / 100
        self._referee = referee

    def preview(self, question: int, pick: Pick) -> Preview:
        return self._referee.preview(self.prompt.seat, self.prompt.id, question, pick)

    def route(self, question: int, option: str, parameter: str, via: Sequence[Point]) -> Route:
        prompt = self.prompt
        return self._referee.route(prompt.seat, prompt.id, question, option, parameter, via)

    def survey(self, piece: str, path: tuple[Point, ...], *, prospects: bool = False) -> Sight:
        asked = Survey(piece=piece, path=path, prospects=prospects)
        return self._referee.survey(self.prompt.seat, asked)


Bot = Callable[[Counsel, Random], tuple[Pick, ...]]


def play(referee: Referee[Any], prompt: Prompt, bot: Bot, chance: Random) -> Commit[Any]:
    """The commit of the bot's answer or, where its picks do not go together, of the default."""

    def judge(picks: tuple[Pick, ...]) -> Commit[Any]:
        command, nonce = f"bot-{chance.getrandbits(64):x}", f"{chance.getrandbits(64):x}"
        answer = Answer(id=command, prompt=prompt.id, picks=picks, nonce=nonce)
        commit = referee.judge(prompt.seat, answer)
        assert commit is not None, "a fresh command id cannot be in the log"
        return commit

    try:
        return judge(bot(Counsel(referee, prompt), chance))
    except Refusal:
        return judge(default_picks(prompt))
