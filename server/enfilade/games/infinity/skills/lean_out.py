"""Lean Out: a BS Attack from just beyond the edge that a trooper stands at."""

from collections.abc import Iterator
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.match import Match
from enfilade.games.infinity.events.states import Granted
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.declarations import Combined, Declaration, Skill
from enfilade.games.infinity.sequence.lines import Line
from enfilade.games.infinity.sequence.offers import ways_to_declare
from enfilade.games.infinity.sequence.scene import COVER, Scene
from enfilade.games.infinity.skills.bs_attack import BS_ATTACK
from enfilade.games.infinity.skills.move import Move
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import distance
from enfilade.geometry.heights import Brink, brinks
from enfilade.tabletop import Journey

LEAN_OUT = Skill(
    "Lean Out",
    "entire order",
    "Shoot from over the edge of a roof, at enemies close below, who may shoot back.",
    attack=True,
    needs_sight=True,
    full_rules=True,
)
AT_THE_PARAPET = RULES.define("At the Parapet", "It has Partial Cover from below as it leans out.")


@AT_THE_PARAPET.on(COVER)
def _sheltered(bearer: Trooper, line: Line, covered: bool) -> bool:
    return covered or line.viewer.at[2] < bearer.at[2]


@dataclass(frozen=True)
class Lean(Move):
    parapet: bool = False

    def describe(self, table: Table) -> str:
        return LEAN_OUT.name

    def begin(self, match: Match[Table]) -> None:
        if self.parapet:
            match.emit(Granted(self.piece, AT_THE_PARAPET.name))
        super().begin(match)


@LEAN_OUT.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    """At a corner, the edge that shows more enemies comes first."""
    if not trooper.at[2]:
        return
    upright = trooper.posed(trooper.at, prone=False)
    edges = brinks(scene.table.terrain, upright)
    leans = [_lean(trooper, edge) for edge in edges if 2 * edge.parapet <= upright.height]
    leans.sort(key=lambda each: -len(scene.after(each).visible(trooper)))
    for lean, edge in zip(leans, ("", ", over the other edge"), strict=False):
        for shot in ways_to_declare(scene.after(lean), trooper, BS_ATTACK):
            if not shot.barred:
                yield _option(lean, shot, edge)


def _lean(trooper: Trooper, edge: Brink) -> Lean:
    journey = Journey((trooper.at, edge.at, trooper.at), distance(trooper.at, edge.at))
    prone = trooper.prone
    return Lean(LEAN_OUT, trooper.id, journey, trooper.facing, prone, prone, bool(edge.parapet))


def _option(lean: Lean, shot: Option[Declaration], edge: str) -> Option[Declaration]:
    name = shot.label.replace(BS_ATTACK.name, LEAN_OUT.name + edge)
    return Option(
        name,
        name,
        "attack",
        lambda values: Combined(LEAN_OUT, lean.piece, (lean, shot.declare(values))),
        shot.parameters,
    )
