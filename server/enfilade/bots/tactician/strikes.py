"""Attacks, defences and support, weighed by their previews."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import combinations

from enfilade.bots.tactician.situation import Plan, Situation
from enfilade.geometry import INCH
from enfilade_protocol import prompts
from enfilade_protocol.base import Point
from enfilade_protocol.prompts import Intent, Option, Pick, Preview, Value

MOST_OPTIONS = 30
MOST_TARGETS = 5
A_HUDDLE = 4 * INCH

WITHOUT_ODDS: dict[Intent, float] = {"attack": 0.02, "support": 0.01, "defend": 0.005}
"""What an option is taken to be worth when its preview does not say."""
A_HEX = 0.08
"""Of whatever befalls an enemy that an attack touches and does not wound."""
A_BLESSING = 0.016
"""The share of its worth that a lasting blessing adds to a piece, for each round that is left."""
DICE_SHOWN = re.compile(r"rolled (\d) and (\d)")
A_LOW_ROLL, A_HIGH_ROLL = 5, 9


def strikes(situation: Situation, options: Iterable[Option]) -> Iterator[Plan]:
    options = [each for each in options if each.intent in WITHOUT_ODDS]
    if situation.activating and situation.counsel.exposure:
        options = [each for each in options if each.intent == "attack" or _deed(situation, each)]
    if len(options) > MOST_OPTIONS:
        situation.chance.shuffle(options)
    options.sort(key=lambda each: each.intent != "attack" and not _deed(situation, each))
    for option in options[:MOST_OPTIONS]:
        for values in ({}, *_other_aims(situation, option)):
            yield from strike(situation, option, values)


def strike(situation: Situation, option: Option, values: dict[str, Value]) -> Iterator[Plan]:
    """Nothing, if it would be refused."""
    pick = Pick(option=option.id, values=values)
    preview = situation.preview(pick)
    if not preview.refusal:
        worth = _worth(situation, option, preview)
        yield Plan(worth - _risk(situation, option, worth), pick, preview)


def _worth(situation: Situation, option: Option, preview: Preview) -> float:
    if _is_a_fair_roll(situation):
        return -WITHOUT_ODDS["attack"]
    if not preview.odds and not _deed(situation, option):
        return -WITHOUT_ODDS["attack"] if preview.forecasts else _guess(situation, option)
    success = next((each.chance for each in preview.odds if each.wanted and not each.piece), 1)
    if option.intent == "support" and not situation.counsel.exposure and _obscure(preview):
        blessing = success * _blessing(situation, option, preview)
        return situation.worth(preview) + blessing if blessing else -WITHOUT_ODDS["attack"]
    unhurt = set(preview.touched) - {each.piece for each in preview.odds}
    hexed = option.intent == "attack" and any(foe.id in unhurt for foe in situation.around.foes)
    return situation.worth(preview) + success * (_deed(situation, option) + A_HEX * hexed)


def _is_a_fair_roll(situation: Situation) -> bool:
    """Whether it is asked to meddle with dice that have fallen well enough for it."""
    question = situation.question
    shown, roller = DICE_SHOWN.search(question.label), question.piece
    if not shown or roller not in situation.around.pieces:
        return False
    total = sum(map(int, shown.groups()))
    if situation.around.pieces[roller].seat in situation.around.friends:
        return total > A_LOW_ROLL or question.label.endswith("a miss")
    return total < A_HIGH_ROLL


def _blessing(situation: Situation, option: Option, preview: Preview) -> float:
    """Only one that is said to last is trusted."""
    around = situation.around
    blessed = (around.pieces[each] for each in preview.touched if "for good" in option.hint)
    worth = sum(situation.stakes.of_piece(each) for each in blessed if each.seat in around.friends)
    return A_BLESSING * around.rounds_left * worth


def _obscure(preview: Preview) -> bool:
    """Whether it is a roll that is not said to do any piece good, as with most blessings."""
    return bool(preview.forecasts) and not any(each.wanted and each.piece for each in preview.odds)


def _deed(situation: Situation, option: Option) -> float:
    """What the option is worth as the deed of a goal."""
    if option.intent != "support" or not option.piece or not situation.counsel.exposure:
        return 0
    goals = situation.goals(option.piece)
    return situation.stakes.of_points(sum(g.points for g in goals if g.deed == option.label))


def _guess(situation: Situation, option: Option) -> float:
    """A defence that shows no odds may leave a piece lying in its own turn, or cost it its go."""
    reacting, under_fire = situation.reacting, situation.counsel.exposure
    costly = option.intent == "defend" and (
        not reacting if under_fire else reacting and option.piece
    )
    return -1 if costly else WITHOUT_ODDS[option.intent]


def _risk(situation: Situation, option: Option, worth: float) -> float:
    """The answering fire that an attack will draw. Its own target's is partly beaten down."""
    around, piece = situation.around, option.piece
    if not (situation.counsel.exposure and situation.activating and piece in around.places):
        return 0
    watchers, beaten_down = situation.watchers(piece), min(0.8, max(0, worth))
    return situation.exposure_of(around.pieces[piece], around.places[piece], watchers, beaten_down)


def _other_aims(situation: Situation, option: Option) -> Iterator[dict[str, Value]]:
    """Everything thrown at each of a few targets, or laid on each of a few places."""
    around = situation.around
    aimed = [
        each
        for each in option.parameters
        if isinstance(each, prompts.SplitParameter | prompts.PiecesParameter)
    ]
    if aimed:
        others = (
            around.pieces[each]
            for each in aimed[0].candidates
            if each in around.places and each not in aimed[0].default
        )
        frailest = sorted(others, key=lambda piece: -situation.stakes.of_wounds(piece, 1))
        for target in frailest[:MOST_TARGETS]:
            yield {
                each.name: {target.id: each.total}
                if isinstance(each, prompts.SplitParameter)
                else (target.id,)
                for each in aimed
            }
    laid = [each for each in option.parameters if isinstance(each, prompts.TemplateParameter)]
    if laid and option.intent == "attack":
        for spot in _marks(situation, laid[0])[:MOST_TARGETS]:
            yield {each.name: spot for each in laid}


def _marks(situation: Situation, template: prompts.TemplateParameter) -> list[Point]:
    """Between enemies that stand together, and then on single ones, the frailest first."""
    reach = template.reach + A_HUDDLE / 2
    foes = sorted(situation.around.foes, key=lambda piece: -situation.stakes.of_wounds(piece, 1))
    near = [each.at for each in foes if each.at and math.dist(each.at, template.origin) < reach]
    between = [
        ((a[0] + b[0]) // 2, (a[1] + b[1]) // 2, a[2])
        for a, b in combinations(near, 2)
        if math.dist(a, b) < A_HUDDLE + INCH
    ]
    return [spot for spot in (*between[:2], *near) if spot != template.default]
