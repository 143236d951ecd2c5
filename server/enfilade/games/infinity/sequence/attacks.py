"""What all attacks share: a weapon with ammunition left, and a Burst split among targets."""

from dataclasses import dataclass, field

from enfilade.engine.hooks import Adjust
from enfilade.engine.match import Match
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.rolls import MAXIMUM_BURST
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.states import inflict, use_up
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper

UNLOADED = RULES.define("Unloaded", "Has used up a Disposable weapon. Its card says which.")


class Wielding(Frozen, frozen=True):
    scene: Scene
    mode: Mode


MODES: Adjust[Trooper, Scene, tuple[Mode, ...]] = Adjust()
"""The weapons' modes that a trooper may use: a rule may add some, or put others in their place."""

BURST: Adjust[Trooper, Wielding, int] = Adjust()
"""The dice that a trooper may share out with a weapon, after an ARO has cut them to one."""

QUOTED_DAMAGE: Adjust[Mode, None, int] = Adjust()
"""The Damage by which a player compares a weapon with others. None is quoted for 0."""


def modes_of(scene: Scene, trooper: Trooper) -> list[Mode]:
    modes = MODES([trooper], scene, trooper.profile.modes)
    return [mode for mode in modes if not mode.uses or uses_left(trooper, mode)]


def uses_left(trooper: Trooper, mode: Mode) -> int:
    return mode.uses * trooper.profile.copies_of(mode) - trooper.uses.count(mode.weapon)


def burst(scene: Scene, trooper: Trooper, mode: Mode, printed: int) -> int:
    dice = BURST([trooper], Wielding(scene, mode), printed if scene.is_active(trooper) else 1)
    return min(dice, MAXIMUM_BURST, uses_left(trooper, mode) if mode.uses else dice)


def bs_burst(scene: Scene, shooter: Trooper, mode: Mode) -> int:
    """Twin Weapons add a die."""
    return burst(scene, shooter, mode, mode.burst + (shooter.profile.copies_of(mode) > 1))


def expend(match: Match[Table], piece: PieceId, mode: Mode, shots: int = 1) -> None:
    """A Disposable weapon is spent by being declared, whatever comes of it."""
    if mode.uses:
        use_up(match, piece, mode.weapon, shots)
        if not uses_left(match.table[piece], mode):
            inflict(match, piece, UNLOADED.name)


@dataclass(frozen=True)
class SharedBurst(Declaration):
    """Any Special Die goes to the `favoured` target, or else to the one with the most dice."""

    shares: dict[PieceId, int]
    favoured: PieceId | None = field(default=None, kw_only=True)

    @property
    def targets(self) -> tuple[PieceId, ...]:
        return tuple(self.shares)

    @property
    def heading(self) -> str:
        return self.name

    def describe(self, table: Table) -> str:
        shares = ", ".join(f"{dice} at {table[each].name}" for each, dice in self.shares.items())
        return f"{self.heading}: {shares}"


@dataclass(frozen=True)
class Armed(Declaration):
    mode: Mode


@dataclass(frozen=True)
class Attack(SharedBurst, Armed):
    @property
    def heading(self) -> str:
        return f"{self.skill.name} ({self.mode.name})"

    def begin(self, match: Match[Table]) -> None:
        expend(match, self.piece, self.mode, sum(self.shares.values()))


def outline_of(trooper: Trooper, mode: Mode, dice: int) -> str:
    """What a player needs to choose among weapons, such as "Burst 1, Damage 14, EXP, 2 left"."""
    damage = QUOTED_DAMAGE([mode], None, trooper.profile.damage_with(mode))
    template = mode.direct_template or mode.impact_template
    facts = (
        f"Burst {dice}",
        f"Damage {damage}" if damage else "",
        " + ".join(mode.ammunition),
        template and f"{template} {'Direct' if mode.direct_template else 'Impact'} Template",
        f"{uses_left(trooper, mode)} left" if mode.uses else "",
    )
    return ", ".join(filter(None, facts)) + "."
