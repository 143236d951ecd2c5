"""A battle that starts before deployment."""

from functools import cached_property

from enfilade.games.infinity.events.states import ZonePlaced
from enfilade.games.infinity.events.turn import InitiativeSettled, LieutenantNamed, Mustered
from enfilade.games.infinity.game import GAME
from enfilade.geometry import Terrain, inches
from enfilade_protocol.prompts import Spot
from tests.games.infinity.battle import Battle, point
from tests.harness.sitting import Sitting, choose


class Deploying(Battle):
    """Seat 0 is about to deploy along the south edge of a 36″ table."""

    @cached_property
    def sitting(self):
        return Sitting(GAME, self.scenario.id, arrange=self._arrange, scripted=False)

    def place(self, piece, at, *secret_dice):
        self.sitting.script(*secret_dice, secret_to=0)
        self.sitting.answer(0, choose("Deploy", spots=[Spot(piece=piece, at=point(at))]))

    def _arrange(self, match):
        waiting = tuple(each.changed(presence="undeployed", guise="") for each in self.troopers)
        terrain = Terrain(inches(36), inches(36))
        match.emit(Mustered(self.scenario, terrain, tuple(self.armies), waiting))
        match.emit(*map(ZonePlaced, self.zones))
        match.emit(*(LieutenantNamed(*leader) for leader in self.leaders.items()))
        match.emit(InitiativeSettled(0, (0, 1), (0, 1)))
