"""Whom a soldier can assault, and by what route."""

from enfilade.engine.hooks import Adjust
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.rulebook import in_force
from enfilade.games.star_breach.sequence.chances import (
    chance_to_beat,
    formula,
    percent_to_beat,
    total,
)
from enfilade.games.star_breach.sequence.combat import Blow, combat_terms, combat_weapons
from enfilade.games.star_breach.sequence.movement import (
    move_limit,
    mover_for,
    pace_of,
    preview_journey,
)
from enfilade.games.star_breach.sequence.outlook import Outlook
from enfilade.games.star_breach.sequence.wounds import Impact
from enfilade.games.star_breach.sight import has_high_ground, sees
from enfilade.games.star_breach.table import Order, Soldier, Table
from enfilade.geometry import TOLERANCE, contact_within, horizontal_gap
from enfilade.tabletop import Journey
from enfilade_protocol.prompts import Forecast, Odds, Preview

CAN_BE_CHARGED: Adjust[Soldier, Table, bool] = Adjust()


def charges(
    table: Table, soldier: Soldier, enemies: list[Soldier], *, running: bool
) -> dict[PieceId, Journey]:
    """A route into contact with each of the enemies that it can see and reach."""
    body, limit = soldier.body, move_limit(table, soldier, Order.ASSAULT, running=running)
    close = [enemy for enemy in enemies if horizontal_gap(body, enemy.body) <= limit + TOLERANCE]
    if not close:
        return {}
    mover = mover_for(table, soldier, Order.ASSAULT, running=running)
    climbs = pace_of(table, soldier, Order.ASSAULT, running=running).assaults_high_ground
    way = mover.mobility, mover.obstacles, limit
    return {
        enemy.id: Journey(route.path, route.cost, route.drops)
        for enemy in close
        if (climbs or not has_high_ground(enemy, soldier))
        and sees(table, soldier, enemy)
        and CAN_BE_CHARGED(in_force(table, enemy), table, True)
        and (route := contact_within(table.terrain, body, enemy.body, *way))
    }


def preview_charge(table: Table, soldier: Soldier, enemy: Soldier, journey: Journey) -> Preview:
    """The odds are those of the first round, in which each fights with its suggested weapon."""
    foe = Outlook.of(table, enemy).paying_tolls(Impact(enemy, "combat", soldier))
    unmet = Outlook.of(table, soldier)
    own = unmet.paying_tolls(Impact(soldier, "combat", enemy)).or_else(unmet, chance=foe.exposure)
    attack, defence = _blow(own, foe), _blow(foe, own)
    mine, theirs = combat_terms(attack), combat_terms(defence)
    edge = total(mine) - total(theirs)
    won = chance_to_beat(edge) * own.exposure * foe.exposure
    odds = (
        Odds(
            label=f"{soldier.name} wins the first round", chance=won, wanted=True, piece=soldier.id
        ),
        *foe.struck(attack.impact, edge).or_else(foe, chance=own.exposure).odds(soldier.seat),
        *own.struck(defence.impact, -edge).or_else(own, chance=foe.exposure).odds(soldier.seat),
    )
    chance = f"{formula(mine)}, {percent_to_beat(mine, theirs)}% to win"
    forecasts = (
        Forecast(label=f"{soldier.name} in close combat", terms=mine, goal=chance),
        Forecast(label=f"{enemy.name} in close combat", terms=theirs, goal=formula(theirs)),
    )
    preview = preview_journey(table, soldier, journey)
    notes = *preview.notes, "The odds are for the first round, with no answering shot."
    return preview.changed(forecasts=forecasts, odds=odds, notes=notes)


def _blow(fighter: Outlook, opponent: Outlook) -> Blow:
    """A toll may leave the fighter walking wounded."""
    soldier = fighter.soldier
    health = min((each.health for each, _ in fighter.plights if each.exposed), default=1)
    weakened = soldier if health == soldier.health else soldier.changed(health=health)
    return Blow(fighter.table, weakened, combat_weapons(soldier)[0], opponent.soldier)
