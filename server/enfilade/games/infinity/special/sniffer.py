"""The Sniffer: a deployable that widens its side's Sensor Areas."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.match import Match
from enfilade.engine.parameters import Values
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attacks import UNLOADED
from enfilade.games.infinity.sequence.attempts import Outcome
from enfilade.games.infinity.sequence.concealment import add_piece, set_down
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.movement import obstacles_for
from enfilade.games.infinity.sequence.offers import special_offer
from enfilade.games.infinity.sequence.positions import in_zone_of_control
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.states import inflict, use_up
from enfilade.games.infinity.special.ammunition import COMMS_EQUIPMENT
from enfilade.games.infinity.special.camouflage import EXPOSES
from enfilade.games.infinity.special.mines import place_parameter, spot_beside
from enfilade.games.infinity.special.sensor import RELAYS, SENSOR
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Point, nearest_standing_place

CARRIED = 3

SNIFFER = RULES.equipment(
    "Sniffer", "Has three Sniffers to put down, for allies with Sensor.", grants=(COMMS_EQUIPMENT,)
)
SNIFFING = RULES.define(
    "Sniffing",
    "Allies with Sensor use its Zone of Control as their own.",
    grants=(COMMS_EQUIPMENT,),
)
PLACE_SNIFFER = Skill("Place a Sniffer", "short", SNIFFING.summary, aro=True, attack=True)


@dataclass(frozen=True)
class PlaceSniffer(Declaration):
    spot: Point

    def begin(self, match: Match[Table]) -> None:
        use_up(match, self.piece, SNIFFER.name)
        if match.table[self.piece].uses.count(SNIFFER.name) == CARRIED:
            inflict(match, self.piece, UNLOADED.name)

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        """If someone has moved onto the spot since it was declared, it goes beside them."""
        rules = RULES.expand([SNIFFING.name])
        profile = Profile(SNIFFER.name, s=1, structure=True, skills=rules[:1], rules=rules)
        device = add_piece(match, match.table[self.piece], profile, "deployable")
        body, obstacles = device.body.moved_to(self.spot), obstacles_for(match.table, device)
        if at := nearest_standing_place(match.table.terrain, body, obstacles):
            set_down(match, device, at, 0, "model", "")


@special_offer(SNIFFER, PLACE_SNIFFER)
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    left = CARRIED - trooper.uses.count(SNIFFER.name)
    if left and (scene.is_active(trooper) or scene.visible(trooper)):
        place = place_parameter(trooper, trooper.at)

        def declare(values: Values) -> PlaceSniffer:
            return PlaceSniffer(
                PLACE_SNIFFER, trooper.id, spot_beside(scene, trooper, values[place])
            )

        name, hint = PLACE_SNIFFER.name, f"{SNIFFING.summary} {left} left."
        yield Option(name, name, "support", declare, [place], hint=hint)


@SNIFFING.on(RELAYS)
def _relay(bearer: Trooper, _: None, relays: bool) -> bool:
    return True


@SNIFFING.on(EXPOSES)
def _keep_track(bearer: Trooper, hiding: tuple[Scene, Trooper]) -> Iterator[str]:
    scene, enemy = hiding
    listening = any(SENSOR.name in ally.rules for ally in scene.table.force(bearer.seat))
    if listening and in_zone_of_control(bearer.body, enemy.body):
        yield "It is in the Zone of Control of an enemy Sniffer."
