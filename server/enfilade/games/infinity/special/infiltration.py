"""Deploying beyond the Deployment Zone: Infiltration, Forward and Mechanized Deployment."""

from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Rule
from enfilade.engine.match_events import Noted
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.deployment import (
    AMENDS_BATCH,
    PLACING,
    ZONES,
    Batch,
    Placing,
)
from enfilade.games.infinity.sequence.entry import edge_of, home_zone
from enfilade.games.infinity.sequence.positions import in_zone_of_control
from enfilade.games.infinity.sequence.throwing import normal_roll
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Polygon, base_inside, inches
from enfilade_protocol.base import Modifier

Zones = tuple[Polygon, ...]


def _infiltration(name: str, mod: int, where: str, *, compulsory: bool = False) -> Rule:
    rule = RULES.skill(
        name,
        f"{where} the enemy's half, outside its Deployment Zone, by a PH{mod:+} Roll. "
        "Failing leaves it a model at the edge of its own zone.",
    )

    @rule.on(ZONES)
    def _up_to_the_enemy(bearer: Trooper, table: Table, zones: Zones) -> Zones:
        scenario, edge = table.scenario, edge_of(table, bearer.seat)
        near, far = scenario.depth // 2 * compulsory, scenario.depth - table.scenario.zone_depth
        return (() if compulsory else zones) + scenario.strips(edge, near, far)

    @rule.on(PLACING)
    def _roll(bearer: Trooper, placing: Placing) -> None:
        """The roll is secret, since a marker's PH is, and a hidden trooper's very presence."""
        match, table = placing.match, placing.table
        if base_inside(bearer.body, table.scenario.half(edge_of(table, bearer.seat))):
            return
        terms = Modifier(label="PH", value=bearer.profile.ph), Modifier(label=name, value=mod)
        if not normal_roll(match, bearer, f"{name} Roll", *terms, secret=True):
            placing.piece, placing.falls_back = bearer.changed(presence="model", guise=""), True
            text = f"{bearer.profile.name} fails its Infiltration Roll."
            match.emit(Noted(text, bearer.seat, "bad"))

    return rule


_FREELY = "Deploys anywhere in its own half; or in"
INFERIOR_INFILTRATION = _infiltration(
    "Inferior Infiltration", -3, "Must deploy in", compulsory=True
)
INFILTRATION = _infiltration("Infiltration", -3, _FREELY)
SUPERIOR_INFILTRATION = _infiltration("Superior Infiltration", 3, _FREELY)
FORWARD_DEPLOYMENT = RULES.skill(
    "Forward Deployment L1", "Deploys up to 4″ beyond its Deployment Zone."
)
MECHANIZED_DEPLOYMENT = RULES.skill(
    "Mechanized Deployment",
    "Deploys anywhere in its own half, with all who do so in the Zone of Control of one of them.",
)


@FORWARD_DEPLOYMENT.on(ZONES)
def _a_little_further(bearer: Trooper, table: Table, zones: Zones) -> Zones:
    return zones + table.scenario.strips(
        edge_of(table, bearer.seat), 0, table.scenario.zone_depth + inches(4)
    )


@MECHANIZED_DEPLOYMENT.on(ZONES)
def _own_half(bearer: Trooper, table: Table, zones: Zones) -> Zones:
    return zones + table.scenario.strips(edge_of(table, bearer.seat), 0, table.scenario.depth // 2)


@MECHANIZED_DEPLOYMENT.on(AMENDS_BATCH)
def _dismount_together(bearer: Trooper, table: Table, batch: Batch) -> Batch:
    deployed = (each for each in (*table.force(bearer.seat), *batch) if each.able)
    carried = [each for each in deployed if MECHANIZED_DEPLOYMENT.name in each.rules]
    ahead = [each for each in carried if not base_inside(each.body, home_zone(table, each.seat))]
    if ahead and not any(
        all(in_zone_of_control(centre.body, each.body) for each in ahead) for centre in carried
    ):
        raise Refusal(
            "All who use Mechanized Deployment must be in the Zone of Control of one of them."
        )
    return batch
