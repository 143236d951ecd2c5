"""Extermination Order: each side has a secret mission, and one guess at the other's."""

from collections.abc import Iterator

from enfilade.engine.asking import Ask, Question, plain_option
from enfilade.engine.match import Step
from enfilade.engine.match_events import Noted, Rolled
from enfilade.games.star_breach.events.battle import Awarded, ObjectiveSet
from enfilade.games.star_breach.profiles import Role
from enfilade.games.star_breach.rulebook import Battle
from enfilade.games.star_breach.rules.kinship import alphas_among
from enfilade.games.star_breach.scenarios.objectives import alpha_is_unhurt, unhurt_alpha_prizes
from enfilade.games.star_breach.scenarios.scenario import Scenario
from enfilade.games.star_breach.sequence.entering import DEPLOYMENT
from enfilade.games.star_breach.table import Objective, Soldier, Table
from enfilade_protocol.sight import Prize
from enfilade_protocol.views import ScoreLine

COMPLETED, GUESSED = 60, 15

MISSIONS: dict[Role, Objective] = {
    "soldier": Objective("Thin the Ranks", "Kill at least half of the enemy’s ordinary soldiers."),
    "specialist": Objective("Hunt the Experts", "Kill three enemy specialists, or all there are."),
    "alpha": Objective("Behead", "Kill an enemy Alpha, and end with one of yours at full health."),
}
"""By the class that each is aimed at, in the order of the die's faces, two to a mission."""


def _targets(table: Table, seat: int, role: Role) -> list[Soldier]:
    return [s for s in table.roster(1 - seat) if s.profile.role == role and not s.spawned]


def _roll_missions(match: Battle) -> None:
    for seat in match.seats:
        while not match.table.warbands[seat].objective:
            dice = match.roll(1, 6, secret_to=seat)
            role, mission = list(MISSIONS.items())[(dice.total - 1) // 2]
            if _targets(match.table, seat, role):
                outcome = f"{mission.title}. {mission.detail}"
                match.emit(Rolled("Secret mission", seat, dice, outcome=outcome))
                match.emit(ObjectiveSet(seat, mission))


def _guess(match: Battle) -> Step[None]:
    title = f"Guess the enemy’s mission, for {GUESSED}"
    options = [plain_option(m.title, "support", m, hint=m.detail) for m in MISSIONS.values()]
    asks = [Ask(seat, title, [Question(title, options)]) for seat in match.seats]
    for seat, (guess,) in (yield from match.ask_all(asks)).items():
        match.emit(Noted(f"{match.player(seat)} guesses {guess.title}.", seat))
        if guess == match.table.warbands[1 - seat].objective:
            match.emit(Awarded(seat, "Enemy’s mission guessed", GUESSED))


def _kills_due(table: Table, seat: int, role: Role) -> int:
    targets = _targets(table, seat, role)
    needed = {"soldier": (len(targets) + 1) // 2, "specialist": min(3, len(targets)), "alpha": 1}
    return max(0, needed[role] - sum(each.has_fallen for each in targets))


def _is_complete(table: Table, seat: int, role: Role) -> bool:
    return not _kills_due(table, seat, role) and (role != "alpha" or alpha_is_unhurt(table, seat))


def _mission_bonus(table: Table, seat: int) -> Iterator[ScoreLine]:
    for role, mission in MISSIONS.items():
        if mission == table.warbands[seat].objective:
            met = _is_complete(table, seat, role)
            label = f"Secret mission {'complete' if met else 'failed'}: {mission.title}"
            yield ScoreLine(label=label, points=COMPLETED if met else 0)


def _prizes(table: Table, seat: int) -> Iterator[Prize]:
    """The reward is shared among the kills still due. A wounded Alpha may foil the enemy’s."""
    enemies = table.enemies(seat)
    for each in alphas_among(enemies):
        if not each.hurt:
            yield Prize(piece=each.id, stake="health", points=COMPLETED // len(MISSIONS))
    for role in (each for each in MISSIONS if MISSIONS[each] == table.warbands[seat].objective):
        if due := _kills_due(table, seat, role):
            hunted = (each for each in enemies if each.profile.role == role and not each.spawned)
            yield from (Prize(piece=s.id, stake="life", points=COMPLETED // due) for s in hunted)
        if role == "alpha":
            yield from unhurt_alpha_prizes(table, seat, COMPLETED)


EXTERMINATION_ORDER = Scenario(
    "extermination-order",
    "Extermination Order",
    "Four to six turns. A secret mission to kill soldiers, specialists or an Alpha scores 60, and "
    "guessing the enemy’s 15.",
    players=(2,),
    may_end_early=True,
    settings=(DEPLOYMENT,),
    before_rolling_off=_roll_missions,
    before_scoring=_guess,
    secret_bonuses=_mission_bonus,
    prizes=_prizes,
)
