"""People who play either game with the mouse alone, and count what it costs them."""

import math
import re

from playwright.async_api import expect

from enfilade.geometry import INCH
from enfilade_protocol.prompts import PathParameter, PiecesParameter, SplitParameter
from enfilade_protocol.views import TurnView

NEAR_ENOUGH = 12 * INCH


class Sentry:
    """Plays in the panels, and only reacts. `reactions` has the clicks that each one took."""

    def __init__(self, screen):
        self.screen = screen
        self.reactions = []

    async def decide(self):
        await self.screen.prompt_is_shown()
        await (self._react() if self.screen.view.prompt.reaction else self._act())

    async def _act(self):
        await self.screen.take_default()

    async def _react(self):
        screen, before = self.screen, self.screen.clicks
        if not (options := screen.options("attack") + screen.options("defend")):
            await screen.answer_by_button(re.compile("^(Pass P|Continue)"))
            return
        await screen.choose(options[0])
        await screen.confirm()
        self.reactions.append(screen.clicks - before)


class Raider(Sentry):
    """Once a round, moves and shoots on the table. `raids` has the clicks that each one took."""

    def __init__(self, screen):
        super().__init__(screen)
        self.raids = []
        self._round = self._mover = None
        self._spent = 0

    async def _act(self):
        screen, before = self.screen, self.screen.clicks
        mover, self._mover = self._mover, None
        now = [turn.round for turn in screen.view.every(TurnView)]
        if mover and (target := self._target_of(mover)):
            await screen.click_table(target.at)
            await expect(screen.region("Preview")).to_contain_text("%")
            await screen.confirm()
            self.raids.append(self._spent + screen.clicks - before)
        elif now != self._round and (path := self._path()):
            await self._advance(path)
            self._round, self._mover, self._spent = now, path.piece, screen.clicks - before
        else:
            await screen.take_default()

    async def _advance(self, path):
        screen = self.screen
        if await screen.decision.locator(".actors").count():
            await screen.click_table(path.start)
        places = (each.at for each in self._enemies())
        goal = min(places, key=lambda at: math.dist(path.start, at), default=path.start)
        if (gap := math.dist(path.start, goal)) > NEAR_ENOUGH:
            ends, share = zip(path.start, goal, strict=True), 0.9 * path.limit / gap
            await screen.click_table([start + (end - start) * share for start, end in ends])
        await screen.confirm()

    def _path(self):
        firsts = (each for move in self.screen.options("move") for each in move.parameters[:1])
        return next((each for each in firsts if isinstance(each, PathParameter)), None)

    def _target_of(self, piece):
        candidates = {
            target
            for option in self.screen.options("attack", piece)
            for parameter in option.parameters
            if isinstance(parameter, PiecesParameter | SplitParameter)
            for target in parameter.candidates
        }
        return next((each for each in self._enemies() if each.id in candidates), None)

    def _enemies(self):
        pieces = self.screen.pieces(1 - self.screen.view.prompt.seat)
        return [each for each in pieces if each.at and each.posture != "fallen"]


async def play_to_the_end(*players):
    first = players[0].screen
    while not first.view.match.result:
        await first.until(
            lambda: first.view.match.result or any(each.screen.view.prompt for each in players)
        )
        for player in players:
            if player.screen.view.prompt:
                await player.decide()
