from typing import NamedTuple

import pytest

from enfilade.engine.hooks import Adjust, Gather, Rulebook, Trigger


class Model(NamedTuple):
    name: str
    rules: tuple[str, ...]


RULES = Rulebook()
BONUSES, BURST, WOUNDED = Gather(), Adjust(), Trigger()
SHARP = RULES.define("Sharp", "One more shot.")
TWIN = RULES.define("Twin", "Twice the shots.")
RULES.define("Ace", "Both.", grants=[SHARP, TWIN])
RULES.define("Boast", "Does nothing.")
SHARP.on(BONUSES)(lambda bearer, target: [f"{bearer.name} aims at {target}"])
SHARP.on(BURST)(lambda bearer, target, burst: burst + 1)
TWIN.on(BURST)(lambda bearer, target, burst: burst * 2)
SHARP.on(WOUNDED)(lambda bearer, heard: heard.append("flinches"))


@TWIN.on(WOUNDED)
def ask_something(bearer, heard):
    heard.append((yield "question"))


def test_only_bearers_of_a_rule_are_heard():
    models = [Model("Scout", ("Sharp",)), Model("Cook", ())]
    assert BONUSES(models, "the mech") == ["Scout aims at the mech"]


def test_a_value_passes_through_the_rules_in_their_order():
    assert BURST([Model("Ace", RULES.expand(["Ace"]))], None, 3) == 8
    assert BURST([Model("Ace", ("Twin", "Sharp"))], None, 3) == 7


def test_a_trigger_may_wait_for_a_player():
    heard = []
    step = WOUNDED([Model("Ace", ("Twin", "Sharp"))], heard)
    assert next(step) == "question"
    with pytest.raises(StopIteration):
        step.send("answer")
    assert heard == ["answer", "flinches"]


@pytest.mark.parametrize("name", ["Boast", "Unheard Of"])
def test_a_rule_that_does_nothing_fails_to_load(name):
    with pytest.raises(ValueError, match=f"'{name}' is not implemented"):
        RULES.expand([name])


def test_a_hook_sifts_out_those_whom_it_does_not_concern():
    scout, cook = Model("Scout", ("Sharp",)), Model("Cook", ("Twin",))
    assert BONUSES.concerned([cook, scout]) == [scout]
