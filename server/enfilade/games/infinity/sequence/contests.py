"""Who rolls against whom, and with which MODs. Previews, odds and Resolution all start here."""

from collections.abc import Iterable, Mapping, Sequence

from enfilade.engine.hooks import Adjust, Bearer, Gather
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.rolls import MAXIMUM_BURST, goal
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

UNSEEN_TEMPLATE = Modifier(label="Unseen template", value=-3)


class Rolling(Frozen, frozen=True):
    scene: Scene
    attempt: Attempt


class Pairing(Frozen, frozen=True):
    """An attempt with the weapon whose rules are heard, and one of an enemy's."""

    scene: Scene
    attempt: Attempt
    other: Attempt


OWN_MODS: Gather[Trooper, Rolling, Modifier] = Gather()
"""MODs that a trooper's rules put on its own attempt."""

TARGET_MODS: Gather[Trooper, Rolling, Modifier] = Gather()
"""MODs that a trooper's rules put on an attempt that targets it."""

RESHAPE: Adjust[Bearer, Scene, Attempt] = Adjust()
"""An attempt with those MODs, as its weapon's rules, the scenario's and its roller's have it."""

TARGET_RESHAPES: Adjust[Trooper, Scene, Attempt] = Adjust()
"""The same attempt, as the rules of its target then have it."""

FACE_TO_FACE_MODS: Gather[Trooper, Rolling, Modifier] = Gather()
"""MODs that a trooper's rules put on whoever opposes the given attempt, which is its own."""

WEAPON_MODS: Gather[Mode, Pairing, Modifier] = Gather()
"""MODs that a weapon puts on the attempts of those whom it attacks."""

SCREENS: Adjust[Mode, Pairing, bool] = Adjust()
"""Whether a shot at a spot is a Face to Face Roll against a rolled attack on the shooter."""


class Contest(Frozen, frozen=True):
    """An attempt with all its MODs, and the places in the plan of those that oppose it.

    An evasion is one die against all its rivals, but `against` some it has another value.
    """

    attempt: Attempt
    rivals: tuple[int, ...]
    face_to_face: bool
    against: Mapping[int, int] = {}

    @property
    def goal(self) -> str:
        attempt = self.attempt
        if attempt.void or attempt.automatic:
            return attempt.void or "no roll is needed"
        harder = "".join(f" ({goal(v)} against the template)" for v in {*self.against.values()})
        return goal(attempt.value) + harder

    def value_against(self, rival: int) -> int:
        return self.against.get(rival, self.attempt.value)

    def rivals_of(self, plan: Sequence["Contest"], victim: PieceId) -> list[int]:
        """Only a victim's own dice can save it."""
        return [rival for rival in self.rivals if plan[rival].attempt.roller == victim]

    def title(self, table: Table) -> str:
        attempt = self.attempt
        target = f" against {table[attempt.target].name}" if attempt.target else ""
        kind = " (Face to Face)" if self.face_to_face else " (Normal Roll)"
        skill = attempt.declaration.name
        return f"{table[attempt.roller].name}: {skill}{target}{'' if attempt.automatic else kind}"


def with_rule_mods(scene: Scene, attempt: Attempt) -> Attempt:
    """The attempt as it stands whatever the enemy rolls."""
    table, rolling = scene.table, Rolling(scene, attempt)
    roller = table[attempt.roller]
    modifiers = OWN_MODS([roller], rolling)
    targets = [table[attempt.target].as_enemies_know_it] if attempt.target else []
    if attempt.spot:
        # A shot beside the target gets round all that hides it, so only its states count.
        targets = [each.changed(profile=each.profile.changed(rules=())) for each in targets]
    modifiers += TARGET_MODS(targets, rolling)
    bearers: list[Bearer] = [attempt.mode, table, roller] if attempt.mode else [table, roller]
    attempt = TARGET_RESHAPES(targets, scene, RESHAPE(bearers, scene, _adding(attempt, *modifiers)))
    return attempt.changed(dice=MAXIMUM_BURST) if attempt.dice > MAXIMUM_BURST else attempt


def plan(scene: Scene, declarations: Iterable[Declaration]) -> list[Contest]:
    """The rolls that these declarations lead to."""
    attempts = [with_rule_mods(scene, one) for each in declarations for one in scene.attempts(each)]
    return [_contest(scene, attempt, attempts) for attempt in attempts]


def _contest(scene: Scene, attempt: Attempt, attempts: Sequence[Attempt]) -> Contest:
    rivals = {index: one for index, one in enumerate(attempts) if _meet(scene, attempt, one)}
    facing = [rival for rival in rivals.values() if not (rival.automatic or attempt.automatic)]
    imposed = [
        modifier
        for rival in facing
        for modifier in FACE_TO_FACE_MODS([scene.table[rival.roller]], Rolling(scene, rival))
    ]
    for other in attempts:
        if other.mode and other.attacks(attempt.roller) and not other.void:
            imposed += WEAPON_MODS([other.mode], Pairing(scene, other, attempt))
    attempt = _adding(attempt, *dict.fromkeys(imposed))
    unseen = [index for index, rival in rivals.items() if _is_unseen(scene, attempt, rival)]
    harder = _adding(attempt, UNSEEN_TEMPLATE)
    if unseen and len(unseen) == len(rivals):
        return Contest(harder, tuple(rivals), bool(facing))
    return Contest(attempt, tuple(rivals), bool(facing), dict.fromkeys(unseen, harder.value))


def _meet(scene: Scene, a: Attempt, b: Attempt) -> bool:
    return a.opposes(b) or any(
        one.escapes(other) or _screens(scene, one, other) for one, other in ((a, b), (b, a))
    )


def _screens(scene: Scene, attempt: Attempt, attack: Attempt) -> bool:
    if attempt.mode is None or attempt.spot is None or attempt.void:
        return False
    threatened = attack.attacks(attempt.roller) and not (attack.automatic or attack.void)
    return threatened and SCREENS([attempt.mode], Pairing(scene, attempt, attack), False)


def _is_unseen(scene: Scene, evasion: Attempt, attack: Attempt) -> bool:
    """A template is harder to Dodge if it is a deployable's, or comes from out of sight."""
    if not evasion.evades or evasion.unsighted or attack.blast is None:
        return False
    dodger, attacker = scene.table[evasion.roller], scene.table[attack.roller]
    return attacker.role == "deployable" or not scene.sees(dodger, attacker)


def _adding(attempt: Attempt, *modifiers: Modifier) -> Attempt:
    return attempt.changed(modifiers=attempt.modifiers + modifiers) if modifiers else attempt
