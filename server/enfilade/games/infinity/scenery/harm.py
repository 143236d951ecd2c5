"""Damaged and Destroyed scenery, and its repair."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.match import Match
from enfilade.engine.match_events import Rolled
from enfilade.games.infinity.events.scenery import DoorStuck, ItemChanged
from enfilade.games.infinity.profiles import Mode, Profile
from enfilade.games.infinity.rolls import D20
from enfilade.games.infinity.scenery.buildings import reassess
from enfilade.games.infinity.scenery.gates import opening_in
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.offers import special_offer
from enfilade.games.infinity.sequence.saves import Hit, Save, saves_against
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.activate import DoorMoved
from enfilade.games.infinity.special.first_aid import ENGINEER
from enfilade.games.infinity.structures import Item, Opening
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import MM, Point, horizontal_distance
from enfilade.geometry.heights import nearest_on
from enfilade.geometry.measures import depth_inside, grown
from enfilade_protocol.base import Modifier

MEND = Skill("Repair scenery", "short", "Pass a WIP Roll to give Damaged scenery 1 STR back.")

_EAVES = 20 * MM
"""A roof is hit at least this far from its edge, so that a base fits under the hole."""


def point_of_impact(item: Item, near: Point) -> Opening:
    if item.is_roof:
        (roof,) = item.prisms
        inner, at = replace(roof, polygon=grown(roof.polygon, -_EAVES)), (*near[:2], roof.top)
        within = depth_inside(inner.polygon, *near[:2]) >= 0
        return Opening(at if within else nearest_on(inner, at), 0, roof.height)
    floor = min(prism.base for prism in item.prisms)
    openings = (opening_in(prism, near) for prism in item.prisms if prism.base == floor)
    return min(openings, key=lambda opening: horizontal_distance(opening.at, near))


def batter(
    match: Match[Table], attacker: Trooper, number: int, mode: Mode, at: Point, hits: Sequence[bool]
) -> None:
    """Each of the `hits` says whether it is a Critical. The item rolls as a trooper would."""
    item = match.table.scenery[number]
    if item.destroyed or not hits:
        return
    made = item.profile
    profile = Profile(item.name, arm=made.arm, bts=made.bts, w=made.structure, structure=True)
    target, damage = Trooper("", 0, 0, profile), attacker.profile.damage_with(mode)
    saves = [s for hit in hits for s in saves_against(Hit(target, mode, damage, critical=hit))]
    lost = item.lost
    while saves and lost <= made.structure:
        save = saves.pop(0)
        if save.wounds and (save.bypassed or not _passes(match, attacker.seat, item, save)):
            lost += save.wounds
            saves += [save.changed(bypassed=False)] * save.repeats
    if lost > item.lost:
        item = replace(item, lost=lost)
        if item.destroyed and item.prisms and (item.building or item.is_roof):
            item = replace(item, breach=point_of_impact(item, at))
        _record(match, number, item)


def _passes(match: Match[Table], seat: int, item: Item, save: Save) -> bool:
    dice = match.roll(1, D20)
    passed = dice.total in save.passing
    match.emit(
        Rolled(
            f"{item.name}: {save.armour.label} Roll against Damage {save.damage}",
            seat,
            dice,
            None,
            ("success" if passed else "failure",),
            save.terms,
            f"{save.passing.start} or more",
            "unharmed" if passed else "failed",
        )
    )
    return passed


def _record(match: Match[Table], number: int, item: Item) -> None:
    """A Damaged door stays as it is, and a Destroyed one is gone."""
    match.emit(ItemChanged(number, item, f"{'has' if item.works else 'is'} {item.condition}"))
    if item.building:
        reassess(match, item.building)
    if item.door is not None:
        match.emit(DoorStuck(item.door, stuck=not item.works))
        if item.destroyed and not match.table.doors[item.door].open:
            match.emit(DoorMoved(item.door, open=True))


@dataclass(frozen=True)
class Mending(Declaration):
    number: int

    def describe(self, table: Table) -> str:
        return f"{MEND.name}: {table.scenery[self.number].name}"

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        wip = Modifier(label="WIP", value=scene.table[self.piece].profile.wip)
        yield Attempt(declaration=self, attribute=wip)

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        item = match.table.scenery[self.number]
        if outcomes[0].succeeded and not (item.works or item.destroyed):
            _record(match, self.number, replace(item, lost=item.lost - 1))


@special_offer(ENGINEER, MEND)
def _offer(scene: Scene, engineer: Trooper) -> Iterator[Option[Declaration]]:
    for number, item in enumerate(scene.table.scenery):
        if not (item.works or item.destroyed) and item.is_touched_by(engineer.body):
            yield plain_option(f"Repair {item.name}", "support", Mending(MEND, engineer.id, number))
