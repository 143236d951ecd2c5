"""CC Attack: blows against enemies in base contact."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Gather
from enfilade.engine.parameters import Alternative, Choice, Split, Values
from enfilade.engine.state import PieceId
from enfilade.games.infinity.armoury import armoury
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.sequence.attacks import Attack, burst, modes_of
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.lines import Line
from enfilade.games.infinity.sequence.positions import is_mobile
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

CC_ATTACK = Skill(
    "CC Attack",
    "short",
    "Strike an enemy in base contact.",
    aro=True,
    attack=True,
    while_engaged=True,
)


@dataclass(frozen=True, slots=True)
class Style:
    """A row of a CC Special Skill's chart. One that `sweeps` attacks each enemy in contact.

    The rule that offers it imposes the `opponent` MOD. One that is `unopposed` makes a Normal Roll
    of each side's dice.
    """

    name: str
    attack: int = 0
    opponent: int = 0
    damage: int = 0
    burst: int = 0
    sweeps: bool = False
    unopposed: bool = False

    @property
    def hint(self) -> str:
        mods = {
            "CC": self.attack,
            "to the opponent": self.opponent,
            "Damage": self.damage,
            "Burst": self.burst,
        }
        effects = [f"{value:+} {name}" for name, value in mods.items() if value]
        effects += ["an attack on each enemy in contact"] * self.sweeps
        effects += ["Normal Rolls, so both may be hit"] * self.unopposed
        return f"{', '.join(effects) or 'No effect'}."


@dataclass(frozen=True, slots=True)
class Chart:
    """A CC Special Skill's styles, of which an attack uses one. The first is the default."""

    name: str
    styles: tuple[Style, ...]
    on_the_charge: bool = True
    """Whether it combines with a style that an Entire Order brings."""


CHARTS: Gather[Trooper, Scene, Chart] = Gather()
"""The CC Special Skills that a trooper may combine in a CC Attack."""


@dataclass(frozen=True)
class CcAttack(Attack):
    styles: tuple[Style, ...] = ()

    def describe(self, table: Table) -> str:
        return super().describe(table) + "".join(f", with {each.name}" for each in self.styles)

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        fighter = scene.table[self.piece]
        bonus = sum(style.damage for style in self.styles) * self.mode.adds_ph
        modifiers = (Modifier(label=s.name, value=s.attack) for s in self.styles if s.attack)
        attempt = Attempt(
            declaration=self,
            attribute=Modifier(label="CC", value=fighter.profile.cc),
            modifiers=tuple(modifiers),
            mode=self.mode.changed(damage=self.mode.damage + bonus),
            unopposed=any(style.unopposed for style in self.styles),
        )
        for piece, share in self.shares.items():
            target = scene.table[piece]
            dice = share + _idle_allies(scene, fighter, target)
            yield attempt.changed(dice=dice, target=piece, line=Line.between(fighter, target).ends)


@CC_ATTACK.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    targets = [each for each in scene.in_contact(trooper) if each in scene.opponents(trooper)]
    if targets:
        for mode in cc_modes(scene, trooper):
            yield cc_option(scene, trooper, mode, targets)


def cc_modes(scene: Scene, trooper: Trooper) -> Sequence[Mode]:
    modes = [mode for mode in modes_of(scene, trooper) if "CC" in mode.traits]
    return modes or armoury()["Bare-Handed"].modes


def cc_option(
    scene: Scene,
    fighter: Trooper,
    mode: Mode,
    targets: Sequence[Trooper],
    charge: Style | None = None,
) -> Option[Declaration]:
    in_hand = mode.changed(burst=1, ranges=()) if mode.ranges else mode
    charts, dice = CHARTS([fighter], scene), burst(scene, fighter, in_hand, in_hand.burst)
    if charge:
        charts = [Chart(charge.name, (charge,)), *(each for each in charts if each.on_the_charge)]
    most = dice + sum(max(style.burst for style in chart.styles) for chart in charts)
    favourite = min(targets, key=lambda target: target.null)
    split = Split("targets", "Burst", [target.id for target in targets], most, favourite.id)
    choices = {chart: _choice(chart) for chart in charts if len(chart.styles) > 1}

    def declare(values: Values) -> CcAttack:
        styles = tuple(values[choices[c]] if c in choices else c.styles[0] for c in charts)
        total = dice + sum(style.burst for style in styles)
        shares = _within(values[split], total)
        if len(shares) > 1 and not scene.is_active(fighter):
            raise Refusal("In ARO the whole Burst must go to one target.")
        if scene.is_active(fighter) and any(style.sweeps for style in styles):
            shares = {each.id: total for each in targets if each.id in shares or not each.null}
        return CcAttack(CC_ATTACK, fighter.id, mode, shares, styles)

    name, damage = f"{CC_ATTACK.name}: {mode.name}", fighter.profile.damage_with(mode)
    hint = f"Damage {damage}." if damage else ""
    return Option(name, name, "attack", declare, [split, *choices.values()], hint=hint)


def _choice(chart: Chart) -> Choice[Style]:
    styles = [Alternative(style, style.name, style.hint) for style in chart.styles]
    return Choice(chart.name.lower().replace(" ", "-"), chart.name, styles)


def _within(shares: dict[PieceId, int], total: int) -> dict[PieceId, int]:
    """The Burst on offer allows for the best style, which may not be the one chosen."""
    if len(shares) > 1 and sum(shares.values()) > total:
        raise Refusal(f"Fighting that way, it has a Burst of {total} to share out.")
    return {piece: min(dice, total) for piece, dice in shares.items()}


def _idle_allies(scene: Scene, fighter: Trooper, target: Trooper) -> int:
    """Each ally that is engaged with the target, and declares nothing, adds a die."""
    if scene.order.spearhead == fighter.id or not scene.table.scenario.full_rules:
        return 0
    allies = (ally for ally in scene.in_contact(target) if is_mobile(ally))
    busy = (fighter.id, *scene.order.actors)
    return sum(ally.id not in busy and not scene.order.by(ally.id) for ally in allies)
