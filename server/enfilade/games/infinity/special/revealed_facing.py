"""A marker that has been replaced by its model faces where its player likes."""

from enfilade.engine.asking import Ask, Option, Question
from enfilade.engine.match import Step
from enfilade.engine.parameters import Facing
from enfilade.games.infinity.events.order import Moved
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.resolution import ORDER_CONCLUDES, Conclusion
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper

REVEALED_FACING = RULES.define(
    "Revealed Facing", "As the Order ends, a trooper that it revealed may face any way."
)


@REVEALED_FACING.on(ORDER_CONCLUDES)
def _face(_: Table, conclusion: Conclusion) -> Step[None]:
    """Until then it has seen all round. One that moved has already chosen."""
    match, order, asks = conclusion.match, conclusion.order, []
    for seat in match.seats if match.table.unmasked and not order.resolved else ():
        questions = [
            _question(trooper)
            for trooper in match.table.force(seat)
            if trooper.id in match.table.unmasked
            and trooper.able
            and not any(each.moves for each in order.by(trooper.id))
        ]
        if questions and match.window_opens(seat, visibly_able=True):
            asks.append(Ask(seat, "Face the revealed trooper", questions))
    for answers in (yield from match.ask_all(asks)).values():
        match.emit(*answers)


def _question(trooper: Trooper) -> Question[Moved]:
    facing = Facing("facing", "Facing", trooper.id, trooper.facing)
    option = Option(
        "Face",
        "Face",
        "move",
        lambda values: Moved(trooper.id, (trooper.at,), values[facing]),
        [facing],
        trooper.id,
    )
    return Question(trooper.name, [option], trooper.id)
