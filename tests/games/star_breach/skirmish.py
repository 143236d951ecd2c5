"""The vocabulary of the Star Breach tests: a position, some declarations, the dice."""

from collections import Counter
from dataclasses import replace

from enfilade.engine.match_events import Rolled
from enfilade.engine.state import piece_id
from enfilade.games.star_breach.catalogue import warband_lists
from enfilade.games.star_breach.events.battle import (
    BagsFilled,
    DieDrawn,
    Mustered,
    PhaseBegan,
    PrecedenceRolled,
    QueueSet,
    TokenSet,
    TurnBegan,
    ZoneChosen,
)
from enfilade.games.star_breach.events.soldiers import ActionTaken, OrderGiven, PostureChanged
from enfilade.games.star_breach.game import GAME
from enfilade.games.star_breach.profiles import Profile, Stats
from enfilade.games.star_breach.scenarios import SCENARIOS
from enfilade.games.star_breach.scenarios.scenario import CREDITS
from enfilade.games.star_breach.sequence.bags import DRAW
from enfilade.games.star_breach.stats import stats
from enfilade.games.star_breach.table import Order, Phase, Soldier, Token, Warband
from enfilade.geometry import Prism, Terrain, inches, rectangle
from tests.harness.sitting import Sitting, choose

A, A2, A3, A4, A5 = (piece_id(0, number) for number in range(5))
B, B2, B3 = (piece_id(1, number) for number in range(3))
DECLINE = choose("Decline")
MISS = [1, 1, 6, 6]
"""An attack roll and a dodge roll."""

_WEAPONS = {each.weapon() for one in warband_lists().values() for each in one.weapons}
_NAMESAKES = Counter(each.name for each in _WEAPONS)
ARMOURY = {each.name: each for each in _WEAPONS if _NAMESAKES[each.name] == 1}
"""A name that lists use for different weapons is left out: field a soldier that carries it."""


def point(x, y, z=0):
    return inches(x), inches(y), inches(z)


def block(left, near, right, far, height):
    return Prism(rectangle(*map(inches, (left, near, right, far))), 0, inches(height), "wall")


def model(at, *weapons, rules=(), relics=(), m=5, i=3, h=8, a=2, role="soldier", **state):
    """`state` may give its `health`, its `order` (None for none), `down`, `ambush` or `acted`."""
    mech = "Mech" in rules
    profile = Profile(
        name="",
        kind=state.pop("kind", "Model"),
        role=role,
        mech=mech,
        stats=Stats(m, i, a),
        health=h,
        cost=10,
        bounty=state.pop("bounty", 10),
        figure="light",
        radius=127,
        height=320,
        weapons=tuple(ARMOURY[name] for name in weapons),
        traits=(*([] if mech else ["Flesh and Blood"]), *rules),
        relics=tuple(relics),
    )
    return point(*at), profile, state


class Skirmish(Sitting):
    """A 48" table in turn 2, with seat 0 to play. Other seats' models have had their orders.

    In the order phase seat 0 also has a reserve in a far corner, so that the phase goes on.
    A `scenario` brings its rules, teams and zones; of two seats, 0 is south and deployed second.
    """

    def __init__(
        self,
        *sides,
        scenery=(),
        areas=(),
        tokens=(),
        phase=Phase.ORDERS,
        turn=2,
        scenario=None,
        size=48,
        events=(),
    ):
        terrain = Terrain(inches(size), inches(size), tuple(scenery), areas=tuple(areas))
        reserve = [model((size - 1, size - 1))] if phase is Phase.ORDERS else []
        sides = [*sides[0], *reserve], *sides[1:]
        self.scripted = []

        def arrange(match):
            _muster(match, terrain, sides, turn, phase, SCENARIOS[scenario or "battle"])
            if scenario:
                _take_zones(match, SCENARIOS[scenario])
            match.emit(*map(TokenSet, tokens), *events)

        listed = scenario or ("battle" if len(sides) < 5 else "free-for-all")
        super().__init__(GAME, listed, len(sides), arrange=arrange)

    def play(self, *choices, dice=(), draws=()):
        """Each choice answers whoever is deciding. Unless `draws` say, the lowest seat is drawn."""
        self.script(*dice, *draws)
        self.scripted += dice
        for choice in choices:
            self.answer(self.deciding[0], *(choice if isinstance(choice, list) else [choice]))
        assert [face for roll in self.rolls() for face in roll.dice.faces] == self.scripted
        state = self.referee.state
        assert not list(GAME.audit(state.checkpoints[state.step]))
        return self

    def __getitem__(self, piece):
        return self.table[piece]

    def stats(self, piece):
        return stats(self.table, self.table[piece])

    def rolls(self):
        return [roll for roll in self.events(Rolled) if roll.text != DRAW]

    def terms(self, index):
        """The modifiers of a roll, without initiative."""
        return {term.label: term.value for term in self.rolls()[index].terms[1:]}

    def forecast(self, choice, index=0):
        preview = self.preview(self.deciding[0], choice)
        assert not preview.refusal, preview.refusal
        return {term.label: term.value for term in preview.forecasts[index].terms[1:]}

    def refusal(self, choice):
        return self.preview(self.deciding[0], choice).refusal

    @property
    def title(self):
        return self.prompt(self.deciding[0]).title

    def options(self, piece=None):
        """The labels of the open options, for one piece if it is named."""
        seat = self.deciding[0]
        handle = piece and self.handle(seat, piece)
        offered = self.prompt(seat).questions[0].options
        return [each.label for each in offered if not each.barred and handle in (None, each.piece)]

    def _face(self, record, stream, index, sides):
        return super()._face(record, stream, index, sides) if self.dice[stream] else 1


class Opening(Sitting):
    """A match from its very start, with the first dice fixed. The Coven and Legion alternate."""

    def __init__(self, faces, scenario, players, forces=None, **more):
        self.faces = list(faces)
        forces = forces or [f"{name}-{CREDITS[players]}" for name in ("coven", "legion") * 3]
        super().__init__(GAME, scenario, players, forces=forces, paranoid=False, **more)

    def _face(self, *die):
        return self.faces.pop(0) if self.faces else super()._face(*die)

    def until_turn(self, turn):
        while self.table.turn < turn:
            self.accept_default(self.deciding[0])
        return self


def token(label, x, y, **more):
    return Token(f"{label}:{x}:{y}", label, point(x, y), 125, **more)


def bonuses(result):
    """Each seat's score, less the casualties."""
    lines = (score.lines for score in result.scores)
    return [sum(each.points for each in own if "casualties" not in each.label) for own in lines]


def move(order, piece, *places):
    return choose(order, piece, path=[point(*place) for place in places])


def _take_zones(match, scenario):
    match.emit(PrecedenceRolled(tuple(match.seats)))
    if scenario.zones:
        zones = scenario.zones(match.table.terrain, len(match.seats))
        match.emit(*map(ZoneChosen, match.seats, zones[::2] if len(match.seats) == 2 else zones))


def _muster(match, terrain, sides, turn, phase, scenario):
    soldiers, states, shared = [], [], tuple(rule.name for rule in scenario.rules)
    for seat, side in enumerate(sides):
        for number, (at, profile, state) in enumerate(side):
            named = replace(
                profile, name=f"{'ABCDEF'[seat]}{number + 1}", traits=(*profile.traits, *shared)
            )
            piece, health = piece_id(seat, number), state.get("health", profile.health)
            soldiers.append(Soldier(piece, seat, named, health, profile.weapons, at))
            states.append(state)
    warbands = tuple(
        Warband(seat, seat % (scenario.teams or len(sides)), "Band", "Test", shared, deployed=True)
        for seat in match.seats
    )
    match.introduce({soldier.id: (number, 0, 0) for number, soldier in enumerate(soldiers)})
    match.emit(Mustered(scenario.id, terrain, warbands, tuple(soldiers), 6, 1, shared))
    match.emit(BagsFilled((tuple(match.seats),)), TurnBegan(turn), PhaseBegan(phase))
    for soldier, state in zip(soldiers, states, strict=True):
        fresh = soldier.seat == 0 and phase is Phase.ORDERS
        if order := state.get("order", None if fresh else Order.FIRE):
            match.emit(OrderGiven(soldier.id, order))
        if state.get("acted"):
            match.emit(ActionTaken(soldier.id, Order.MEND))
        if state.get("down") or state.get("ambush"):
            match.emit(PostureChanged(soldier.id, True, state.get("ambush")))
    if phase is Phase.ORDERS:
        match.emit(DieDrawn(0, (0,), 0))
    elif phase is Phase.SPECIAL:
        match.emit(QueueSet(tuple(match.seats)))
