"""What all Hacking Programs share. Each is a rule that a device grants, and a Skill to declare."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from enfilade.engine.asking import Option
from enfilade.engine.derived import derived
from enfilade.engine.hooks import Rule
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.contests import FACE_TO_FACE_MODS, Rolling
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.offers import special_offer
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.special.ammunition import COMMS_EQUIPMENT
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

HACKER = RULES.skill(
    "Hacker", "Runs its device's programs in its own Zone of Control, and in that of a Repeater."
)

QUICK_PROGRAM = Skill(
    "Hacking Program", "short", "Run a program.", aro=True, while_engaged=True, full_rules=True
)
LONG_PROGRAM = Skill("Supportware", "entire order", "Run a program.", full_rules=True)


@dataclass(frozen=True, eq=False)
class Program:
    """`kind` is the Skill under which it is offered, which gives its place in an Order.

    `mod` is on its own WIP Roll, and `opposing_mod` on each roll that is Face to Face with it.
    """

    name: str
    summary: str
    kind: Skill = QUICK_PROGRAM
    mod: int = 0
    opposing_mod: int = 0
    burst: int = 1
    grants: tuple[Rule, ...] = ()

    @derived
    def skill(self) -> Skill:
        return replace(self.kind, name=self.name, summary=self.summary)

    @derived
    def rule(self) -> Rule:
        """Whatever stops Comms Equipment stops the program."""
        return RULES.skill(self.name, self.summary, grants=(COMMS_EQUIPMENT, *self.grants))

    def offer(self, offer: "Offer") -> "Offer":
        """Registers the function that gives a Hacker its ways to run this program."""
        _OFFERS[self.rule.name] = self, offer
        return offer


Offer = Callable[[Scene, Trooper], Iterable[Option[Declaration]]]

_OFFERS: dict[str, tuple[Program, Offer]] = {}


@dataclass(frozen=True)
class Run(Declaration):
    """The declaration of a program."""

    program: Program

    def wip_roll(self, scene: Scene, *modifiers: Modifier) -> Attempt:
        program, wip = self.program, scene.table[self.piece].profile.wip
        own = (Modifier(label=program.name, value=program.mod),) if program.mod else ()
        attribute = Modifier(label="WIP", value=wip)
        return Attempt(declaration=self, attribute=attribute, modifiers=(*own, *modifiers))


def programs_of(trooper: Trooper) -> list[Program]:
    return [_OFFERS[name][0] for name in trooper.rules if name in _OFFERS]


def is_hacker(trooper: Trooper) -> bool:
    """Whether or not it is fit to hack just now."""
    return HACKER.name in trooper.profile.rules or HACKER.name in trooper.rules


def _offer_programs(kind: Skill, scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    """As with a shot, only a close combat from before this Order forbids a program."""
    coordinated = scene.is_active(trooper) and len(scene.order.actors) > 1
    if coordinated or scene.began_engaged(trooper):
        return
    for program in (each for each in programs_of(trooper) if each.kind is kind):
        for option in _OFFERS[program.name][1](scene, trooper):
            yield option.changed(hint=option.hint or program.summary)


special_offer(HACKER, QUICK_PROGRAM)(partial(_offer_programs, QUICK_PROGRAM))
special_offer(HACKER, LONG_PROGRAM)(partial(_offer_programs, LONG_PROGRAM))


@HACKER.on(FACE_TO_FACE_MODS)
def _hinder_the_opponent(hacker: Trooper, rolling: Rolling) -> Iterator[Modifier]:
    run = rolling.attempt.declaration
    if isinstance(run, Run) and run.program.opposing_mod:
        yield Modifier(label=run.program.name, value=run.program.opposing_mod)
