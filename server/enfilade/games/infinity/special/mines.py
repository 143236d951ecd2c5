"""Mines, E/Maulers and Drop Bears: laid or thrown, and set off by an enemy that acts near them.

A mine is a piece with a profile. A Concealed one is a Camouflage Marker like any other.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.match import Match, Step
from enfilade.engine.match_events import Noted
from enfilade.engine.parameters import Place, Values
from enfilade.engine.state import PieceId
from enfilade.games.infinity.armoury import armoury
from enfilade.games.infinity.profiles import Mode, Profile, Weapon
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attacks import expend, modes_of, outline_of
from enfilade.games.infinity.sequence.attempts import NO_ROLL, Attempt, Outcome
from enfilade.games.infinity.sequence.concealment import add_piece, remove_piece, reveal, set_down
from enfilade.games.infinity.sequence.contests import UNSEEN_TEMPLATE
from enfilade.games.infinity.sequence.damage import take_hits
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.lines import Line
from enfilade.games.infinity.sequence.movement import obstacles_for, places_round
from enfilade.games.infinity.sequence.order import SET_OFF, Provocation
from enfilade.games.infinity.sequence.resolution import CONCLUDES_FOR, LANDS, Conclusion, Landing
from enfilade.games.infinity.sequence.saves import hit_by
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.templates import (
    Templated,
    direct_blast,
    in_reach,
    with_direct,
)
from enfilade.games.infinity.skills.dodge import Dodge
from enfilade.games.infinity.skills.spots import BARS_SPOT, Spotting
from enfilade.games.infinity.special.camouflage import CAMOUFLAGE, MIMETISM
from enfilade.games.infinity.table import Sketch, Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import (
    TOLERANCE,
    Cylinder,
    Obstacles,
    Point,
    bearing,
    distance,
    nearest_standing_place,
    point_at_bearing,
)

MINE = RULES.define(
    "Mine",
    "Explodes when an enemy acts within a Small Teardrop of it, unless an ally is in the way.",
)
THROWN_MINE = RULES.define(
    "Thrown Mine", "Becomes a mine where it lands, and is lost if it misses."
)
LAY_MINE = Skill("Lay a mine", "short", "Put a mine in base contact.", aro=True, attack=True)
EXPLODE = Skill("Explosion", "aro only", "A mine goes off.", attack=True)

_BARE = Profile("", s=0, structure=True)
_MARKER = Profile("")
MINE_RADIUS = _BARE.radius


@dataclass(frozen=True)
class LayMine(Declaration):
    mode: Mode
    spot: Point

    def describe(self, table: Table) -> str:
        return f"{self.skill.name} ({self.mode.weapon})"

    def sketches(self, scene: Scene) -> Iterator[Sketch]:
        yield Sketch.circle(self.spot, MINE_RADIUS, scene.table[self.piece].seat, self.mode.weapon)

    def begin(self, match: Match[Table]) -> None:
        expend(match, self.piece, self.mode)

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        lay(match, self.piece, self.mode, self.spot)


@dataclass(frozen=True)
class Explosion(Templated):
    victim: PieceId

    @property
    def targets(self) -> tuple[PieceId, ...]:
        return (self.victim,)

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        mine = scene.table[self.piece]
        (mode,) = mine.profile.modes
        attempt = Attempt(
            declaration=self, attribute=NO_ROLL, automatic=True, target=self.victim, mode=mode
        )
        places = scene.course(scene.table[self.victim])
        exposed = [body for body in places if _in_trigger_area(scene, mode, mine.at, body)]
        yield with_direct(scene, attempt, [Line(_body(mine.at), body) for body in exposed], None)

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        if match.table[self.piece].on_table:
            remove_piece(match, self.piece, "is spent")


def is_mine(mode: Mode) -> bool:
    return "Deployable" in mode.traits and mode.direct_template is not None


def lay(match: Match[Table], layer: PieceId, mode: Mode, spot: Point) -> None:
    """If someone has moved onto the spot since it was declared, the mine goes beside them."""
    table, concealed = match.table, "Concealed" in mode.traits
    profile = _BARE.changed(
        name=mode.weapon.removesuffix("s"),
        rules=RULES.expand([MINE.name, MIMETISM.name]),
        weapons=(Weapon(mode.weapon, (mode.changed(uses=0),)),),
    )
    obstacles = _obstacles(table, table[layer])
    if at := nearest_standing_place(table.terrain, _body(spot, _MARKER), obstacles):
        mine = add_piece(match, table[layer], profile, "deployable")
        guise = CAMOUFLAGE.name if concealed else ""
        set_down(match, mine, at, 0, "marker" if concealed else "model", guise)


def place_parameter(layer: Trooper, towards: Point) -> Place:
    heading = layer.facing if towards == layer.at else bearing(layer.at, towards)
    default = point_at_bearing(layer.at, heading, layer.body.radius + MINE_RADIUS)
    return Place("at", "Where", default, radius=MINE_RADIUS)


def spot_beside(scene: Scene, layer: Trooper, wanted: Point) -> Point:
    """The free spot in base contact with the trooper's route that is nearest the wanted one."""
    stand = min(scene.course(layer), key=lambda body: distance(body.at, wanted))
    heading, obstacles = bearing(stand.at, wanted), _obstacles(scene.table, layer)
    marker, reach = _body(wanted, _MARKER), stand.radius + MINE_RADIUS + 1
    if spot := next(places_round(scene.table, marker, stand.at, heading, reach, obstacles), None):
        return spot
    raise Refusal("There is no room for a mine there.")


@LAY_MINE.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    for mode in filter(is_mine, modes_of(scene, trooper)):
        if scene.is_active(trooper) or scene.visible(trooper):
            yield _option(scene, trooper, mode)


def _option(scene: Scene, layer: Trooper, mode: Mode) -> Option[Declaration]:
    place = place_parameter(layer, layer.at)

    def declare(values: Values) -> LayMine:
        spot = spot_beside(scene, layer, values[place])
        for reason in _needs_intuition(mode, Spotting(scene, layer, spot)):
            raise Refusal(reason)
        return LayMine(LAY_MINE, layer.id, mode, spot)

    name = f"{LAY_MINE.name}: {mode.weapon}"
    hint = f"{LAY_MINE.summary} {outline_of(layer, mode, 1)}"
    return Option(name, name, "support", declare, [place], hint=hint)


@MINE.on(SET_OFF)
def _go_off(mine: Trooper, provocation: Provocation) -> Iterator[Declaration]:
    """To delay an ARO is not yet to declare one."""
    scene, victim = provocation.scene, provocation.scene.table[provocation.declaration.piece]
    (mode,) = mine.profile.modes
    near = in_reach(mode, Line(_body(mine.at), victim.body), scene.stride(victim) + TOLERANCE)
    if near and not provocation.declaration.awaited:
        explosion = Explosion(EXPLODE, mine.id, victim.id)
        if not next(explosion.attempts(scene)).void:
            yield explosion


@MINE.on(CONCLUDES_FOR)
def _catch_a_dodger(mine: Trooper, conclusion: Conclusion) -> Step[None]:
    """A Dodge that ends in the Trigger Area sets the mine off, and its die must serve again."""
    match = conclusion.match
    for outcome in conclusion.outcomes:
        declared = outcome.attempt.declaration
        if isinstance(declared, Dodge) and declared.moves and outcome.succeeded:
            dodger = match.table[declared.piece]
            if match.table[mine.id].on_table and dodger.on_table and dodger.seat != mine.seat:
                yield from _go_off_late(match, Explosion(EXPLODE, mine.id, dodger.id), outcome)


def _go_off_late(match: Match[Table], explosion: Explosion, dodge: Outcome) -> Step[None]:
    scene = Scene.between_orders(match.table)
    if (attempt := next(explosion.attempts(scene))).void:
        return
    mine, dodger = match.table[explosion.piece], match.table[explosion.victim]
    if mine.concealed:
        reveal(match, mine)
    harder = dodge.attempt.value + (0 if dodge.attempt.unsighted else UNSEEN_TEMPLATE.value)
    escapes = dodge.throw.changed(attribute=harder).best > 0
    verdict = "is good enough" if escapes else "fails"
    text = (
        f"{dodger.name} sets off {match.table[mine.id].name}, and its Dodge {verdict} on {harder}."
    )
    match.emit(Noted(text, mine.seat, "warning"))
    victims = [each for each in attempt.victims if not (escapes and each == dodger.id)]
    yield from take_hits(match, [hit_by(match.table, attempt, each) for each in victims])
    explosion.take_effect(match, scene, ())


@THROWN_MINE.on(LANDS)
def _arm_on_landing(mode: Mode, landing: Landing) -> None:
    lay(landing.match, landing.attempt.roller, _as_laid(mode), landing.at)


@THROWN_MINE.on(BARS_SPOT)
def _needs_intuition(mode: Mode, spotting: Spotting) -> Iterator[str]:
    scene, laid = spotting.scene, _as_laid(mode)
    near = [
        enemy
        for enemy in scene.table.standing
        if enemy.seat != spotting.shooter.seat
        and not (enemy.disguised or enemy.role == "neutral")
        and _in_trigger_area(scene, laid, spotting.at, enemy.body)
    ]
    if any(each.concealed for each in near) and not any(e.able and not e.concealed for e in near):
        yield "An enemy marker is in the Trigger Area: that takes an Intuitive Attack."


def _in_trigger_area(scene: Scene, mode: Mode, spot: Point, body: Cylinder) -> bool:
    line = Line(_body(spot), body)
    return in_reach(mode, line) and direct_blast(mode, line.viewer, line.ends[1]).reaches(
        scene.table.terrain, body
    )


def _as_laid(mode: Mode) -> Mode:
    return next(filter(is_mine, (mode, *armoury()[mode.weapon].modes)))


def _obstacles(table: Table, layer: Trooper) -> Obstacles:
    return obstacles_for(table, layer.changed(id="", profile=_MARKER))


def _body(at: Point, profile: Profile = _BARE) -> Cylinder:
    return Cylinder(at, profile.radius, profile.height)
