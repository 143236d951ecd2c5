"""Visibility and Saturation Zones, and the hooks by which visors see through them."""

from collections.abc import Iterator

from enfilade.engine.hooks import Adjust, Bearer, Gather, Rule
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.contests import RESHAPE
from enfilade.games.infinity.sequence.lines import Line
from enfilade.games.infinity.sequence.scene import CLARITY, Clarity, Scene, Sighting
from enfilade.games.infinity.trooper import Trooper
from enfilade.games.infinity.zones import Zone
from enfilade_protocol.base import Modifier

OFFSETS: Gather[Trooper, Modifier, Modifier] = Gather()
"""What a trooper's gear gives back of a MOD for camouflage or visibility. The best one counts."""

SEES_THROUGH: Adjust[Trooper, None, bool] = Adjust()
"""Whether a trooper draws Line of Fire through Zero Visibility Zones."""

DIMS: Gather[Zone, Trooper, Modifier] = Gather()
"""The MOD that a zone puts on a trooper that looks through it."""

THINS: Gather[Zone, None, int] = Gather()
"""The dice that a zone takes from a BS Attack through it."""

ZONES = RULES.define("Zones", "The worst Visibility Zone and the worst Saturation Zone apply.")
REFLECTIVE = RULES.define("Reflective", "Visors do not see through its zone.")
ZERO_VISIBILITY = RULES.define(
    "Zero Visibility Zone", "Blocks Line of Fire. A target may shoot back at -6, or Dodge."
)


def as_seen_by(viewer: Trooper, obscurity: Modifier) -> tuple[Modifier, ...]:
    """A MOD for camouflage or visibility, and what the viewer's gear gives back of it."""
    best = max(OFFSETS([viewer], obscurity), key=lambda each: each.value, default=None)
    return (obscurity, best) if best else (obscurity,)


def sees_through(viewer: Trooper) -> bool:
    return SEES_THROUGH([viewer], None, False)


def line_of(attempt: Attempt) -> Line | None:
    """The Line of Fire that an attempt is rolled along, if its Skill needs one."""
    return attempt.sight if attempt.declaration.skill.needs_sight else None


def _visibility(name: str, mod: int) -> Rule:
    rule = RULES.define(name, f"Skills that need a Line of Fire through it take a {mod} MOD.")
    rule.on(DIMS)(lambda zone, viewer: [Modifier(label=name, value=mod)])
    return rule


def _saturation(name: str, dice: int) -> Rule:
    rule = RULES.define(name, f"A BS Attack through it has {dice} less Burst, but at least 1.")
    rule.on(THINS)(lambda zone, _: [dice])
    return rule


LOW_VISIBILITY = _visibility("Low Visibility Zone", -3)
POOR_VISIBILITY = _visibility("Poor Visibility Zone", -6)
SATURATION = _saturation("Saturation Zone", 1)
HIGH_SATURATION = _saturation("High Saturation Zone", 2)


@ZERO_VISIBILITY.on(CLARITY)
def _block(zone: Bearer, sighting: Sighting, clarity: Clarity) -> Clarity:
    if clarity == "blocked" or _pierces(sighting.viewer, zone):
        return clarity
    return sighting.veiled


@ZERO_VISIBILITY.on(DIMS)
def _fire_blind(zone: Zone, viewer: Trooper) -> Iterator[Modifier]:
    if not _pierces(viewer, zone):
        yield Modifier(label=ZERO_VISIBILITY.name, value=-6)


@ZONES.on(RESHAPE)
def _hinder(table: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    if not scene.table.zones or (line := line_of(attempt)) is None:
        return attempt
    viewer, zones = scene.table[attempt.roller], scene.zones_on(line)
    dimmings = [
        as_seen_by(viewer, mod) if _yields_to_visors(zone) else (mod,)
        for zone in zones
        for mod in DIMS([zone], viewer)
    ]
    worst = min(dimmings, key=lambda mods: sum(mod.value for mod in mods), default=())
    lost = max(THINS(zones, None), default=0) if attempt.mode else 0
    blind = any(ZERO_VISIBILITY.name in z.rules and not _pierces(viewer, z) for z in zones)
    return attempt.changed(
        modifiers=attempt.modifiers + worst,
        dice=max(1, attempt.dice - lost),
        void=attempt.void or ("there is no Line of Fire" if blind and attempt.spot else ""),
    )


def _pierces(viewer: Trooper, zone: Bearer) -> bool:
    return REFLECTIVE.name not in zone.rules and sees_through(viewer)


def _yields_to_visors(zone: Zone) -> bool:
    """A visor that does not see through a Zero Visibility Zone does not soften it either."""
    return REFLECTIVE.name not in zone.rules and ZERO_VISIBILITY.name not in zone.rules
