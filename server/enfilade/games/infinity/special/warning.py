"""Warning!: those near the target of an attack may turn towards the attacker as the Order ends."""

from collections.abc import Iterator, Sequence

from enfilade.engine.asking import Ask, Option, Question, plain_option
from enfilade.engine.errors import Refusal
from enfilade.engine.match import Step
from enfilade.engine.parameters import Facing, Values
from enfilade.games.infinity.events.order import Turned
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.positions import (
    ZONE_OF_CONTROL,
    in_zone_of_control,
    is_mobile,
)
from enfilade.games.infinity.sequence.reactions import muffled
from enfilade.games.infinity.sequence.resolution import ORDER_CONCLUDES, Conclusion
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import bearing, in_front_arc

WARNING = RULES.define(
    "Warning!",
    "A trooper that did nothing may turn to face whoever attacks it, or an ally near it.",
)


@WARNING.on(ORDER_CONCLUDES)
def _warn(_: Table, conclusion: Conclusion) -> Step[None]:
    """A player who has asked never to be waited for turns everyone."""
    match, asks = conclusion.match, []
    attacks = [outcome.attempt for outcome in conclusion.outcomes if outcome.attempt.victims]
    if not attacks:
        return
    scene = Scene(match.table, conclusion.order.changed(resolved=True))
    victims = {scene.table[each].body for attack in attacks for each in attack.victims}
    near = {t.id for body in victims for t in scene.table.troopers.around(body, ZONE_OF_CONTROL)}
    for seat in match.seats:
        models = (each for each in scene.table.force(seat) if each.id in near)
        alarms = [(each, list(_attackers(scene, attacks, each))) for each in models]
        alarms = [(trooper, attackers) for trooper, attackers in alarms if attackers]
        if alarms and match.window_opens(seat, visibly_able=True):
            asks.append(Ask(seat, WARNING.name, [_question(*alarm) for alarm in alarms]))
        else:
            match.emit(*(Turned(each.id, bearing(each.at, foes[0].at)) for each, foes in alarms))
    for answers in (yield from match.ask_all(asks)).values():
        match.emit(*(turn for turn in answers if turn))


def _attackers(scene: Scene, attacks: Sequence[Attempt], trooper: Trooper) -> Iterator[Trooper]:
    """Those behind it who have attacked it, or an ally or a marker in its Zone of Control."""
    table = scene.table
    for attack in attacks:
        attacker = table[attack.roller]
        hostile = attacker.seat != trooper.seat and attacker.on_table
        if not hostile or in_front_arc(trooper.body, trooper.facing, attacker.body):
            continue
        victims = (table[each] for each in attack.victims)
        allies = (each for each in victims if each.role == "trooper" or each.concealed)
        near = any(in_zone_of_control(trooper.body, each.body) for each in allies)
        if near and _may_turn(scene, trooper) and not muffled(scene, attacker):
            yield attacker


def _may_turn(scene: Scene, trooper: Trooper) -> bool:
    idle = all(each.awaited for each in scene.order.by(trooper.id))
    return trooper.presence == "model" and idle and is_mobile(trooper)


def _question(trooper: Trooper, attackers: Sequence[Trooper]) -> Question[Turned | None]:
    facing = Facing("facing", "Facing", trooper.id, bearing(trooper.at, attackers[0].at))

    def declare(values: Values) -> Turned:
        if not any(in_front_arc(trooper.body, values[facing], each.body) for each in attackers):
            raise Refusal("The attacker must end up in its front arc.")
        return Turned(trooper.id, values[facing])

    hint = f"Turn, with no roll, to have {attackers[0].name} in its front arc."
    options: list[Option[Turned | None]] = [
        Option("Turn", "Turn", "move", declare, [facing], trooper.id, hint),
        plain_option("Do not turn", "defend", None, piece=trooper.id),
    ]
    return Question(trooper.name, options, trooper.id)
