"""Compartment: those inside a lift or a Landing Craft may Dodge out when it is attacked."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.match import Match
from enfilade.games.infinity.events.order import Moved
from enfilade.games.infinity.events.states import Granted
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.movement import obstacles_for
from enfilade.games.infinity.sequence.offers import OPTIONS, Offering
from enfilade.games.infinity.sequence.positions import is_mobile
from enfilade.games.infinity.sequence.reactions import GAINS_ARO, Approach
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.dodge import DODGE, evasion
from enfilade.games.infinity.structures import Item
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import nearest_standing_place

UNDER_ATTACK = RULES.define("Compartment", "What it is in is under attack, and it may Dodge out.")


@dataclass(frozen=True)
class BailingOut(Declaration):
    number: int

    @property
    def moves(self) -> bool:
        return True

    def describe(self, table: Table) -> str:
        return f"{DODGE.name}: out of {table.scenery[self.number].name}"

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        yield evasion(scene, self)

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        if outcomes[0].succeeded and is_mobile(trooper := match.table[self.piece]):
            put_out(match, trooper, match.table.scenery[self.number])


def occupants(table: Table, item: Item) -> list[Trooper]:
    """The hidden are among them."""
    present = (each for each in table.in_public_order if each.on_table or each.concealed)
    return [each for each in present if item.encloses(each.body)]


def takes(item: Item, pieces: Iterable[Trooper]) -> bool:
    """Whether its Capacity is enough. Equipment takes no room, but a marker may be a trooper."""
    passengers = (each for each in pieces if each.role == "trooper" or each.concealed)
    return item.profile.holds([each.outline.s for each in passengers])


def alarm(match: Match[Table], number: int) -> None:
    """An attack has been declared on that item."""
    inside = occupants(match.table, match.table.scenery[number])
    match.emit(
        *(Granted(t.id, UNDER_ATTACK.name) for t in inside if UNDER_ATTACK.name not in t.rules)
    )


def put_out(match: Match[Table], piece: Trooper, item: Item) -> None:
    """At the nearest free place outside it, on the same level."""
    table, body = match.table, piece.body
    at = nearest_standing_place(
        table.terrain,
        body,
        obstacles_for(table, piece),
        accept=lambda at: at[2] == piece.at[2] and not item.overlaps(body.moved_to(at)),
    )
    if at:
        match.emit(Moved(piece.id, (piece.at, at), piece.facing))


@UNDER_ATTACK.on(GAINS_ARO)
def _feel_the_blows(bearer: Trooper, approach: Approach, gains: bool) -> bool:
    return True


@UNDER_ATTACK.on(OPTIONS)
def _offer(
    bearer: Trooper, offering: Offering, options: list[Option[Declaration]]
) -> list[Option[Declaration]]:
    table = offering.scene.table
    exits = (
        BailingOut(DODGE, bearer.id, number)
        for number, item in enumerate(table.scenery if offering.skill is DODGE else ())
        if item.encloses(bearer.body)
    )
    hint = "Pass a PH Roll to end just outside it."
    return [*options, *(plain_option(e.describe(table), "defend", e, hint=hint) for e in exits)]
