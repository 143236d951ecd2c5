import pytest

from enfilade.engine.errors import Refusal
from enfilade.engine.rosters import read_roster


def test_toml_and_json_give_the_same_roster():
    assert read_roster('name = "Lance"\r\n') == read_roster('\n {"name": "Lance"}')


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n\n", "empty"),
        ('{"name": }', "not valid JSON.*line 1"),
        ("name = Lance", "not valid TOML.*line 1"),
        ('{"name": ' + "[" * 99_000, "nested too deeply"),
    ],
    ids=["empty", "json", "toml", "nested"],
)
def test_a_roster_that_cannot_be_read_is_refused_by_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_roster(text)
