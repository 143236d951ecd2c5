"""Booty and MetaChemistry: a roll on a table, as soon as the trooper is deployed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from enfilade.engine.asking import plain_option
from enfilade.engine.hooks import Bearer, Rule
from enfilade.engine.match import Match, Step
from enfilade.engine.match_events import Rolled
from enfilade.engine.parameters import Alternative, Choice
from enfilade.engine.state import PieceId
from enfilade.games.infinity.armoury import armoury
from enfilade.games.infinity.events.harm import Refitted
from enfilade.games.infinity.outfitting import with_rules, with_weapon
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rolls import D20
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.deployment import PLACED, PLANS, Plan
from enfilade.games.infinity.sequence.movement import take_posture
from enfilade.games.infinity.sequence.states import use_up
from enfilade.games.infinity.special.transmutation import make_room
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper

MOUNTED_SILHOUETTE = 4


@dataclass(frozen=True, slots=True)
class Prize:
    weapon: str = ""
    skill: str = ""
    equipment: str = ""
    arm: int = 0
    bts: int = 0
    ph: int = 0
    mov: tuple[int, int] | None = None
    mounts: bool = False
    """Whether its own profile becomes the alternate, for when it is on foot."""

    @property
    def name(self) -> str:
        gains = {"ARM": self.arm, "BTS": self.bts, "PH": self.ph}
        parts = [
            self.weapon,
            self.skill,
            self.equipment,
            *(f"+{n} {a}" for a, n in gains.items() if n),
        ]
        return ", ".join(filter(None, [*parts, self.mov and "MOV {}-{}".format(*self.mov)]))

    def given_to(self, profile: Profile) -> Profile:
        if self.mounts and profile.alternate is None:
            profile = profile.changed(alternate=profile, s=MOUNTED_SILHOUETTE)
        if self.weapon:
            profile = with_weapon(profile, armoury()[self.weapon])
        return with_rules(
            profile, [self.skill] * bool(self.skill), [self.equipment] * bool(self.equipment)
        ).changed(
            arm=profile.arm + self.arm,
            bts=profile.bts + self.bts,
            ph=profile.ph + self.ph,
            mov=self.mov or profile.mov,
        )


Chart = Mapping[int, Prize]
"""Each prize, under the highest roll that gives it."""

_COMMON_LOOT: Chart = {
    3: Prize(arm=1),
    4: Prize("EXP CC Weapon"),
    5: Prize("Light Shotgun"),
    6: Prize(arm=4),
    7: Prize("Grenades"),
    8: Prize("Adhesive Launcher"),
    9: Prize("Light Grenade Launcher"),
    10: Prize("Light Flamethrower"),
    11: Prize("Panzerfaust"),
    12: Prize("E/M Grenades"),
    13: Prize("E/M CC Weapon"),
    15: Prize(arm=2),
    16: Prize(equipment="X Visor"),
    17: Prize("Monofilament CC Weapon"),
    18: Prize("Combi Rifle"),
    19: Prize("AP Rifle"),
    20: Prize(equipment="AutoMediKit"),
}
_RARE_LOOT: Chart = {
    2: Prize(arm=1),
    3: Prize("Chain Rifle"),
    4: Prize(equipment="AutoMediKit"),
    5: Prize("Nanopulser"),
    6: Prize("Panzerfaust"),
    7: Prize("MULTI Sniper Rifle"),
    8: Prize("Smoke Grenades"),
    9: Prize(skill="Mimetism"),
    10: Prize(arm=2),
    11: Prize("MULTI Rifle"),
    12: Prize(equipment="Multispectral Visor L1"),
    13: Prize("Breaker Rifle"),
    15: Prize("Adhesive Launcher"),
    16: Prize(arm=3),
    17: Prize("Flash Pulse"),
    18: Prize(equipment="Motorcycle", mov=(8, 6), mounts=True),
    19: Prize(equipment="ODD"),
    20: Prize("HMG"),
}
_DRUGS: Chart = {
    3: Prize(arm=1),
    5: Prize(skill="Dogged"),
    6: Prize(skill="Bioimmunity"),
    8: Prize(mov=(8, 4)),
    9: Prize(bts=6),
    11: Prize(ph=3),
    13: Prize(skill="No Wound Incapacitation"),
    14: Prize(skill="Sixth Sense L2"),
    16: Prize(skill="Regeneration"),
    18: Prize(skill="Super-Jump"),
    19: Prize(skill="Climbing Plus"),
    20: Prize(skill="Immunity: Total"),
}


BOOTY_1 = RULES.skill("Booty L1", "Rolls for an extra weapon or some armour when it is deployed.")
BOOTY_2 = RULES.skill("Booty L2", "May roll for rarer loot instead.", grants=(BOOTY_1,))
META_CHEMISTRY = RULES.skill("MetaChemistry", "Rolls for an enhancement when it is deployed.")
CHARTS = {BOOTY_1.name: _COMMON_LOOT, BOOTY_2.name: _RARE_LOOT, META_CHEMISTRY.name: _DRUGS}


def loot(match: Match[Table], piece: PieceId, *, rolls: int = 1) -> Step[None]:
    """The trooper's player picks a Booty chart, rolls on it, and keeps one result."""
    trooper = match.table[piece]
    charts = [plain_option(r.name, "support", r, hint=_prizes(r)) for r in (BOOTY_1, BOOTY_2)]
    rule = yield from match.choose(trooper.seat, f"{trooper.name} rolls on a chart", charts)
    prize, *others = dict.fromkeys(_roll(match, trooper, rule) for _ in range(rolls))
    if others:
        finds = [plain_option(each.name, "support", each) for each in (prize, *others)]
        prize = yield from match.choose(trooper.seat, f"{trooper.name} keeps one", finds)
    _give(match, piece, prize)


def _prizes(rule: Rule) -> str:
    return ", ".join(each.name for each in CHARTS[rule.name].values())


def _roll(match: Match[Table], trooper: Trooper, rule: Rule) -> Prize:
    """A concealed trooper rolls in secret."""
    dice = match.roll(1, D20, secret_to=trooper.seat if trooper.concealed else None)
    prize = next(prize for highest, prize in CHARTS[rule.name].items() if dice.total <= highest)
    text = f"{trooper.true_name}: {rule.name}"
    match.emit(Rolled(text, trooper.seat, dice, trooper.id, outcome=prize.name))
    return prize


def _give(match: Match[Table], piece: PieceId, prize: Prize) -> None:
    trooper = match.table[piece]
    match.emit(Refitted(piece, prize.given_to(trooper.profile), trooper.wounds_lost))
    if prize.mounts:
        take_posture(match, piece, prone=False)
        make_room(match, piece, trooper.at)


def _draw(match: Match[Table], piece: PieceId, rule: Rule) -> None:
    _give(match, piece, _roll(match, match.table[piece], rule))


@BOOTY_2.on(PLANS)
def _choose_chart(bearer: Bearer, where: tuple[Table, int]) -> Iterator[Choice[Plan]]:
    """It is asked with the deployment, since a pause afterwards would betray a marker."""
    if isinstance(bearer, Trooper) and BOOTY_1.name in bearer.rules:
        lesser = partial(use_up, piece=bearer.id, name=BOOTY_1.name)
        charts: list[Alternative[Plan]] = [
            Alternative(lambda match: None, BOOTY_2.name, _prizes(BOOTY_2)),
            Alternative(lesser, BOOTY_1.name, _prizes(BOOTY_1)),
        ]
        yield Choice(f"booty-{bearer.number}", f"{bearer.true_name} rolls on", charts)


@BOOTY_1.on(PLACED)
def _find_something(bearer: Trooper, match: Match[Table]) -> None:
    if BOOTY_2.name not in bearer.rules:
        _draw(match, bearer.id, BOOTY_1)


@BOOTY_2.on(PLACED)
def _find_something_rare(bearer: Trooper, match: Match[Table]) -> None:
    _draw(match, bearer.id, BOOTY_1 if BOOTY_1.name in bearer.uses else BOOTY_2)


@META_CHEMISTRY.on(PLACED)
def _take_the_drugs(bearer: Trooper, match: Match[Table]) -> None:
    _draw(match, bearer.id, META_CHEMISTRY)
