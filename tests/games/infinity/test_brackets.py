"""Bracket notation: how it is read, what it does to rolls, and that the odds follow it."""

from collections import Counter
from itertools import product

import pytest

from enfilade.games.infinity.catalogue import Entry
from enfilade.games.infinity.odds import Defence, Rival, Volley, success_chance, wounds_at_least
from enfilade.games.infinity.rolls import Knack, Throw, successes
from enfilade.games.infinity.sequence.saves import Save
from enfilade_protocol.base import Modifier
from enfilade_protocol.views import CardView
from tests.games.infinity.battle import BASE, LINE_TROOPER, NORTH, dodge, shoot, skill, strike
from tests.games.infinity.infowar import hack
from tests.harness.sitting import choose


def profile(**kit):
    return Entry(name="Trooper", **LINE_TROOPER, **kit).profile()


def duel(battle, target=None, **shooter):
    return battle.active((10, 10), **shooter), battle.reactive((10, 20), **(target or {}))


def faces(battle, piece):
    return [[(die.face, die.verdict) for die in roll.dice] for roll in battle.rolls(piece)]


@pytest.mark.rule("n3.bracket.user-and-enemy")
def test_a_plus_helps_its_user_and_a_minus_hinders_whoever_opposes_it(battle):
    shooter, target = duel(battle, {"skills": ["Dodge (-3)"]}, skills=["BS Attack (+3)"])

    battle.order(shooter, shoot(target), aros={target: dodge()}, dice=[20] * 4)
    assert (battle.needed(shooter), battle.needed(target)) == (15, 10)

    battle.order(shooter, shoot(target), aros={target: shoot(shooter)}, dice=[20] * 4)
    assert (battle.needed(shooter), battle.needed(target)) == (18, 15)


@pytest.mark.rule("n3.bracket.user-and-enemy")
def test_a_note_on_a_weapon_applies_to_that_weapon_alone(battle):
    shooter, target = duel(battle, weapons=["Combi Rifle", "Rifle (+3)"])
    battle.active((50, 10))

    battle.order(shooter, shoot(target), dice=[20] * 3)
    plain = battle.needed(shooter)
    battle.order(shooter, shoot(target, "Rifle"), dice=[20] * 3)

    assert (plain, battle.needed(shooter)) == (15, 18)


@pytest.mark.rule("n3.bracket.user-and-enemy")
def test_mimetism_s_minus_applies_to_a_normal_roll_in_place_of_its_own(battle):
    shooter, target = duel(battle, {"skills": ["Mimetism (-6)"]})

    battle.order(shooter, shoot(target), dice=[20] * 3)

    assert battle.needed(shooter) == 9


@pytest.mark.rule("n3.bracket.reroll")
def test_one_failed_die_is_rolled_again(battle):
    shooter, target = duel(battle, skills=["BS Attack (ReRoll)"])

    battle.order(shooter, shoot(target), dice=[20, 16, 19, 5, 20])

    assert faces(battle, shooter) == [
        [(20, "failure"), (16, "plain"), (19, "failure")],
        [(5, "success")],
    ]
    assert battle.saves(target) == 1


def fire(battle, shooter, shots, *dice, aros=None):
    """Gives the labels of what the dice leave anyone to choose."""
    battle.sitting.script(*dice)
    battle.declare(shooter, shots)
    battle.react(aros)
    battle.declare(shooter, skill("Idle"))
    battle.react()
    if not battle.sitting.table.acting:
        return []
    (question,) = battle.sitting.prompt(battle.sitting.deciding[0]).questions
    return [option.label for option in question.options]


@pytest.mark.rule("n3.bracket.reroll")
@pytest.mark.parametrize(("label", "dice", "saves"), [(0, [14, 20], 1), (1, [20], 0)])
def test_its_player_may_stake_a_beaten_die_that_still_stops_a_shot(battle, label, dice, saves):
    shooter, target = duel(battle, {"skills": ["BS Attack (ReRoll)"]}, w=3)
    aros = {target: shoot(shooter)}

    labels = fire(battle, shooter, shoot(target), 2, 20, 6, 4, aros=aros)
    assert labels == ["Reroll the 4 against Trooper A", "Keep the dice"]
    assert "has 2, 20, 6 (15 or less)" in battle.sitting.prompt(1).title
    battle.sitting.script(*dice)
    battle.sitting.answer(1, choose(labels[label]))

    assert (battle.saves(shooter), battle.saves(target)) == (saves, 1 - saves)


@pytest.mark.rule("n3.bracket.reroll")
def test_a_beaten_die_that_stops_nothing_is_rolled_again_unasked(battle):
    shooter, target = duel(battle, {"skills": ["BS Attack (ReRoll)"]})
    aros = {target: shoot(shooter)}

    assert not fire(battle, shooter, shoot(target), 20, 20, 6, 4, 14, 20, aros=aros)
    assert battle.saves(shooter) == 1


@pytest.mark.rule("n3.bracket.reroll")
@pytest.mark.parametrize(("arm", "is_asked"), [(1, False), (12, True)])
def test_a_hit_is_worth_rerolling_only_against_armour_that_needs_a_critical(battle, arm, is_asked):
    shooter, target = duel(battle, {"arm": arm}, skills=["BS Attack (ReRoll)"])

    assert bool(fire(battle, shooter, shoot({target: 1}), 5, 20)) == is_asked


@pytest.mark.rule("n3.bracket.reroll")
def test_its_player_picks_which_share_of_a_burst_has_the_reroll(battle):
    shooter, target = duel(battle, skills=["BS Attack (ReRoll)"])
    other = battle.reactive((16, 20))

    labels = fire(battle, shooter, shoot({target: 2, other: 1}), 20, 20, 19)
    assert len(labels) == 2
    battle.sitting.script(5, 20)
    battle.sitting.answer(0, choose(next(each for each in labels if "the 19" in each)))

    assert (battle.saves(target), battle.saves(other)) == (0, 1)


@pytest.mark.rule("n3.bracket.special-die")
def test_its_player_allots_the_special_die_of_a_split_burst(battle):
    shooter, target = duel(battle, skills=["BS Attack (+1SD)"])
    other = battle.reactive((16, 20))
    assert "one of the" in battle.preview(shooter, shoot(target, special_die=[other])).refusal

    battle.order(shooter, shoot({target: 2, other: 1}, special_die=[other]), dice=[20] * 4)

    assert [len(roll) for roll in faces(battle, shooter)] == [2, 2]


@pytest.mark.rule("n3.bracket.special-die")
def test_a_dodger_picks_between_a_die_that_beats_a_shot_and_one_that_escapes_a_template(battle):
    runner = battle.active((10, 10), skills=["Dodge (+1SD)"], w=3)
    gunner = battle.reactive((10, 20))
    lurker = battle.reactive((10, 6), facing=NORTH, weapons=["Chain Rifle"])
    aros = {gunner: shoot(runner), lurker: shoot(runner, "Chain Rifle")}
    battle.declare(runner, skill("Idle"))
    battle.react(aros)
    battle.sitting.script(6, 9, 3)
    battle.declare(runner, dodge())

    (question,) = battle.sitting.prompt(0).questions
    assert {option.label for option in question.options} == {"Keep 9", "Keep 3"}
    battle.sitting.script(20)
    battle.sitting.answer(0, choose("Keep 3"))
    assert faces(battle, runner)[0] == [(9, "plain"), (3, "cancelled")]
    assert battle.saves(runner) == 1


@pytest.mark.rule("n3.bracket.special-die")
def test_a_special_die_is_rolled_even_in_aro_and_the_worst_is_discarded(battle):
    shooter, target = duel(battle, {"weapons": ["Panzerfaust (+1SD)"]}, w=9)
    aros = {target: shoot(shooter, "Panzerfaust")}

    battle.order(shooter, shoot(target), aros=aros, dice=[1, 1, 1, 3, 9, 20, 20, 20])

    assert faces(battle, target) == [[(3, "plain"), (9, "success")]]
    assert (battle.saves(shooter), battle[target].uses) == (3, ("Panzerfaust",))


@pytest.mark.rule("n3.bracket.special-die")
def test_a_split_burst_has_one_special_die_and_an_entire_order_none(battle):
    shooter, target = duel(battle, skills=["BS Attack (+1SD)"], weapons=["Rifle", "Grenades"])
    other = battle.reactive((16, 20))
    battle.active((50, 10))

    battle.order(shooter, shoot({target: 1, other: 2}, "Rifle"), dice=[20] * 4)
    battle.order(shooter, skill("Speculative Fire: Grenades"), dice=[20])

    assert [len(roll) for roll in faces(battle, shooter)] == [1, 3, 1]


@pytest.mark.rule("n3.bracket.burst")
def test_burst_is_added_in_the_active_turn_only_and_never_above_6(battle):
    kit = {"skills": ["BS Attack (+1B)"], "weapons": ["HMG (2) (+1B)"]}
    shooter, target = duel(battle, kit, **kit)

    aros = {target: shoot(shooter, "HMG")}
    battle.order(shooter, shoot({target: 6}, "HMG"), aros=aros, dice=[20] * 7)

    assert [len(faces(battle, each)[0]) for each in (shooter, target)] == [6, 1]


@pytest.mark.rule("n3.bracket.added-ammo")
def test_added_ammunition_goes_on_every_shot_but_on_no_blow(battle):
    kit = {"skills": ["BS Attack (Shock)"], "weapons": ["Combi Rifle", "CC Weapon"]}
    shooter, target = duel(battle, **kit)
    near = battle.reactive((50, 10 + BASE))
    fighter = battle.active((50, 10), **kit)
    battle.reactive((90, 90))

    battle.order(shooter, shoot(target), dice=[5, 20, 20, 1])
    battle.order(fighter, strike(near, "CC Weapon"), dice=[5, 1])

    assert (battle[target].presence, battle[near].unconscious) == ("dead", True)


@pytest.mark.rule("n3.bracket.fixed-attribute")
def test_a_fixed_attribute_replaces_the_trooper_s_own(battle):
    shooter, target = duel(battle, {"skills": ["Dodge (PH=14)"]})

    battle.order(shooter, shoot(target), aros={target: dodge()}, dice=[20] * 4)

    assert battle.needed(target) == 14


@pytest.mark.rule("n3.bracket.survival")
def test_ps_sets_the_damage_of_every_mode():
    armed = profile(weapons=["MULTI Sniper Rifle (PS=5)", "CC Weapon (PS=6)"])

    assert [armed.damage_with(mode) for mode in armed.modes] == [15, 15, 14]


@pytest.mark.rule("n3.bracket.ecm")
def test_ecm_hinders_only_the_kind_of_attack_that_it_names(battle):
    hacker = battle.active((10, 14), equipment=["Hacking Device"])
    target = battle.reactive((10, 20), type="HI", equipment=["ECM (Hacking -3)"])

    def mods(declaration):
        return [term.label for term in battle.preview(hacker, declaration).forecasts[0].terms]

    assert "ECM" in mods(hack("Gotcha!", target))
    assert "ECM" not in mods(shoot(target))


@pytest.mark.rule("n3.bracket.immunity")
def test_an_immunity_may_be_named_in_brackets():
    immune = profile(skills=["Immunity (POS)", "immunity(shock, Total)"])

    assert immune.rules == ("Immunity: Possession", "Immunity: Shock", "Immunity: Total")


@pytest.mark.rule("n3.bracket.levels", "n3.skill-levels")
@pytest.mark.parametrize(
    ("listed", "levels"),
    [("L2", {"L1", "L2"}), ("LX", {"LX"}), ("(L2)", {"L2"}), ("(Total)", {"L1", "L2", "LX"})],
)
def test_a_level_brings_those_below_it_unless_it_is_in_brackets(listed, levels):
    rules = profile(skills=[f"Marksmanship {listed}"]).rules

    assert {name[-2:] for name in rules if "Marksmanship" in name} == levels


@pytest.mark.parametrize(
    ("kit", "fault"),
    [
        ({"skills": ["BS Attack (+1 Damage)"]}, r"\(\+1 Damage\) is not a notation"),
        ({"skills": ["Dodge (+1B)"]}, r"\(\+1B\) does not apply to Dodge"),
        ({"skills": ["Dodge (WIP=10)"]}, "does not apply to Dodge"),
        ({"skills": ["Stealth (-3)"]}, "does not apply to Stealth"),
        ({"skills": ["Mimetism (+3)"]}, "only hinders enemies"),
        ({"skills": ["Immunity (Gossip)"]}, r"Immunity \(Gossip\) is not known"),
        ({"skills": ["Martial Arts (L9)"]}, "neither a Level of Martial Arts"),
        ({"skills": ["BS Attack (+3"]}, r"'BS Attack \(\+3' is not implemented"),
        ({"weapons": ["Rifle (PS=20)"]}, r"\(PS=20\) is not a notation"),
        ({"skills": ["Transmutation"]}, "needs an `alternate` profile"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(kit, fault):
    with pytest.raises(ValueError, match=fault):
        profile(**kit)


def test_case_spaces_and_dashes_do_not_matter():
    typed = profile(skills=["bs  attack( +1 b,ap )", "MIMETISM (−6)"], weapons=["rifle(+1 sd)"])
    clean = profile(skills=["BS Attack (+1B) (AP)", "Mimetism (-6)"], weapons=["Rifle (+1SD)"])

    assert typed == clean


def test_a_card_explains_each_note(battle):
    duel(battle, skills=["BS Attack (+1B)"])

    notes = [n for card in battle.seen_by(1, CardView) for s in card.sections for n in s.notes]

    assert ("BS Attack (+1B)", "+1 Burst in its Active Turn.") in [
        (note.label, note.detail) for note in notes
    ]


def kept(knack, attribute, drawn):
    """The dice that count, of a throw and one more die that a reroll may use."""
    first = Throw(attribute, drawn[:-1])
    rerolled = first.worst_first[0] if knack.reroll and max(first.faces) > attribute else None
    throw = Throw(attribute, drawn[:-1] if rerolled is None else drawn)
    return Throw(attribute, tuple(throw.faces[place] for place in knack.kept(throw, rerolled)))


@pytest.mark.rule("n3.bracket.reroll", "n3.bracket.special-die")
@pytest.mark.parametrize(
    ("dice", "knack"), [(1, Knack(1)), (2, Knack(0, True)), (1, Knack(1, True))]
)
def test_the_odds_of_a_knack_equal_a_count_of_every_throw(dice, knack):
    throws = Counter(kept(knack, 13, drawn) for drawn in product(range(1, 21), repeat=3))
    wounds, beaten = Counter(), 0
    for (throw, count), face in product(throws.items(), range(1, 21)):
        other = Throw(11, (face,))
        verdicts = throw.verdicts([other])
        wounds[successes(verdicts) + verdicts.count("critical")] += count / 20**4
        beaten += successes(other.verdicts([throw])) * count / 20**4
    sure = Save(Modifier(label="ARM", value=0), 0, bypassed=True)

    attack = Volley(13, dice, (sure,), (sure, sure), knack)
    reply = Volley(11, 1, (sure,), (sure,))

    assert wounds_at_least([attack], [Defence(1, (11,))], 3) == pytest.approx(
        [sum(chance for count, chance in wounds.items() if count >= least) for least in (1, 2, 3)]
    )
    assert wounds_at_least([reply], [Defence(dice, (13,), knack)], 1) == pytest.approx([beaten])
    assert success_chance(11, 1, [Rival(13, dice, 11, knack)]) == pytest.approx(beaten)
    assert success_chance(13, dice, [Rival(11, 1, 13)], knack) == pytest.approx(1 - wounds[0])


def test_the_preview_counts_a_special_die(battle):
    shooter, target = duel(battle, weapons=["Rifle", "Combi Rifle (+1SD)"])

    plain, special = (battle.preview(shooter, shoot(target, w)) for w in ("Rifle", "Combi Rifle"))

    assert special.odds[0].chance > plain.odds[0].chance
    assert "the best of 4 dice" in special.forecasts[0].goal
