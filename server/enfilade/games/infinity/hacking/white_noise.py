"""White Noise, and its zone, which blinds only those who wear a Multispectral Visor."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Bearer
from enfilade.engine.match import Match
from enfilade.engine.parameters import Template, Values
from enfilade.games.infinity.events.states import ZonePlaced
from enfilade.games.infinity.hacking.area import Relayed, concealed_among, nodes_of
from enfilade.games.infinity.hacking.programs import Program
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.positions import ZONE_OF_CONTROL
from enfilade.games.infinity.sequence.scene import CLARITY, Clarity, Scene, Sighting
from enfilade.games.infinity.sequence.states import brief_state, inflict
from enfilade.games.infinity.sequence.templates import CIRCULAR
from enfilade.games.infinity.special.multispectral_visor import VISOR_L1, VISOR_L2
from enfilade.games.infinity.special.negative_feedback import overrides
from enfilade.games.infinity.special.visibility import DIMS, REFLECTIVE
from enfilade.games.infinity.table import Sketch, Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.games.infinity.zones import Zone, column
from enfilade.geometry import Point, distance
from enfilade_protocol.base import Modifier

WHITE_NOISE = Program(
    "White Noise", "Pass a WIP Roll to place a round zone that blinds visors until the turn ends."
)
WHITE_NOISE_ZONE = RULES.define(
    "White Noise Zone", "A Zero Visibility Zone, but only for those with a Multispectral Visor."
)
RUNNING = brief_state(
    "Running White Noise", "Negative Feedback: its camouflage is off until the turn ends."
)
overrides(RUNNING)


@dataclass(frozen=True)
class Jamming(Relayed):
    centre: Point

    def sketches(self, scene: Scene) -> Iterator[Sketch]:
        seat = scene.table[self.piece].seat
        yield Sketch.circle(self.centre, CIRCULAR.length, seat, WHITE_NOISE.name)

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        yield self.wip_roll(scene)

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        if outcomes[0].succeeded:
            area = column(self.centre, CIRCULAR.length, "smoke")
            rules, turn = (WHITE_NOISE_ZONE.name, REFLECTIVE.name), match.table.turns_played
            match.emit(ZonePlaced(Zone(WHITE_NOISE.name, area, rules, until=turn)))
            inflict(match, self.piece, RUNNING.name)


@WHITE_NOISE.offer
def _offer(scene: Scene, hacker: Trooper) -> Iterator[Option[Declaration]]:
    nodes = nodes_of(scene, hacker)
    reach = max(round(distance(hacker.at, node.at)) + _leeway(node) for node in nodes)
    aim = Template("aim", "Centre", hacker.at, reach, CIRCULAR.outline, "aim", hacker.at)

    def declare(values: Values) -> Jamming:
        x, y, _ = values[aim]
        for node in nodes:
            if any(distance(b.at, (x, y, b.at[2])) <= _leeway(node) for b in scene.course(node)):
                unmasks = concealed_among(hacker, [node])
                return Jamming(WHITE_NOISE.skill, hacker.id, WHITE_NOISE, unmasks, (x, y, 0))
        raise Refusal("The whole template must be inside the Hacking Area.")

    yield Option(WHITE_NOISE.name, WHITE_NOISE.name, "support", declare, [aim])


def _leeway(node: Trooper) -> int:
    """How far from a node's centre the template's may be."""
    return node.body.radius + ZONE_OF_CONTROL - CIRCULAR.length


def _wears_visor(trooper: Trooper) -> bool:
    return VISOR_L1.name in trooper.rules or VISOR_L2.name in trooper.rules


@WHITE_NOISE_ZONE.on(CLARITY)
def _dazzle(zone: Bearer, sighting: Sighting, clarity: Clarity) -> Clarity:
    if clarity == "blocked" or not _wears_visor(sighting.viewer):
        return clarity
    return sighting.veiled


@WHITE_NOISE_ZONE.on(DIMS)
def _fire_blind(zone: Zone, viewer: Trooper) -> Iterator[Modifier]:
    if _wears_visor(viewer):
        yield Modifier(label=WHITE_NOISE_ZONE.name, value=-6)
