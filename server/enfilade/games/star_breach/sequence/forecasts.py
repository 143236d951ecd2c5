"""What a player is told of a ranged attack before declaring it."""

from itertools import chain

from enfilade.engine.state import PieceId
from enfilade.games.star_breach.sequence.chances import formula, percent_to_beat, total
from enfilade.games.star_breach.sequence.down import can_be_pinned
from enfilade.games.star_breach.sequence.outlook import Outlook
from enfilade.games.star_breach.sequence.shooting import (
    Attack,
    attack_marks,
    gains_by_going_down,
    under_fire,
)
from enfilade.games.star_breach.sequence.shots import HALF_RANGE, attack_terms, dodge_terms
from enfilade.games.star_breach.stats import stats
from enfilade.games.star_breach.table import Table
from enfilade.geometry import gap, gap_to_point
from enfilade_protocol.prompts import Band, Forecast, Preview, Ranging


def preview_attack(table: Table, attack: Attack) -> Preview:
    forecasts, notes, outlooks, ducking = [], [], dict[PieceId, Outlook](), set[PieceId]()
    for shot in attack.every_shot(table):
        weapon, target = shot.weapon, shot.target
        aim, dodge = attack_terms(shot), dodge_terms(shot)
        chance = f"{formula(aim)}, {percent_to_beat(aim, dodge)}% to hit"
        forecasts += [
            Forecast(
                label=f"{weapon.name} ×{weapon.rolls} at {target.name}", terms=aim, goal=chance
            ),
            Forecast(label=f"{target.name} dodges", terms=dodge, goal=formula(dodge)),
        ]
        outlook = outlooks.get(target.id) or Outlook.of(table, target)
        outlooks[target.id] = under_fire(outlook, shot, total(aim) - total(dodge))
        armour = stats(table, target).armour
        notes.append(f"{target.name} has armour {armour} and {target.health} health.")
        if not table.opposed(shot.shooter.seat, target.seat):
            notes.append(f"{target.name} is on your side.")
        elif gains_by_going_down(shot):
            notes.append(f"{target.name} may still go Down.")
            ducking.add(target.id)
    caught = {piece for volley in attack.volleys if volley.spread for piece in volley.targets}
    odds = (
        outlook.odds(
            table[attack.shooter].seat,
            hits=True,
            pins=piece in caught and can_be_pinned(table, outlook.soldier),
            avoidable=piece in ducking,
        )
        for piece, outlook in outlooks.items()
    )
    return Preview(
        forecasts=tuple(forecasts),
        odds=tuple(chain.from_iterable(odds)),
        ranges=_ranges(table, attack),
        notes=tuple(dict.fromkeys(notes)),
        marks=attack_marks(table, attack),
        touched=tuple(outlooks) if any(volley.spread for volley in attack.volleys) else (),
    )


def _ranges(table: Table, attack: Attack) -> tuple[Ranging, ...]:
    body = table[attack.shooter].body
    return tuple(
        Ranging(
            label=volley.weapon.name,
            distance=gap_to_point(body, volley.aim)
            if volley.spread
            else gap(body, table[volley.targets[0]].body),
            bands=(
                Band(reach=volley.weapon.reach // 2, modifier=HALF_RANGE.value),
                Band(reach=volley.weapon.reach, modifier=0),
            ),
        )
        for volley in dict.fromkeys(attack.volleys)
    )
