"""Hacking Attacks: WIP Rolls against enemies in the Hacking Area, and BTS Rolls for each hit."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from enfilade.engine.asking import Option
from enfilade.engine.derived import derived
from enfilade.engine.hooks import Bearer
from enfilade.engine.match import Match, Step
from enfilade.engine.parameters import Split, Values
from enfilade.engine.state import PieceId
from enfilade.games.infinity.hacking.area import OUT_OF_AREA, Relayed, concealed_among, link_to
from enfilade.games.infinity.hacking.programs import HACKER, Program, programs_of
from enfilade.games.infinity.hacking.protection import behind_firewall, deflection, has_firewall
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attacks import SharedBurst
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.damage import STRUCK, Aftermath, Blow
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.reactions import GAINS_ARO, HEARD, Approach
from enfilade.games.infinity.sequence.saves import SAVES, Hit, Save, save_on
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Sketch, Table
from enfilade.games.infinity.trooper import Trooper

HACKING_ATTACK = RULES.define("Hacking Attack", "Is resisted with BTS, and evaded with Reset.")

_ATTACKS: dict[str, "AttackProgram"] = {}


@dataclass(frozen=True, eq=False, kw_only=True)
class AttackProgram(Program):
    """A failed BTS Roll costs `wounds`, and gives `state` for so many `turns`, or for good.

    With no `damage` there is no BTS Roll. `effect` is whatever else comes of a hit that is not
    saved.
    """

    preys_on: Callable[[Trooper], bool]
    damage: int = 0
    ammunition: tuple[str, ...] = ()
    wounds: int = 0
    state: str = ""
    turns: int | None = None
    effect: Callable[[Match[Table], Blow], Step[None] | None] | None = None
    aro: bool = True

    def __post_init__(self) -> None:
        _ATTACKS[self.name] = self
        self.offer(partial(_offer, self))

    @derived
    def skill(self) -> Skill:
        return replace(self.kind, name=self.name, summary=self.summary, attack=True, comms=True)

    @derived
    def mode(self) -> Mode:
        traits = (HACKING_ATTACK.name,)
        return Mode(self.name, self.damage, self.burst, ammunition=self.ammunition, traits=traits)

    def may_target(self, scene: Scene, hacker: Trooper, enemy: Trooper) -> bool:
        """Whatever the distance."""
        in_time = self.aro or scene.is_active(hacker)
        return in_time and enemy.presence == "model" and self.preys_on(enemy)


@dataclass(frozen=True)
class Hack(SharedBurst, Relayed):
    program: AttackProgram

    def sketches(self, scene: Scene) -> Iterator[Sketch]:
        hacker = scene.table[self.piece]
        for target in (scene.table[each] for each in self.shares):
            if scene.table.scenario.measuring and (link := self.link(scene, target)):
                stops = tuple(dict.fromkeys((hacker.at, link.node.at, target.at)))
                yield Sketch("sight", stops, hacker.seat, self.program.name)

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        for piece, dice in self.shares.items():
            target, mode = scene.table[piece], self.program.mode
            link = self.link(scene, target)
            if (link and link.hostile) or has_firewall(scene.table, target):
                mode = behind_firewall(mode)
            roll = self.wip_roll(scene, *deflection(target))
            void = "" if link else OUT_OF_AREA
            yield roll.changed(dice=dice, target=piece, mode=mode, comms=True, void=void)


def hacks_against(scene: Scene, piece: PieceId) -> list[Hack]:
    declared = scene.order.declarations
    return [each for each in declared if isinstance(each, Hack) and piece in each.targets]


def _offer(program: AttackProgram, scene: Scene, hacker: Trooper) -> Iterator[Option[Declaration]]:
    """Players who may not measure can try any target, and learn at Resolution if it was near."""
    prey = [each for each in scene.opponents(hacker) if program.may_target(scene, hacker, each)]
    links = {each.id: link_to(scene, hacker, each) for each in prey}
    targets = [each for each in prey if links[each.id] or not scene.table.scenario.measuring]
    if not targets:
        return
    dice = program.burst if scene.is_active(hacker) else 1
    favourite = max(targets, key=lambda each: (each.able, bool(scene.order.by(each.id))))
    split = Split("targets", "Burst", [each.id for each in targets], dice, favourite.id)

    def declare(values: Values) -> Hack:
        shares = values[split]
        nodes = (link.node for piece in shares if (link := links[piece]))
        return Hack(program.skill, hacker.id, program, concealed_among(hacker, nodes), shares)

    yield Option(program.name, f"Hack: {program.name}", "attack", declare, [split])


@HACKER.on(GAINS_ARO)
def _watch_the_repeaters(hacker: Trooper, approach: Approach, gained: bool) -> bool:
    """An ARO with nothing to declare would only cost the Hacker a later one."""
    scene, actor = approach.scene, approach.actor
    attacks = (each for each in programs_of(hacker) if isinstance(each, AttackProgram))
    if gained or not any(each.may_target(scene, hacker, actor) for each in attacks):
        return gained
    link = link_to(scene, hacker, actor)
    return link is not None and not link.hostile and HEARD([actor], approach, True)


@HACKING_ATTACK.on(SAVES)
def _roll_bts(mode: Mode, hit: Hit, saves: tuple[Save, ...]) -> tuple[Save, ...]:
    program = _ATTACKS[mode.name]
    if not program.damage:
        return ()
    rolls = [save for save in saves if save.on == "BTS"] or [save_on("BTS", hit)]
    states = (program.state,) if program.state else ()
    return tuple(
        save.changed(wounds=program.wounds, states=states, turns=program.turns) for save in rolls
    )


@HACKING_ATTACK.on(STRUCK)
def _take_hold(mode: Bearer, aftermath: Aftermath) -> Step[None] | None:
    match, blow = aftermath.match, aftermath.blow
    program = _ATTACKS[blow.hit.mode.name]
    unsaved = blow.failed or not program.damage
    if program.effect and unsaved and match.table[blow.hit.target.id].on_table:
        return program.effect(match, blow)
    return None
