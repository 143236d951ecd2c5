"""A battle with what belongs to whole armies: Command Tokens, Combat Groups and an ending."""

from dataclasses import replace

from enfilade.games.infinity.events.harm import Wounded
from enfilade_protocol.views import ForceView
from tests.games.infinity.battle import NORTH, Battle
from tests.harness.sitting import choose

FAR_AWAY = (90, 90)


class Campaign(Battle):
    def __init__(self, scenario="skirmish"):
        super().__init__(scenario)
        self.wounds = []

    def agree(self, points=150, **settings):
        defaults = {each.id: each.alternatives[0].id for each in self.scenario.settings}
        self.scenario = replace(self.scenario.agreed(defaults | settings), points=points)

    def tokens(self, seat, count):
        self.armies[seat] = self.armies[seat].changed(command_tokens=count)

    def group(self, number, *pieces):
        """Combat Groups count from 1, as players count them."""
        self.troopers = [
            each.changed(group=number - 1) if each.id in pieces else each for each in self.troopers
        ]
        self.armies[0] = self.armies[0].changed(groups=max(number, self.armies[0].groups))

    def bystander(self, **profile):
        """An enemy who sees nothing, so that the game goes on."""
        return self.reactive(FAR_AWAY, facing=NORTH, **profile)

    def hurt(self, piece, wounds=1):
        self.wounds.append(Wounded(piece, wounds, prone=False))

    def take(self, option, piece=None, /, **values):
        """Answers whichever seat is asked."""
        self.sitting.answer(self.sitting.deciding[0], choose(option, piece, **values))

    def next_round(self):
        for _ in range(2):
            self.end_turn()
            if "Lieutenant" in self.asked():
                self.sitting.accept_default(self.sitting.deciding[0])

    def settle(self):
        """Defaults, until the Order in progress is over."""
        while self.sitting.table.acting and self.sitting.deciding:
            self.sitting.accept_default(self.sitting.deciding[0])

    def asked(self):
        return self.sitting.prompt(self.sitting.deciding[0]).title

    def offered(self):
        """The labels of the open options that belong to no trooper."""
        (question,) = self.sitting.prompt(self.sitting.deciding[0]).questions
        return {each.label for each in question.options if not (each.barred or each.piece)}

    def tracker(self, seat=0, audience="spectator"):
        (force,) = (each for each in self.seen_by(audience, ForceView) if each.seat == seat)
        return {each.label: each.value for each in force.counters} | {
            note.label: True for note in force.notes
        }

    def _arrange(self, match):
        super()._arrange(match)
        match.emit(*self.wounds)
