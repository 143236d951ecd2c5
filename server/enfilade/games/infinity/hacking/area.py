"""The Hacking Area: a Hacker's own Zone of Control, and those of the Repeaters that it can use."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from enfilade.engine.hooks import Adjust
from enfilade.engine.match import Match
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.infinity.hacking.programs import Run, is_hacker
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.concealment import expose
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.special.ammunition import COMMS_EQUIPMENT
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper

OUT_OF_AREA = "the target is outside the Hacking Area"

RELAYS: Adjust[Trooper, None, bool] = Adjust()
"""Whether Hackers can work through a piece."""

REPEATER = RULES.equipment(
    "Repeater",
    "Allied Hackers work in its Zone of Control. So do enemy Hackers near it, against a Firewall.",
    grants=(COMMS_EQUIPMENT,),
)


@REPEATER.on(RELAYS)
def _relay(bearer: Trooper, _: None, relays: bool) -> bool:
    return True


class Link(Frozen, frozen=True):
    """A way to a target. The `node` is the Hacker itself, or a Repeater."""

    node: Trooper
    hostile: bool = False


def link_to(
    scene: Scene, hacker: Trooper, target: Trooper, without: Collection[PieceId] = ()
) -> Link | None:
    """The way that costs least: a concealed Repeater is revealed, and an enemy's has a Firewall."""
    for node in nodes_of(scene, hacker):
        if node.id not in without and scene.come_near(node, target):
            return Link(node)
    for node in RELAYS.concerned(scene.table.standing):
        usable = node.seat != hacker.seat and not node.concealed and RELAYS([node], None, False)
        if usable and scene.come_near(hacker, node):
            hackers_anywhere = is_hacker(target) and target.seat == node.seat
            if hackers_anywhere or scene.come_near(node, target):
                return Link(node, hostile=True)
    return None


def nodes_of(scene: Scene, hacker: Trooper) -> list[Trooper]:
    """The Hacker, and then its side's Repeaters, the concealed ones last."""
    repeaters = [
        piece
        for piece in RELAYS.concerned(scene.table.in_public_order)
        if piece.seat == hacker.seat
        and (piece.on_table or piece.concealed)
        and RELAYS([piece], None, False)
    ]
    return [hacker, *sorted(repeaters, key=lambda piece: piece.concealed)]


@dataclass(frozen=True)
class Relayed(Run):
    """A program that works in the Hacking Area. It `unmasks` the concealed Repeaters it uses."""

    unmasks: tuple[PieceId, ...]

    @property
    def notes(self) -> tuple[str, ...]:
        return ("This reveals the Repeater that it goes through.",) if self.unmasks else ()

    def begin(self, match: Match[Table]) -> None:
        for piece in self.unmasks:
            expose(match, piece)

    def link(self, scene: Scene, target: Trooper) -> Link | None:
        """A Repeater that has stayed concealed is of no use, wherever the target has gone."""
        hacker = scene.table[self.piece]
        unused = set(concealed_among(hacker, nodes_of(scene, hacker))) - set(self.unmasks)
        return link_to(scene, hacker, target, without=unused)


def concealed_among(hacker: Trooper, nodes: Iterable[Trooper]) -> tuple[PieceId, ...]:
    return tuple(dict.fromkeys(n.id for n in nodes if n.concealed and n.id != hacker.id))
