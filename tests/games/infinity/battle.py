"""A position, some declarations, the dice and the outcome, through a player's own commands.

Places are in inches. The active side is seat 0 and faces north; the reactive side faces south.
Dice go to the rolls in the order of their declarations, and then to the ARM Rolls.
"""

from dataclasses import replace
from functools import cached_property

from enfilade.engine.state import piece_id
from enfilade.games.infinity.army import Army
from enfilade.games.infinity.catalogue import Entry
from enfilade.games.infinity.events.states import ZonePlaced
from enfilade.games.infinity.events.turn import InitiativeSettled, LieutenantNamed, Mustered
from enfilade.games.infinity.game import GAME
from enfilade.games.infinity.scenarios import SCENARIOS
from enfilade.games.infinity.sequence.concealment import set_down
from enfilade.games.infinity.trooper import Trooper
from enfilade.games.infinity.zones import Zone
from enfilade.geometry import Area, Prism, Terrain, inches, rectangle
from enfilade_protocol.narration import Roll
from enfilade_protocol.views import PieceView
from tests.harness.sitting import Sitting, choose

LINE_TROOPER = {"cc": 13, "bs": 12, "ph": 10, "wip": 12, "arm": 1, "cost": 10}
BASE = 25 / 25.4
NORTH, SOUTH = 90, 270
CONCLUSION = ("Guts", "Revealed Facing", "Warning!")
"""Left out unless a test includes them, since they add prompts and dice to most Orders."""


def point(at):
    return inches(at[0]), inches(at[1]), inches(at[2]) if at[2:] else 0


def _outline(corner, opposite):
    return rectangle(*point(corner)[:2], *point(opposite)[:2])


def move(*places, **values):
    def pick(trooper):
        path = [trooper.at, *map(point, places)]
        return choose("Move", trooper.id, path=path, **values)

    return pick


def shoot(targets, weapon="Combi Rifle", **values):
    """At one target with the whole Burst, or at a dictionary of shares."""

    def pick(trooper):
        shares = targets if isinstance(targets, dict) else {targets: 3 if trooper.seat == 0 else 1}
        return choose(f"BS Attack: {weapon}", trooper.id, targets=shares, **values)

    return pick


def strike(target, weapon="Knife"):
    return lambda trooper: choose(f"CC Attack: {weapon}", trooper.id, targets={target: 1})


def dodge(to=None):
    def pick(trooper):
        return choose("Dodge", trooper.id, **({"path": [trooper.at, point(to)]} if to else {}))

    return pick


def discover(marker):
    return lambda trooper: choose("Discover", trooper.id, target=[marker])


def skill(name, **values):
    return lambda trooper: choose(name, trooper.id, **values)


class Battle:
    """The first trooper of each side is its Lieutenant, unless another says `leads=True`."""

    def __init__(self, scenario="skirmish"):
        self.scenario = SCENARIOS[scenario]
        rules = tuple(rule for rule in self.scenario.rules if rule not in CONCLUSION)
        self.scenario, self.zones = replace(self.scenario, rules=rules), []
        self.armies = [Army("A", "A"), Army("B", "B")]
        self.troopers, self.prisms, self.leaders = [], [], {}
        self.opening_dice = []

    def active(self, at, facing=NORTH, **profile):
        return self._enlist(0, at, facing, **profile)

    def reactive(self, at, facing=SOUTH, **profile):
        return self._enlist(1, at, facing, **profile)

    def include(self, *rules):
        self.scenario = replace(self.scenario, rules=self.scenario.rules + rules)

    def wall(self, corner, opposite, height=4, base=0):
        self.prisms.append(Prism(_outline(corner, opposite), inches(base), inches(height), "wall"))

    def zone(self, corner, opposite, *rules, kind=""):
        area = Area(_outline(corner, opposite), 0, inches(10), "woods")
        self.zones.append(Zone(rules[0], area, rules, type=kind))

    @cached_property
    def sitting(self):
        return self._sit(Sitting)

    def __getitem__(self, piece):
        return self.sitting.table[piece]

    def order(self, piece, first, second=None, *, aros=None, late_aros=None, dice=()):
        """A whole Order. Whatever is not given takes its default: Idle, no ARO, and so on."""
        self.sitting.script(*dice)
        self.declare(piece, first)
        self.react(aros)
        if self.sitting.table.acting and self.sitting.deciding == [self[piece].seat]:
            self.declare(piece, second or skill("Idle"))
        else:
            assert second is None, "no second Skill was asked for"
        self.react(late_aros)
        while self.sitting.table.acting and self.sitting.deciding:
            self.sitting.accept_default(self.sitting.deciding[0])
        assert not self.sitting.table.acting
        assert not self.sitting.dice["public"], "dice are left over"

    def declare(self, piece, declaration):
        self.sitting.answer(self[piece].seat, declaration(self[piece]))

    def react(self, aros=None):
        seat = 1 - self.sitting.table.active_seat
        if self.sitting.prompt(seat) and self.sitting.prompt(seat).reaction:
            self.sitting.answer_for(seat, {p: aro(self[p]) for p, aro in (aros or {}).items()})
        else:
            assert not aros, "no ARO window opened"

    def end_turn(self):
        self.sitting.answer(self.sitting.table.active_seat, choose("End turn"))

    def options(self, piece):
        """The labels of the trooper's open options in its seat's prompt."""
        return {option.label for option in self._options(piece) if not option.barred}

    def barred(self, piece):
        return {option.label: option.barred for option in self._options(piece) if option.barred}

    def preview(self, piece, declaration):
        return self.sitting.preview(self[piece].seat, declaration(self[piece]))

    def rolls(self, piece, about=""):
        handle = self.sitting.handle("spectator", piece)
        rolls = (each for each in self.sitting.heard("spectator") if isinstance(each, Roll))
        return [roll for roll in rolls if roll.piece == handle and about in roll.text]

    def needed(self, piece):
        """The final Attribute of the trooper's last roll, other than an ARM Roll."""
        last = [roll for roll in self.rolls(piece) if "ARM Roll" not in roll.text][-1]
        return sum(term.value for term in last.terms)

    def saves(self, piece):
        return sum(len(roll.dice) for roll in self.rolls(piece, "ARM Roll"))

    def seen_by(self, audience, kind=PieceView):
        return self.sitting.views[audience].every(kind)

    def orders(self, seat=0):
        return sorted(order.kind for order in self.sitting.table.armies[seat].orders)

    def _sit(self, kind, **options):
        """`opening_dice` are for the rolls that setting the table makes."""
        opening = self.opening_dice

        class Primed(kind):
            def _face(self, *die):
                return opening.pop(0) if opening else super()._face(*die)

        return Primed(GAME, self.scenario.id, arrange=self._arrange, **options)

    def _options(self, piece):
        prompt = self.sitting.prompt(self[piece].seat)
        questions = prompt.questions if prompt else ()
        return [option for each in questions for option in each.options if option.piece == piece]

    def _enlist(self, seat, at, facing, *, marker="", hidden=False, leads=False, **profile):
        lot = {key: profile.pop(key) for key in ("states", "prone") if key in profile}
        guise = "TO Camouflage" if hidden else marker
        kit = {"weapons": ["Combi Rifle", "Knife"], "skills": [guise] if guise else []}
        entry = Entry(**({"name": "Trooper"} | LINE_TROOPER | kit | profile))
        presence = "hidden" if hidden else "marker" if marker else "model"
        number = len(self.troopers)
        piece = piece_id(seat, number)
        self.troopers.append(
            Trooper(
                piece,
                seat,
                number,
                entry.profile(),
                presence,
                guise,
                at=point(at),
                facing=facing,
                **lot,
            )
        )
        if leads or seat not in self.leaders:
            self.leaders[seat] = piece
        return piece

    def _arrange(self, match):
        terrain = Terrain(inches(96), inches(96), tuple(self.prisms))
        waiting = tuple(each.changed(presence="undeployed") for each in self.troopers)
        match.emit(Mustered(self.scenario, terrain, tuple(self.armies), waiting))
        for each in self.troopers:
            set_down(match, each, each.at, each.facing, each.presence, each.guise, prone=each.prone)
        match.emit(*map(ZonePlaced, self.zones))
        if self.scenario.full_rules:
            match.emit(*(LieutenantNamed(*leader) for leader in self.leaders.items()))
        match.emit(InitiativeSettled(0, (0, 1), ()))
