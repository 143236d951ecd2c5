"""An ARO window: who may react to what has been declared, and with what."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec import Struct

from enfilade.engine.asking import Ask, Option, Question, plain_option
from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Adjust, Gather
from enfilade.engine.match import Match, Step
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.sequence.attacks import Attack
from enfilade.games.infinity.sequence.concealment import outlook
from enfilade.games.infinity.sequence.declarations import Declaration, Order, Skill
from enfilade.games.infinity.sequence.forecast import forecast
from enfilade.games.infinity.sequence.offers import aimed_at_one, skill_options
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.standing_orders import standing_choice
from enfilade.games.infinity.table import Table, opponent
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import touching

DELAY = Skill(
    "Delay",
    "aro only",
    "Wait for the marker's second Skill. The ARO is lost unless that Skill reveals it.",
    discreet=True,
    answers_markers=True,
    while_immobilized=True,
)


@dataclass(frozen=True)
class Delay(Declaration):
    """One that is `patient` keeps its ARO whatever the second Skill is."""

    enemy: PieceId
    patient: bool = False

    @property
    def awaited(self) -> PieceId:
        return self.enemy


class Approach(Struct, frozen=True):
    scene: Scene
    actor: Trooper


HEARD: Adjust[Trooper, Approach, bool] = Adjust()
"""Whether an activated trooper gives an ARO to an enemy that is near it but cannot see it."""

KEEN_EARED: Adjust[Trooper, Approach, bool] = Adjust()
"""Whether that enemy hears it all the same."""

WEAPON_HEARD: Adjust[Mode, Approach, bool] = Adjust()
"""The same for the weapon that it attacks with. It is asked again once the Order is resolved."""

GAINS_ARO: Adjust[Trooper, Approach, bool] = Adjust()
"""The last word of an enemy's own rules on whether it may react to an activated trooper."""

BARS_AROS: Gather[Trooper, tuple[Table, Sequence[Declaration]], str] = Gather()
"""Why the AROs of one window may not be declared together."""


class Window(Frozen, frozen=True):
    """The AROs declared, and all who have had their chance, whether or not they took it."""

    declarations: tuple[Declaration, ...] = ()
    spent: tuple[PieceId, ...] = ()


def aro_window(match: Match[Table], order: Order) -> Step[Window]:
    """Where there are secrets, it opens or not whatever the reactive seat has hidden."""
    table, seat = match.table, opponent(order.seat)
    scene = Scene(outlook(table, seat), order)
    reactors = list(_reactors(scene, seat, order.spent))
    answers: Sequence[Declaration | None]
    if _opens(match, order):
        questions = [question for each in reactors if (question := _question(match, scene, each))]
        title = "ARO against " + " and ".join(table[actor].name for actor in order.actors)
        check = partial(_check, scene.table, reactors)
        answers = yield from match.ask(Ask(seat, title, questions, reaction=True, check=check))
    else:
        answers = _unasked(match, scene, reactors)
    declarations = tuple(answer for answer in answers if answer)
    delaying = [each.piece for each in declarations if each.awaited]
    spent = (each.id for each in reactors if each.id not in delaying)
    return Window(declarations, (*order.spent, *spent))


def notices(scene: Scene, actor: Trooper, watcher: Trooper) -> bool:
    """Whether the watcher sees or hears the actor, or is under its template or Comms Attack.

    `Scene.within_notice` must let through everyone of whom this holds.
    """
    if scene.has_line(watcher, actor) or scene.templates_on(watcher):
        return True
    if actor.id in scene.order.jammers(watcher.id):
        return True
    touches = touching(watcher.body, actor.body)
    if not (touches or scene.come_near(watcher, actor)):
        return False
    approach = Approach(scene, actor)
    if not (HEARD([actor], approach, True) or KEEN_EARED([watcher], approach, False)):
        return False
    return touches or not (scene.began_engaged(watcher) or muffled(scene, actor))


def is_waited_for(order: Order) -> bool:
    """Whether someone has an ARO that no second Skill can take away."""
    return any(isinstance(each, Delay) and each.patient for each in order.declarations)


def muffled(scene: Scene, attacker: Trooper) -> bool:
    """Whether the attacker's weapon keeps those who cannot see it from hearing it."""
    modes = weapons_used(scene.order, attacker.id)
    return not WEAPON_HEARD(modes, Approach(scene, attacker), True)


def weapons_used(order: Order, piece: PieceId) -> list[Mode]:
    return [each.mode for each in order.by(piece) if isinstance(each, Attack)]


def _opens(match: Match[Table], order: Order) -> bool:
    """Who can be seen to have an ARO is worked out only if the answer depends on it."""
    table, seat = match.table, opponent(order.seat)
    may_hide_one = table.scenario.full_rules and not order.resolved
    if may_hide_one and match.waiting(seat) != "when_possible":
        return match.window_opens(seat, visibly_able=True)
    # A marker that has passed is spent, but one that hides a decoy or a mine never is.
    spent = [piece for piece in order.spent if not table[piece].concealed]
    visibly_able = any(_reactors(Scene(table.known_to(order.seat), order), seat, spent))
    return (visibly_able or may_hide_one) and match.window_opens(seat, visibly_able=visibly_able)


def _reactors(scene: Scene, seat: int, spent: Collection[PieceId]) -> Iterator[Trooper]:
    """Most of an army is out of sight and earshot, and is sifted out before any exact test."""
    ready = [each for each in scene.table.force(seat) if each.able and each.id not in spent]
    actors = [scene.table[actor] for actor in scene.order.actors] if ready else []
    if scene.order.resolved:
        ready = _caught_unawares(scene, ready, actors)
    near = set().union(*map(scene.within_notice, actors))
    for trooper in ready:
        might = trooper.id in near or not trooper.on_table or GAINS_ARO.concerns(trooper)
        if might and any(_gives_aro(scene, actor, trooper) for actor in scene.opponents(trooper)):
            yield trooper


def _caught_unawares(
    scene: Scene, troopers: Sequence[Trooper], actors: Sequence[Trooper]
) -> list[Trooper]:
    """Those who could neither hear nor see an attack of the Order that has been resolved."""
    before = Scene(scene.table, scene.order.changed(resolved=False))
    quiet = [actor for actor in actors if muffled(before, actor)]
    return [each for each in troopers if not all(before.has_line(each, actor) for actor in quiet)]


def _gives_aro(scene: Scene, actor: Trooper, watcher: Trooper) -> bool:
    declared = scene.order.by(watcher.id)
    if actor.concealed and any(isinstance(each, Delay) and not each.patient for each in declared):
        return False
    if any(each.unnoticed for each in scene.order.by(actor.id)):
        return False
    return GAINS_ARO([watcher], Approach(scene, actor), notices(scene, actor, watcher))


def _check(
    table: Table, reactors: Sequence[Trooper], answers: Sequence[Declaration | None]
) -> None:
    if reasons := BARS_AROS(reactors, (table, [answer for answer in answers if answer])):
        raise Refusal(reasons[0])


def _unasked(match: Match[Table], scene: Scene, reactors: Sequence[Trooper]) -> list[Declaration]:
    """What the standing orders declare, leaving out any that could not go with those before."""
    declared: list[Declaration] = []
    for trooper in reactors:
        if option := standing_choice(match, scene, trooper, skill_options(scene, trooper)):
            aro = match.by_default(trooper.seat, option)
            if not BARS_AROS(reactors, (scene.table, [*declared, aro])):
                declared.append(aro)
    return declared


def _question(
    match: Match[Table], scene: Scene, trooper: Trooper
) -> Question[Declaration | None] | None:
    aros = list(skill_options(scene, trooper))
    if all(option.barred for option in aros):
        return None
    hint = "Stay concealed." if trooper.concealed else "Give up this trooper's ARO."
    declining = plain_option("No ARO", "pass", None, piece=trooper.id, hint=hint)
    if scene.table.scenario.measuring:
        declining = declining.changed(preview=lambda _: forecast(scene, trooper.id))
    options: list[Option[Declaration | None]] = [*aros, declining]
    return Question(
        trooper.true_name, options, trooper.id, standing_choice(match, scene, trooper, aros)
    )


@DELAY.offer
def _offer_delay(scene: Scene, trooper: Trooper) -> Iterable[Option[Declaration]]:
    if scene.order.by(trooper.id):
        return ()
    markers = [
        actor
        for actor in scene.opponents(trooper)
        if actor.concealed
        and [each.skill.duration for each in scene.order.by(actor.id)] == ["short movement"]
        and _gives_aro(scene, actor, trooper)
    ]
    return aimed_at_one(DELAY, "support", markers, lambda marker: Delay(DELAY, trooper.id, marker))
