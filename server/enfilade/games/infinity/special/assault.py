"""Assault: both MOV values and a CC Attack, as one Entire Order."""

from collections.abc import Iterator, Sequence

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.parameters import Path, Split, Values
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.declarations import Combined, Declaration, Skill
from enfilade.games.infinity.sequence.ground import mov
from enfilade.games.infinity.sequence.movement import Advance, may_stand, meetable
from enfilade.games.infinity.sequence.offers import special_offer
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.cc_attack import CC_ATTACK, Style, cc_modes, cc_option
from enfilade.games.infinity.skills.move import Move
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import TOLERANCE, bearing, gap
from enfilade.tabletop import Journey

ASSAULT = RULES.skill(
    "Assault", "May spend an Entire Order to charge both its MOV values, and strike at -3."
)
CHARGE = Skill(
    ASSAULT.name,
    "entire order",
    "Move both MOV values into base contact with an enemy in sight, and strike at CC−3.",
    movement=True,
    attack=True,
    travels=True,
    needs_sight=True,
)
_MOMENTUM = Style(ASSAULT.name, attack=-3)


@special_offer(ASSAULT, CHARGE)
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    """Without measuring it may be declared at any distance, and is a Move if it falls short."""
    table, upright = scene.table, trooper.changed(prone=False)
    advance = Advance(table, upright, sum(mov(table, trooper)))
    enemies = [
        enemy
        for enemy in scene.opponents(trooper)
        if not enemy.concealed
        and (
            gap(trooper.body, enemy.body) <= advance.limit + TOLERANCE
            or not table.scenario.measuring
        )
        and scene.sees(trooper, enemy)
    ]
    enemies.sort(key=lambda enemy: (enemy.null, gap(trooper.body, enemy.body)))
    for enemy in enemies if may_stand(table, trooper) else ():
        path = advance.find([enemy.at]).path
        if enemy.id in meetable(table, upright, path[-1]) or not table.scenario.measuring:
            for mode in cc_modes(scene, trooper):
                blow = cc_option(scene, trooper, mode, enemies, _MOMENTUM)
                yield _option(scene, trooper, advance.parameter(path), blow, enemies)
            return


def _option(
    scene: Scene,
    trooper: Trooper,
    route: Path[Journey],
    blow: Option[Declaration],
    enemies: Sequence[Trooper],
) -> Option[Declaration]:
    """The route names the target, so the Burst is not asked about."""
    split, *styles = blow.parameters
    assert isinstance(split, Split)

    def declare(values: Values) -> Declaration:
        journey = values[route]
        met = meetable(scene.table, trooper.changed(prone=False), journey.end)
        target = next((enemy for enemy in enemies if enemy.id in met), None)
        facing = bearing(journey.end, (target or enemies[0]).at)
        charge = Move(CHARGE, trooper.id, journey, facing, was_prone=trooper.prone)
        if target:
            chosen = Values(
                {split: {target.id: split.total}} | {each: values[each] for each in styles}
            )
            return Combined(CHARGE, trooper.id, (charge, blow.declare(chosen)))
        if scene.table.scenario.measuring:
            raise Refusal("The route must end in base contact with an enemy that it sees now.")
        return charge

    name = blow.label.replace(CC_ATTACK.name, CHARGE.name, 1)
    return Option(name, name, "attack", declare, [route, *styles])
