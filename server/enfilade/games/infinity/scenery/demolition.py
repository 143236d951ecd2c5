"""Attacks on scenery: Anti-materiel shots and blows, and D-Charges."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.errors import Refusal
from enfilade.engine.match import Match
from enfilade.engine.parameters import Place, Values
from enfilade.games.infinity.events.scenery import ItemChanged
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.scenery.compartments import alarm
from enfilade.games.infinity.scenery.floor_plans import middle
from enfilade.games.infinity.scenery.gates import faces_of
from enfilade.games.infinity.scenery.harm import batter, point_of_impact
from enfilade.games.infinity.sequence.aiming import aimed
from enfilade.games.infinity.sequence.attacks import burst, expend, modes_of, outline_of
from enfilade.games.infinity.sequence.attempts import NO_ROLL, Attempt, Outcome
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.lines import Line
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.templates import (
    direct_blast,
    impact_blast,
    in_reach,
    is_under,
)
from enfilade.games.infinity.special.ammunition import FIRE
from enfilade.games.infinity.special.d_charges import DEMOLITION, detonated, may_detonate
from enfilade.games.infinity.structures import Item
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import (
    MM,
    Cylinder,
    Point,
    distance,
    in_front_arc,
    point_at_bearing,
    sees_point,
)
from enfilade_protocol.base import Modifier

DEMOLISH = Skill("Attack scenery", "short", "Only Anti-materiel harms it.", attack=True)
BLOW_UP = Skill("Blow up", "short", "Detonate the D-Charges on a piece of scenery.", aro=True)

_IMPACT_HEIGHT = 20 * MM
_SCAR = 3 * MM
"""How far below a ceiling its point of impact is, so that it can be seen."""
_ITEMS_TRIED = 6
"""Only so many items nearest to the attacker, or to where it aims, are looked at."""


@dataclass(frozen=True)
class Demolition(Declaration):
    """`line` runs from the attacker to the point of impact."""

    mode: Mode
    number: int
    line: Line
    dice: int

    def describe(self, table: Table) -> str:
        return f"{self.skill.name} ({self.mode.name}): {table.scenery[self.number].name}"

    def begin(self, match: Match[Table]) -> None:
        expend(match, self.piece, self.mode, self.dice)
        alarm(match, self.number)

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        mode, profile = self.mode, scene.table[self.piece].profile
        attempt = Attempt(
            declaration=self,
            attribute=Modifier(label="CC", value=profile.cc),
            dice=self.dice,
            mode=mode,
            harmless=True,
            spot=self.line.target.at,
            void="it would affect a trooper" if self.endangers(scene) else "",
        )
        if mode.direct_template:
            yield attempt.changed(attribute=NO_ROLL, automatic=True, line=self.line.ends)
        elif mode.ranges:
            shot = attempt.changed(attribute=Modifier(label="BS", value=profile.bs))
            yield aimed(scene, shot, [self.line], mode.ranges)
        else:
            yield attempt

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        hits = [v == "critical" for v in outcomes[0].verdicts if v in ("success", "critical")]
        batter(match, scene.table[self.piece], self.number, self.mode, self.line.target.at, hits)

    def endangers(self, scene: Scene) -> bool:
        """Whether anyone is under its template."""
        mode, line = self.mode, self.line
        others = [each for each in scene.table.standing if each.id != self.piece]
        if mode.direct_template:
            blast = direct_blast(mode, line.viewer, line.target.at)
            return any(is_under(scene, blast, each) for each in others)
        return bool(mode.impact_template) and any(
            is_under(scene, impact_blast(mode, line), each) for each in scene.table.standing
        )


@dataclass(frozen=True)
class Planting(Demolition):
    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        return iter(())

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        item = match.table.scenery[self.number]
        charges = *item.charges, (scene.table[self.piece].seat, self.line.target.at)
        match.emit(ItemChanged(self.number, replace(item, charges=charges), "has a D-Charge on it"))


@dataclass(frozen=True)
class BlowingUp(Declaration):
    number: int

    def describe(self, table: Table) -> str:
        return f"{BLOW_UP.name}: {table.scenery[self.number].name}"

    def begin(self, match: Match[Table]) -> None:
        alarm(match, self.number)

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        user, item = scene.table[self.piece], match.table.scenery[self.number]
        if own := [at for seat, at in item.charges if seat == user.seat]:
            others = tuple(each for each in item.charges if each[0] != user.seat)
            match.emit(ItemChanged(self.number, replace(item, charges=others), "is blasted"))
            batter(match, user, self.number, detonated(), own[0], [False] * len(own))


@DEMOLISH.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    for mode in modes_of(scene, trooper) if scene.table.scenery else ():
        aimable = mode.ranges or mode.direct_template or "CC" in mode.traits
        if aimable and (targets := _targets(scene.table, mode)):
            roofs = {number: item for number, item in targets.items() if item.is_roof}
            others = {number: item for number, item in targets.items() if number not in roofs}
            yield from _option(scene, trooper, mode, DEMOLISH.name, others)
            yield from _option(scene, trooper, mode, "Attack a roof", roofs)


@BLOW_UP.offer
def _offer_detonation(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    for number, item in enumerate(scene.table.scenery):
        if any(seat == trooper.seat for seat, _ in item.charges) and may_detonate(trooper):
            blowing_up = BlowingUp(BLOW_UP, trooper.id, number)
            yield plain_option(blowing_up.describe(scene.table), "support", blowing_up)


def _targets(table: Table, mode: Mode) -> dict[int, Item]:
    """An open door is out of the way."""
    anti_materiel, burns = "Anti-materiel" in mode.traits, FIRE.name in mode.ammunition
    return {
        number: item
        for number, item in enumerate(table.scenery if anti_materiel or burns else ())
        if (anti_materiel or item.profile.fire_vulnerable)
        and not (item.destroyed or table.round < item.from_round)
        and (item.door is None or not table.doors[item.door].open)
    }


def _option(
    scene: Scene, trooper: Trooper, mode: Mode, title: str, targets: dict[int, Item]
) -> Iterator[Option[Declaration]]:
    """Roofs have an option of their own, since a point on the floor may mean the one above it."""
    planted = DEMOLITION.name in mode.traits
    dice = 1 if planted else burst(scene, trooper, mode, mode.burst)

    def around(place: Point) -> list[tuple[int, Item]]:
        ranked = sorted(targets.items(), key=lambda each: distance(each[1].places[0], place))
        return ranked[:_ITEMS_TRIED]

    def attack(near: Point) -> Demolition:
        impacts = {number: _impact(item, near, trooper.body) for number, item in around(near)}
        number = min(impacts, key=lambda each: distance(impacts[each], near))
        line = Line(trooper.body, Cylinder(impacts[number], 0, 0))
        declared = (Planting if planted else Demolition)(
            DEMOLISH, trooper.id, mode, number, line, dice
        )
        if reason := _fault(scene, trooper, declared):
            raise Refusal(reason)
        return declared

    for spot in (spot for _, item in around(trooper.at) for spot in _likely_spots(item, trooper)):
        try:
            attack(spot)
        except Refusal:
            continue
        place = Place("at", "Point of impact", spot)

        def declare(values: Values, place: Place = place) -> Demolition:
            return attack(values[place])

        name = f"{title}: {mode.name}"
        yield Option(name, name, "support", declare, [place], hint=outline_of(trooper, mode, dice))
        return


def _likely_spots(item: Item, trooper: Trooper) -> Iterator[Point]:
    """The nearest part of a roof is underfoot or behind a parapet, so others are tried."""
    if item.is_roof:
        ahead = point_at_bearing(trooper.at, trooper.facing, 2 * trooper.body.radius)
        yield from (_impact(item, near, trooper.body) for near in (ahead, middle(item.prisms, 0)))
    else:
        yield _impact(item, trooper.at, trooper.body)


def _impact(item: Item, near: Point, attacker: Cylinder) -> Point:
    """On the face that is towards the attacker."""
    if not item.prisms:
        return min(item.places, key=lambda place: distance(place, near))
    opening = point_of_impact(item, near)
    if item.is_roof:
        x, y, top = opening.at
        return x, y, top if attacker.at[2] + attacker.height > top else top - opening.depth - _SCAR
    x, y, z = faces_of(opening, 1, attacker.at)[0]
    return x, y, z + _IMPACT_HEIGHT


def _fault(scene: Scene, trooper: Trooper, attack: Demolition) -> str:
    mode, line, item = attack.mode, attack.line, scene.table.scenery[attack.number]
    if not (mode.ranges or mode.direct_template):
        within_arms_reach = item.is_touched_by(trooper.body) and (
            not item.prisms or distance(line.target.at, trooper.at) <= 3 * trooper.body.radius
        )
        return "" if within_arms_reach else f"It must be in base contact with {item.name} there."
    all_round = scene.was_concealed(trooper) or scene.order.route_of(trooper.id)
    if not (
        (all_round or in_front_arc(trooper.body, trooper.facing, line.target))
        and sees_point(scene.table.terrain, trooper.body, line.target.at)
        and scene.clarity(trooper, None, line) == "clear"
    ):
        return f"It has no Line of Fire to that part of {item.name}."
    if mode.direct_template and not in_reach(mode, line):
        return f"The template does not reach {item.name}."
    return "An attack on scenery may not affect any trooper." if attack.endangers(scene) else ""
