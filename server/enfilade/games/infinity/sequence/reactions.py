"""An ARO window: who may react to what has been declared, and with what."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from enfilade.engine.asking import Ask, Option, Question, plain_option
from enfilade.engine.hooks import Adjust
from enfilade.engine.match import Match, Step
from enfilade.engine.state import PieceId
from enfilade.games.infinity.sequence.concealment import outlook
from enfilade.games.infinity.sequence.declarations import Declaration, Order, Skill
from enfilade.games.infinity.sequence.offers import skill_options
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Table, opponent
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import touching

DELAY = Skill(
    "Delay",
    "aro only",
    "Wait for the marker's second Skill. The ARO is lost unless that Skill reveals it.",
    discreet=True,
)


@dataclass(frozen=True, slots=True)
class Approach:
    scene: Scene
    watcher: Trooper


HEARD: Adjust[Trooper, Approach, bool] = Adjust()
"""Whether an activated trooper gives an ARO to an enemy that is near it but cannot see it."""


@dataclass(frozen=True, slots=True)
class Opening:
    scene: Scene
    actor: Trooper
    watcher: Trooper


GIVES_ARO: Adjust[Trooper, Opening, bool] = Adjust()
"""The last word of an activated trooper's rules on whether an enemy may react to it."""

GAINS_ARO: Adjust[Trooper, Opening, bool] = Adjust()
"""The same for the rules of that enemy, which speak after them."""


@dataclass(frozen=True, slots=True)
class Window:
    """The AROs declared, and all who have had their chance, whether or not they took it."""

    declarations: tuple[Declaration, ...] = ()
    spent: tuple[PieceId, ...] = ()


def aro_window(match: Match[Table], order: Order, spent: Collection[PieceId]) -> Step[Window]:
    """Where there are secrets, it opens or not whatever the reactive seat has hidden."""
    table, seat = match.table, opponent(order.seat)
    scene = Scene(outlook(table, seat), order)
    reactors = _reactors(scene, seat, spent)
    visibly_able = bool(_reactors(Scene(table.known_to(order.seat), order), seat, spent))
    worth_asking = visibly_able or table.scenario.full_rules
    if not (worth_asking and match.window_opens(seat, visibly_able=visibly_able)):
        return Window(spent=(*spent, *(trooper.id for trooper in reactors)))
    questions = [_question(scene, trooper) for trooper in reactors]
    title = "ARO against " + " and ".join(table[actor].name for actor in order.actors)
    answers = yield from match.ask(Ask(seat, title, questions, reaction=True))
    declarations = tuple(answer for answer in answers if answer)
    delaying = [each.piece for each in declarations if each.skill is DELAY]
    return Window(declarations, (*spent, *(t.id for t in reactors if t.id not in delaying)))


def _reactors(scene: Scene, seat: int, spent: Collection[PieceId]) -> list[Trooper]:
    return [
        trooper
        for trooper in scene.table.force(seat)
        if trooper.able
        and trooper.id not in spent
        and any(_gives_aro(scene, actor, trooper) for actor in scene.opponents(trooper))
    ]


def _gives_aro(scene: Scene, actor: Trooper, watcher: Trooper) -> bool:
    delayed = any(each.skill is DELAY for each in scene.order.by(watcher.id))
    if delayed and actor.concealed:
        return False
    opening = Opening(scene, actor, watcher)
    return GAINS_ARO(
        [watcher], opening, GIVES_ARO([actor], opening, _notices(scene, actor, watcher))
    )


def _notices(scene: Scene, actor: Trooper, watcher: Trooper) -> bool:
    if scene.lines(watcher, actor) or scene.templates_on(watcher):
        return True
    near = touching(watcher.body, actor.body) or (
        not scene.began_engaged(watcher) and scene.in_zone_of_control(watcher, actor)
    )
    return HEARD([actor], Approach(scene, watcher), near)


def _question(scene: Scene, trooper: Trooper) -> Question[Declaration | None]:
    hint = "Stay concealed." if trooper.concealed else "Give up this trooper's ARO."
    options: list[Option[Declaration | None]] = [
        *skill_options(scene, trooper),
        plain_option("No ARO", "pass", None, piece=trooper.id, hint=hint),
    ]
    return Question(trooper.true_name, options, trooper.id)


@DELAY.offer
def _offer_delay(scene: Scene, trooper: Trooper) -> Iterable[Option[Declaration]]:
    for actor in scene.opponents(trooper):
        if actor.concealed and len(scene.order.by(actor.id)) == 1:
            return [plain_option(DELAY.name, "support", Declaration(DELAY, trooper.id))]
    return []
