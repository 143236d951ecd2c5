"""A match from its very beginning, on a bare table, with troopers made to measure.

Seat 0 deploys first, in the south, and has the first turn. Each side's first trooper leads it.
"""

from dataclasses import replace
from functools import cached_property

from enfilade.games.infinity.events.turn import InitiativeSettled, LieutenantNamed, Mustered
from enfilade.games.infinity.rolls import D20
from enfilade.games.infinity.sequence.muster import ENLISTED
from enfilade.games.infinity.sequence.phases import TABLE_SET
from enfilade.games.infinity.sequence.secrets import write_down
from enfilade.geometry import INCH, Terrain
from tests.games.infinity.battle import point
from tests.games.infinity.campaign import Campaign
from tests.harness.sitting import Sitting, choose


def spot(piece, at, mode=None):
    return {"piece": piece, "at": point(at), "facing": 90} | ({"mode": mode} if mode else {})


def where(trooper):
    return tuple(round(each / INCH, 1) for each in trooper.at[:2])


class _Unshuffled(Sitting):
    """The die that shuffles the suggested spots needs no script."""

    def _face(self, record, stream, index, sides):
        return super()._face(record, stream, index, sides) if sides == D20 else 1


class Muster(Campaign):
    """A trooper's `at` is where `deploy` puts it, and its `mode` how.

    `classified` has each seat's Classified Objectives; with None they are rolled for.
    """

    def __init__(self, scenario="standard", classified=((), ())):
        super().__init__(scenario)
        self.modes, self.classified = {}, classified

    @cached_property
    def sitting(self):
        return self._sit(_Unshuffled, paranoid=False)

    def deploy(self, **values):
        """The step of whichever seat is next, with its HVT where it is suggested."""
        sitting = self.sitting
        (seat,) = sitting.deciding
        if "HVT" in self.asked():
            sitting.accept_default(seat)
        (option,) = sitting.prompt(seat).questions[0].options
        if not option.parameters:
            return sitting.accept_default(seat)
        places = {each.id: each for each in self.troopers}
        spots = [
            each.model_copy(
                update={"at": places[each.piece].at, "facing": places[each.piece].facing}
                | ({"mode": self.modes[each.piece]} if self.modes[each.piece] else {})
            )
            if each.piece in places
            else each
            for each in option.parameters[0].default
        ]
        return sitting.answer(seat, choose("Deploy", spots=spots, **values))

    def hurt(self, piece, wounds=1):
        self.troopers = [
            t.changed(wounds_lost=wounds) if t.id == piece else t for t in self.troopers
        ]

    def begin(self):
        while self.sitting.table.phase == "deployment":
            self.deploy()
        return self

    def parameter(self, name):
        (question,) = self.sitting.prompt(self.sitting.deciding[0]).questions
        return next((p for p in question.options[0].parameters if p.name == name), None)

    def finish(self):
        while self.sitting.deciding:
            self.sitting.accept_default(self.sitting.deciding[0])
        return self.sitting.record.result

    def points(self):
        return [army.objective_points for army in self.sitting.table.armies]

    def _enlist(self, seat, at, facing, *, mode=None, **profile):
        piece = super()._enlist(seat, at, facing, **profile)
        self.modes[piece] = mode
        return piece

    def _arrange(self, match):
        terrain = Terrain(self.scenario.width, self.scenario.depth, tuple(self.prisms))
        waiting = [each.changed(presence="undeployed", guise="") for each in self.troopers]
        match.emit(Mustered(self.scenario, terrain, tuple(self.armies), tuple(waiting)))
        yield from ENLISTED(waiting, match)
        rules = [rule for rule in self.scenario.rules if rule != "Classified Objectives"]
        setting = replace(self.scenario, rules=tuple(rules)) if self.classified else self.scenario
        yield from TABLE_SET([match.table.changed(scenario=setting)], match)
        for seat, objectives in enumerate(self.classified or ()):
            write_down(match, seat, classified=tuple(objectives))
        match.emit(*(LieutenantNamed(*leader) for leader in self.leaders.items()), *self.wounds)
        match.emit(InitiativeSettled(0, (0, 1), (0, 1, 0, 1)))
