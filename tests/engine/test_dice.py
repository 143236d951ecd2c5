import hmac
from collections import Counter

from enfilade.engine.dice import seeded_dice
from enfilade.engine.state import Chair, Record, Setup
from tests.harness.duel import DUEL
from tests.harness.sitting import Sitting
from tests.harness.twins import assert_alike, assert_same_story


def throws(seed="seed", nonces=("a", "b"), stream="public", count=20):
    record = Record(Setup("duel", "bout", 2, 0), "", tuple(Chair(nonce=n) for n in nonces))
    return [seeded_dice(seed)(record, stream, index, 20) for index in range(count)]


def test_a_die_follows_the_documented_recipe():
    word = int.from_bytes(hmac.digest(b"seed", b"public|3|a,b|0", "sha256")[:4])
    assert throws()[3] == word % 20 + 1


def test_the_seed_each_nonce_and_the_stream_all_change_the_dice():
    others = throws(seed="x"), throws(nonces="xb"), throws(nonces="ax"), throws(stream=0)
    assert throws() not in others


def test_a_d20_is_fair():
    counts = Counter(throws(count=20_000))
    assert sorted(counts) == list(range(1, 21))
    chi_squared = sum((count - 1000) ** 2 / 1000 for count in counts.values())
    assert chi_squared < 43.8  # the 99.9th percentile for 19 degrees of freedom


def test_a_secret_roll_leaves_no_trace_for_others():
    def lucky(luck):
        def arrange(match):
            for _ in range(luck):
                match.roll(1, 6, secret_to=0)
            DUEL.next_step(match.table)(match)

        return arrange

    twins = [Sitting(DUEL, arrange=lucky(luck), scripted=False) for luck in (0, 1)]
    assert twins[0].table.luck[0] != twins[1].table.luck[0]
    while twins[0].table.round < 3:
        assert_alike(*twins, keeper=0)
        for twin in twins:
            twin.let_bot_answer()
    assert_same_story(*twins, keeper=0)
