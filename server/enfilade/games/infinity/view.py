"""The table as one audience may see it."""

from collections.abc import Iterable, Iterator

from enfilade.engine.hooks import Gather
from enfilade.engine.state import owner_of
from enfilade.engine.viewer import Part, Viewer, part
from enfilade.games.infinity.army import group_name
from enfilade.games.infinity.cards import card, marker_card
from enfilade.games.infinity.doors import Door
from enfilade.games.infinity.profiles import Profile, TroopType
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.scenarios import Scenario
from enfilade.games.infinity.sequence.positions import ZONE_OF_CONTROL
from enfilade.games.infinity.table import Sketch, Table
from enfilade.games.infinity.tracker import tracker_parts
from enfilade.games.infinity.trooper import Trooper
from enfilade.games.infinity.zones import Zone
from enfilade.tabletop import terrain_views
from enfilade_protocol.views import (
    AidsView,
    CardView,
    Counter,
    Entity,
    Figure,
    MarksView,
    Note,
    PieceView,
    Ring,
    ZoneView,
)

_FIGURES: dict[TroopType, Figure] = {"MI": "heavy", "HI": "heavy", "REM": "remote", "TAG": "mech"}
_UNCONSCIOUS = Note(label="Unconscious", detail="Gives no Order, and cannot act.", tone="bad")
_DEAD = Note(label="Dead", tone="bad")
_EVACUATED = Note(label="Evacuated", detail="Has left the table, and survives.", tone="good")
_LIEUTENANT = Note(label="Lieutenant", detail="Has an extra Order of its own.", tone="secret")
_HIDDEN = Note(label="Hidden Deployment", detail="The enemy sees nothing here.", tone="secret")
_PRONE = Note(label="Prone", detail="Is no higher than its base, and moves at half speed.")
_ENGAGED = Note(label="Engaged", detail="Is in close combat.", tone="warning")
_ZONE_OF_CONTROL = Ring(label="Zone of Control", reach=ZONE_OF_CONTROL)

SHOWN: Gather[Table, None, Part] = Gather()
"""What the scenario's rules draw on the table."""

WITHHELD: Gather[Profile, None, str] = Gather()
"""The skills that are Private Information until their trooper is Dead."""


def view(table: Table) -> list[Part]:
    if table.phase == "muster":
        return []
    parts = [
        part(terrain_views, table.terrain),
        part(_aids, table.scenario),
        part(_marks, table.sketches),
        part(_fixtures, table.zones, table.doors),
        *tracker_parts(table),
        *SHOWN([table], None),
        *_trooper_parts(table),
    ]
    for seat, army in enumerate(table.armies) if table.phase == "deployment" else ():
        if army.edge is not None:
            parts.append(part(_deployment_zone, table.scenario, seat, army.edge))
    return parts


def _trooper_parts(table: Table) -> list[Part]:
    priced, engaged = bool(table.scenario.points), table.troopers.engaged
    leaders = {army.lieutenant for army in table.armies}
    known = {army.disclosed for army in table.armies}
    grouped = [army.groups > 1 for army in table.armies]
    return [
        part(_trooper, t, priced, key in leaders, key in known, grouped[t.seat], key in engaged)
        for key, t in table.troopers.items()
        if t.role == "trooper" or _is_shown(table, t)
    ]


def _aids(viewer: Viewer, scenario: Scenario) -> Iterator[Entity]:
    yield AidsView(measuring=scenario.measuring, rings=(_ZONE_OF_CONTROL,) * scenario.full_rules)


def _marks(viewer: Viewer, sketches: Iterable[Sketch]) -> Iterator[Entity]:
    yield MarksView(marks=tuple(sketch.mark() for sketch in sketches))


def _fixtures(viewer: Viewer, zones: Iterable[Zone], doors: Iterable[Door]) -> Iterator[Entity]:
    yield from (zone.view(number) for number, zone in enumerate(zones))
    yield from (door.view(number) for number, door in enumerate(doors))


def _deployment_zone(viewer: Viewer, scenario: Scenario, seat: int, edge: int) -> Iterator[Entity]:
    yield ZoneView(
        id=f"zone:{seat}",
        label="Deployment Zone",
        polygon=scenario.zone(edge),
        style="deployment",
        seat=seat,
    )


def _trooper(
    viewer: Viewer,
    trooper: Trooper,
    priced: bool,
    leads: bool,
    disclosed: bool,
    grouped: bool,
    engaged: bool,
) -> Iterator[Entity]:
    if trooper.tag or viewer.knows(trooper.seat):
        leader = leads if viewer.knows(owner_of(trooper.id)) else disclosed
        yield _piece(viewer, trooper, leader, grouped and trooper.role != "neutral", engaged)
        yield _card(viewer, trooper, priced)


def _is_shown(table: Table, piece: Trooper) -> bool:
    """A deployable or a decoy is shown only while it is, or is about to be, on the table."""
    to_deploy = piece.presence == "undeployed" and table.phase == "deployment"
    return piece.on_table or to_deploy


def _piece(
    viewer: Viewer, trooper: Trooper, leads: bool, grouped: bool, engaged: bool
) -> PieceView:
    own, profile = viewer.knows(trooper.seat), trooper.profile
    masked, device = trooper.concealed and not own, trooper.role != "trooper"
    left = 0 if trooper.null else profile.w - trooper.wounds_lost
    health = Counter(label=profile.w_label, value=left, of=profile.w)
    group = Note(label=group_name(trooper.group), detail="Its Combat Group.")
    extras = ((_ENGAGED, engaged), (_LIEUTENANT, leads), (group, grouped))
    return PieceView(
        id=viewer.handle(trooper.id),
        seat=trooper.seat,
        name=trooper.true_name if own else trooper.name,
        figure=_figure(trooper, masked),
        at=trooper.at if trooper.on_table or trooper.presence == "hidden" else None,
        facing=None if masked or device else trooper.facing,
        radius=trooper.outline.radius,
        height=trooper.outline.height,
        posture="fallen" if trooper.null else "low" if trooper.prone else "standing",
        health=None if masked or trooper.role == "decoy" else health,
        badges=(*_badges(trooper), *(note for note, holds in extras if holds)),
        concealed=trooper.concealed,
        neutral=trooper.role == "neutral",
    )


def _figure(trooper: Trooper, masked: bool) -> Figure:
    if masked or trooper.role == "decoy":
        return "marker"
    return "device" if trooper.role == "deployable" else _FIGURES.get(trooper.profile.type, "light")


def _badges(trooper: Trooper) -> Iterator[Note]:
    if trooper.null:
        yield _DEAD if trooper.presence == "dead" else _UNCONSCIOUS
    elif trooper.presence in ("hidden", "evacuated"):
        yield _HIDDEN if trooper.presence == "hidden" else _EVACUATED
    elif trooper.presence == "marker":
        yield Note(label=trooper.name, detail=RULES.summary(trooper.guise), tone="secret")
    if trooper.prone and not trooper.null:
        yield _PRONE
    yield from (Note(label=state, detail=RULES.summary(state)) for state in trooper.states)


def _card(viewer: Viewer, trooper: Trooper, has_costs: bool) -> CardView:
    own = viewer.knows(trooper.seat)
    if trooper.concealed and not own:
        return marker_card(viewer, trooper)
    taken = own and "Sepsitorized" in trooper.states
    is_open = viewer.knows(owner_of(trooper.id)) or trooper.presence == "dead" or taken
    profile = trooper.profile
    if not is_open and (withheld := WITHHELD([profile], None)):
        skills, rules = (
            tuple(name for name in names if name not in withheld)
            for names in (profile.skills, profile.rules)
        )
        trooper = trooper.changed(profile=profile.changed(skills=skills, rules=rules))
    return card(viewer, trooper, with_cost=has_costs and trooper.role == "trooper" and is_open)
