"""An act as its player chose it, kept in a form that can be stored and declared again."""

from collections.abc import Iterable
from typing import Any

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.parameters import Choice, Number, Parameter, Path, Pieces, Values
from enfilade.games.star_breach.sequence.acts import Act
from enfilade.games.star_breach.table import Declaration, Given


def remembered(option: Option[Act]) -> Option[Act]:
    """The same option, whose act carries its own declaration."""

    def declare(values: Values) -> Act:
        act = option.declare(values)
        given = tuple(_stored(each, values[each]) for each in option.parameters)
        return act.changed(declaration=Declaration(act.soldier, act.order, option.id, given))

    return option if option.barred else option.changed(declare=declare)


def redeclare(declaration: Declaration, options: Iterable[Option[Act]]) -> Act:
    """Raises `Refusal` if what was declared is not legal among these options."""
    for option in options:
        if option.id == declaration.option and len(option.parameters) == len(declaration.values):
            if option.barred:
                raise Refusal(option.barred)
            pairs = zip(option.parameters, declaration.values, strict=True)
            return option.declare(Values({each: _restored(each, given) for each, given in pairs}))
    raise Refusal("That order is not open to it.")


def _stored(parameter: Parameter[Any], value: Any) -> Given:
    given: Given
    match parameter:
        case Pieces() | Number():
            given = value
        case Path():
            given = value.path
        case Choice(alternatives=alternatives):
            given = [each.value for each in alternatives].index(value)
        case _:
            given = (value,)
    return given


def _restored(parameter: Parameter[Any], given: Any) -> Any:
    match parameter:
        case Pieces(candidates=candidates) if any(each not in candidates for each in given):
            raise Refusal("Its target is gone.")
        case Pieces() | Number():
            return given
        case Path(check=check):
            return check(given)
        case Choice(alternatives=alternatives):
            return alternatives[given].value
        case _:
            return given[0]
