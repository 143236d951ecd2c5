"""Engage: a Dodge that ends in base contact with an enemy who came within two inches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.match import Match, Step
from enfilade.engine.parameters import Place
from enfilade.engine.state import PieceId
from enfilade.games.infinity.events.order import Moved
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.ground import evasive_move
from enfilade.games.infinity.sequence.movement import (
    has_room_beside,
    mover,
    obstacles_for,
    places_round,
)
from enfilade.games.infinity.sequence.offers import aimed_at_one
from enfilade.games.infinity.sequence.order import resolve_afterwards, set_off
from enfilade.games.infinity.sequence.positions import is_mobile
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.dodge import evasion
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import (
    MM,
    TOLERANCE,
    Point,
    bearing,
    gap,
    horizontal_gap,
    route_to_contact,
    within,
)

ENGAGE = Skill(
    "Engage",
    "aro only",
    "Roll PH against every attack. Success reaches base contact, wherever the enemy ends up.",
    movement=True,
    travels=True,
    needs_sight=True,
    full_rules=True,
)


@dataclass(frozen=True)
class Engage(Declaration):
    enemy: PieceId

    @property
    def targets(self) -> tuple[PieceId, ...]:
        return (self.enemy,)

    @property
    def moves(self) -> bool:
        return True

    @property
    def provokes(self) -> bool:
        """Only a failure sets off the enemy's Deployable Weapons."""
        return False

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        yield evasion(scene, self)

    def take_effect(
        self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]
    ) -> Step[None]:
        trooper, enemy = match.table[self.piece], match.table[self.enemy]
        if not outcomes[0].succeeded:
            if trooper.on_table:
                yield from resolve_afterwards(match, set_off(match, scene.order, self), scene.order)
        elif (
            is_mobile(trooper) and enemy.on_table and (spots := _spots(match.table, trooper, enemy))
        ):
            place = Place(
                "spot", "Where it stands", spots[0], along=spots, radius=trooper.body.radius
            )
            option = Option("Place", "Place", "move", lambda values: values[place], [place])
            title = f"{trooper.name} engages {enemy.name}: place it"
            spot = (yield from match.choose(enemy.seat, title, [option])) if spots[1:] else spots[0]
            match.emit(Moved(trooper.id, (trooper.at, spot), bearing(spot, enemy.at)))


@ENGAGE.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    enemies = [each for each in scene.opponents(trooper) if _in_reach(scene, trooper, each)]
    return aimed_at_one(ENGAGE, "attack", enemies, lambda enemy: Engage(ENGAGE, trooper.id, enemy))


def _in_reach(scene: Scene, trooper: Trooper, enemy: Trooper) -> bool:
    """Whether it sees the enemy pass within reach, with no wall or chasm in between."""
    reach = evasive_move(scene.table, trooper)
    if (
        enemy.concealed
        or horizontal_gap(trooper.body, enemy.body) > reach + scene.stride(enemy) + MM
    ):
        return False
    lines = (line for line in scene.lines(trooper, enemy) if not line.obscured)
    nearest = min(lines, key=lambda line: gap(line.viewer, line.target), default=None)
    if nearest is None or not within(nearest.viewer, nearest.target, reach):
        return False
    way = mover(
        scene.table.with_trooper(enemy.id, at=nearest.target.at), trooper, reach + TOLERANCE
    )
    target = enemy.body.moved_to(nearest.target.at)
    return route_to_contact(
        way.terrain, way.body, target, way.mobility, way.obstacles, limit=way.limit
    ).reached


def _spots(table: Table, trooper: Trooper, enemy: Trooper) -> tuple[Point, ...]:
    """The free places round the enemy's base, starting with the nearest."""
    if not has_room_beside(table, trooper, enemy):
        return ()
    obstacles = obstacles_for(table, trooper, [enemy.id])
    towards, reach = bearing(enemy.at, trooper.at), trooper.body.radius + enemy.body.radius + 1
    return tuple(places_round(table, trooper.body, enemy.at, towards, reach, obstacles))
