"""Super-Jump: a Jump as a Short Movement Skill, or one of both MOV values."""

from collections.abc import Iterator

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.parameters import Facing, Number, Values
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.ground import mov
from enfilade.games.infinity.sequence.offers import OPTIONS, Offering, special_offer
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.jump import BARS_LEAP, JUMP, Jump, jump_options
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import INCH, inches
from enfilade.geometry.heights import headroom
from enfilade.tabletop import Journey

SUPER_JUMP = RULES.skill(
    "Super-Jump",
    "Jumps as a Short Movement Skill, or both MOV values as an Entire Order, and drops that far "
    "unharmed.",
)
BOUND = Skill(
    SUPER_JUMP.name,
    "short movement",
    "Leap up to the first MOV value. It may shoot from the air, where it has no cover.",
    movement=True,
    travels=True,
    discreet=True,
    full_rules=True,
)


@special_offer(SUPER_JUMP, BOUND)
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    """It may also just look over scenery, however far away that is."""
    table, limit = scene.table, mov(scene.table, trooper)[0]
    yield from jump_options(table, trooper, BOUND, limit, spring=_spring(trooper))
    if not trooper.prone and (most := headroom(table.terrain, trooper.body, limit) // INCH):
        yield _straight_up(trooper, most)


@SUPER_JUMP.on(OPTIONS)
def _jump_further(
    bearer: Trooper, offering: Offering, options: list[Option[Declaration]]
) -> list[Option[Declaration]]:
    if offering.skill is not JUMP:
        return options
    table = offering.scene.table
    return list(jump_options(table, bearer, JUMP, sum(mov(table, bearer)), spring=_spring(bearer)))


def _straight_up(trooper: Trooper, most: int) -> Option[Declaration]:
    height = Number("height", "Inches to rise", 1, most, most)
    facing = Facing("facing", "Facing", trooper.id, trooper.facing)

    def declare(values: Values) -> Jump:
        (x, y, z), rise = trooper.at, inches(values[height])
        path = trooper.at, (x, y, z + rise), trooper.at
        for reason in BARS_LEAP([trooper], path):
            raise Refusal(reason)
        return Jump(BOUND, trooper.id, Journey(path, rise), values[facing], exposed=False)

    name = f"{BOUND.name}: straight up"
    return Option(name, name, "defend", declare, [height, facing])


def _spring(trooper: Trooper) -> int:
    return inches(sum(trooper.profile.mov))
