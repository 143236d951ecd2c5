"""The Deployable Repeater and the FastPanda: Repeaters that a trooper leaves on the table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.hooks import Rule
from enfilade.engine.match import Match
from enfilade.engine.parameters import Values
from enfilade.games.infinity.hacking.area import REPEATER
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attacks import UNLOADED
from enfilade.games.infinity.sequence.attempts import Outcome
from enfilade.games.infinity.sequence.concealment import add_piece, set_down
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.movement import mover, obstacles_for
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.states import inflict, use_up
from enfilade.games.infinity.special.ammunition import COMMS_EQUIPMENT
from enfilade.games.infinity.special.mines import place_parameter, spot_beside
from enfilade.games.infinity.table import Sketch, Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Path, inches, nearest_standing_place

PANDA_RUN = inches(8)

DEPLOY = Skill("Deploy", "short", "Leave a Repeater on the table.", aro=True, attack=True)
DEPLOYABLE_REPEATER = RULES.equipment(
    "Deployable Repeater",
    "Three times, may leave a Repeater in base contact.",
    grants=(COMMS_EQUIPMENT,),
)
FASTPANDA = RULES.equipment(
    "FastPanda", "Once, may send a Repeater running up to 8″.", grants=(COMMS_EQUIPMENT,)
)

_CARRIED = {DEPLOYABLE_REPEATER.name: 3, FASTPANDA.name: 1}
_DEVICE = Profile(
    "", s=1, structure=True, equipment=(REPEATER.name,), rules=RULES.expand([REPEATER.name])
)


@dataclass(frozen=True)
class Deployment(Declaration):
    """The device takes the `run`, and stays at its end or, if that is taken by then, beside it."""

    device: str
    run: Path

    def describe(self, table: Table) -> str:
        return f"{DEPLOY.name} {self.device}"

    def sketches(self, scene: Scene) -> Iterator[Sketch]:
        yield Sketch("path", self.run, scene.table[self.piece].seat, self.device)

    def begin(self, match: Match[Table]) -> None:
        use_up(match, self.piece, self.device)
        if not _left(match.table[self.piece], RULES[self.device]):
            inflict(match, self.piece, UNLOADED.name)

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        table, profile = match.table, _DEVICE.changed(name=self.device)
        placed = _as_device(table[self.piece]).changed(id="", at=self.run[-1])
        if at := nearest_standing_place(table.terrain, placed.body, obstacles_for(table, placed)):
            device = add_piece(match, table[self.piece], profile, "deployable")
            set_down(match, device, at, 0, "model", "")


@DEPLOY.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    for device, option in ((DEPLOYABLE_REPEATER, _dropping), (FASTPANDA, _sending)):
        carried = device.name in trooper.rules and _left(trooper, device)
        if carried and (scene.is_active(trooper) or scene.visible(trooper)):
            yield option(scene, trooper)


def _dropping(scene: Scene, trooper: Trooper) -> Option[Declaration]:
    place, name = place_parameter(trooper, trooper.at), DEPLOYABLE_REPEATER.name

    def declare(values: Values) -> Deployment:
        spot = spot_beside(scene, trooper, values[place])
        return Deployment(DEPLOY, trooper.id, name, (trooper.at, spot))

    hint = f"Leave a Repeater in base contact. {_left(trooper, DEPLOYABLE_REPEATER)} left."
    return Option(name, name, "support", declare, [place], hint=hint)


def _sending(scene: Scene, trooper: Trooper) -> Option[Declaration]:
    """The route is drawn from the trooper's centre, so it is longer by the way to its side."""
    limit, name = PANDA_RUN + trooper.body.radius + _DEVICE.radius, FASTPANDA.name
    route = mover(scene.table, _as_device(trooper), limit).parameter(trooper.id, "Its route")

    def declare(values: Values) -> Deployment:
        return Deployment(DEPLOY, trooper.id, name, values[route].path)

    return Option(name, name, "support", declare, [route], hint=FASTPANDA.summary)


def _left(trooper: Trooper, device: Rule) -> int:
    return _CARRIED[device.name] - trooper.uses.count(device.name)


def _as_device(trooper: Trooper) -> Trooper:
    return trooper.changed(profile=_DEVICE, presence="model", prone=False, states=())
