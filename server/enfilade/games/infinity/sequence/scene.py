"""Who sees whom in an Order: Line of Fire through zones, cover, and templates."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from operator import add
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from enfilade.engine.derived import derived
from enfilade.engine.hooks import Adjust, Bearer
from enfilade.engine.state import PieceId
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.declarations import Declaration, Order
from enfilade.games.infinity.sequence.lines import Line, exposures, is_screened
from enfilade.games.infinity.sequence.positions import ZONE_OF_CONTROL, Positions, enemies_among
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import PRONE_HEIGHT, Trooper
from enfilade.games.infinity.zones import Zone
from enfilade.geometry import (
    Cylinder,
    in_front_arc,
    lies_between,
    touching,
)

Clarity = Literal["clear", "obscured", "blocked"]

Exposure = dict[PieceId, tuple[Cylinder, ...]]
"""For each watcher, the places on a trooper's route from which nothing solid hides it."""

_lies_between = lru_cache(2048)(lies_between)
"""Each stage of an Order asks it of the same lines."""


class Sighting(Struct, frozen=True):
    scene: "Scene"
    viewer: Trooper
    target: Trooper | None
    line: Line

    @property
    def veiled(self) -> Clarity:
        """What is left of a line that the viewer cannot see along."""
        attackers = [each.id for each in self.scene.attackers(self.viewer)]
        return "obscured" if self.target and self.target.id in attackers else "blocked"


CLARITY: Adjust[Bearer, Sighting, Clarity] = Adjust()
"""What becomes of a line that nothing solid blocks. Its zones speak, and then the viewer."""

ALL_ROUND: Adjust[Trooper, Sighting, bool] = Adjust()
"""Whether a trooper has Line of Fire to a target whichever way it faces."""

COVER: Adjust[Trooper, Line, bool] = Adjust()
"""Whether the target of a line benefits from Partial Cover."""


class Scene(Positions):
    """The positions of an Order, and what can be seen from them."""

    def __init__(self, table: Table, order: Order) -> None:
        super().__init__(table, order)
        self._exposures: dict[PieceId, Exposure] = {}
        self._lines: dict[tuple[PieceId, PieceId, bool], list[Line]] = {}
        self._cover: dict[Line, bool] = {}
        self._attempts: dict[int, tuple[Declaration, list[Attempt]]] = {}

    def after(self, declaration: Declaration) -> "Scene":
        """The scene as it would be once this had been declared."""
        table = self.table
        for part in declaration.parts:
            if part.path:
                table = table.with_trooper(part.piece, at=part.path[-1], prone=part.postures[1])
        return Scene(table, self.order.adding(declaration))

    def attempts(self, declaration: Declaration) -> list[Attempt]:
        """Its rolls, worked out once for its sketches, its templates and its odds."""
        if id(declaration) not in self._attempts:
            self._attempts[id(declaration)] = declaration, list(declaration.attempts(self))
        return self._attempts[id(declaration)][1]

    def templates_on(self, trooper: Trooper) -> list[Declaration]:
        """The enemy's declarations that put it under a template."""
        return [
            each
            for each, covered in self._templates
            if trooper.id in covered and self.table[each.piece].seat != trooper.seat
        ]

    def lines(self, viewer: Trooper, target: Trooper, *, through_zones: bool = False) -> list[Line]:
        """Every Line of Fire between an activated trooper and an enemy, from `viewer`'s side."""
        key = viewer.id, target.id, through_zones
        if key not in self._lines:
            self._lines[key] = list(self._usable_lines(viewer, target, through_zones))
        return self._lines[key]

    def has_line(self, viewer: Trooper, target: Trooper) -> bool:
        return any(self._usable_lines(viewer, target))

    def within_notice(self, actor: Trooper) -> set[PieceId]:
        """Those standing who could see or hear it, or are attacked: a cheap first sifting."""
        earshot = ZONE_OF_CONTROL + self.stride(actor) + self.longest_stride
        return {
            *[piece for piece, stands in self._exposure(actor).items() if stands],
            *[each.id for each in self.table.troopers.around(actor.body, earshot)],
            *[piece for each in self.order.declarations for piece in each.targets],
            *[piece for _, covered in self._templates for piece in covered],
        }

    def clarity(
        self, viewer: Trooper, target: Trooper | None, line: Line, *, through_zones: bool = False
    ) -> Clarity:
        """Whether the viewer can use a line that nothing solid blocks, to a trooper or a spot."""
        veils = () if through_zones else self._veils
        zones = [zone for zone in veils if _lies_between(zone.area, line.viewer, line.target)]
        return CLARITY([*zones, viewer], Sighting(self, viewer, target, line), "clear")

    def faces(self, viewer: Trooper, target: Trooper | None, line: Line) -> bool:
        """Whether a trooper or a spot is in its front arc, or its facing does not matter."""
        return self._has_no_back(viewer) or self._in_arc(viewer, target, line)

    def sees(self, viewer: Trooper, target: Trooper) -> bool:
        """Whether it has a true Line of Fire, and not only a sense of where shots come from."""
        return any(not line.obscured for line in self._usable_lines(viewer, target))

    def visible(self, viewer: Trooper) -> list[Trooper]:
        return [each for each in self.opponents(viewer) if self.has_line(viewer, each)]

    def zones_on(self, line: Line) -> list[Zone]:
        """The zones that a line comes from, goes into or passes through."""
        zones = self.table.zones
        return [zone for zone in zones if _lies_between(zone.area, line.viewer, line.target)]

    def has_cover(self, line: Line) -> bool:
        """Each of a shooter's weapons asks it of the same lines."""
        if (covered := self._cover.get(line)) is None:
            target = self.table[line.target_id] if line.target_id else None
            lying = target and target.role == "trooper" and line.target.height == PRONE_HEIGHT
            from_below = bool(lying) and line.viewer.at[2] < line.target.at[2]
            covered = from_below or is_screened(self.table.terrain, line.viewer, line.target)
            covered = self._cover[line] = COVER([target] if target else [], line, covered)
        return covered

    @derived
    def _templates(self) -> list[tuple[Declaration, Collection[PieceId]]]:
        """They lie on the table until the Order is resolved."""
        declared = () if self.order.resolved else self.order.declarations
        return [(each, covered) for each in declared if (covered := each.covers(self))]

    @derived
    def _veils(self) -> list[Zone]:
        return [zone for zone in self.table.zones if CLARITY.concerns(zone)]

    @derived
    def _blockers(self) -> tuple[Cylinder, ...]:
        """One revealed in this Order blocks nothing yet: it would void what has been declared."""
        moving = (each.piece for each in self.order.declarations if each.moves)
        aside = {*self.order.actors, *moving, *self.table.unmasked}
        return tuple([each.body for each in self.table.troopers.figures if each.id not in aside])

    def _has_no_back(self, viewer: Trooper) -> bool:
        moved = viewer.id in self.order.routes
        return moved or self.was_concealed(viewer) or viewer.role != "trooper"

    def _in_arc(self, viewer: Trooper, target: Trooper | None, line: Line) -> bool:
        return in_front_arc(line.viewer, viewer.facing, line.target) or ALL_ROUND(
            [viewer], Sighting(self, viewer, target, line), False
        )

    def _usable_lines(
        self, viewer: Trooper, target: Trooper, through_zones: bool = False
    ) -> Iterable[Line]:
        lines = self._open_lines(viewer, target)
        if lines and (self._veils or CLARITY.concerns(viewer)):
            return self._unblocked(viewer, target, lines, through_zones)
        return lines

    def _unblocked(
        self, viewer: Trooper, target: Trooper, lines: Iterable[Line], through_zones: bool
    ) -> Iterator[Line]:
        for line in lines:
            clarity = self.clarity(viewer, target, line, through_zones=through_zones)
            if clarity != "blocked":
                yield replace(line, obscured=True) if clarity == "obscured" else line

    def _open_lines(self, viewer: Trooper, target: Trooper) -> Iterable[Line]:
        """The lines that nothing solid blocks, within the viewer's arc."""
        if self.began_engaged(viewer):
            starts = self.start(viewer), self.start(target)
            return [Line(*starts, target.id)] if touching(*starts) else ()
        if self.is_active(viewer):
            lines = [Line(body, target.body, target.id) for body in self._exposed(viewer, target)]
        else:
            lines = [Line(viewer.body, body, target.id) for body in self._exposed(target, viewer)]
        if not lines or self._has_no_back(viewer):
            return lines
        return (line for line in lines if self._in_arc(viewer, target, line))

    def _exposed(self, actor: Trooper, enemy: Trooper) -> Sequence[Cylinder]:
        """The actor's silhouette wherever on its route there is a clear line to the enemy."""
        seen = self._exposure(actor)
        if enemy.id not in seen:
            seen |= self._sweep(actor, [self.table[enemy.id]])
        return seen[enemy.id]

    def _exposure(self, actor: Trooper) -> Exposure:
        """The enemies on the table are swept at once, and any other only when it is asked for."""
        if actor.id not in self._exposures:
            enemies = enemies_among(actor, self.table.standing)
            self._exposures[actor.id] = self._sweep(actor, enemies)
        return self._exposures[actor.id]

    def _sweep(self, actor: Trooper, watchers: Sequence[Trooper]) -> Exposure:
        terrain, bodies = self.table.terrain, tuple([each.body for each in watchers])
        legs = self._legs.get(actor.id) or [(actor.body, (actor.at,))]
        sweeps = [exposures(terrain, *leg, bodies, self._blockers) for leg in legs]
        whole = reduce(lambda so_far, leg: list(map(add, so_far, leg)), sweeps)
        return dict(zip([each.id for each in watchers], whole, strict=True))
