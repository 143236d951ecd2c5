"""A soldier's card."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Viewer
from enfilade.games.star_breach.profiles import Profile, Stats, Weapon
from enfilade.games.star_breach.rulebook import RULES
from enfilade.games.star_breach.table import Use
from enfilade_protocol.views import CardView, Note, Section, Stat


def card(
    viewer: Viewer,
    piece: PieceId,
    profile: Profile,
    weapons: tuple[Weapon, ...],
    uses: tuple[Use, ...],
    now: Stats,
) -> Iterator[CardView]:
    """Stats are the current ones, with the profile's in brackets where they differ."""
    base, handle = profile.stats, viewer.handle(piece)
    spent = tuple([use.rule for use in uses if use.rule in profile.relics])
    yield CardView(
        id=f"card:{handle}",
        piece=handle,
        title=profile.name,
        subtitle=f"{profile.role.title()}, {profile.cost} credits, worth {profile.bounty}",
        stats=(
            _stat("M", now.move, base.move),
            _stat("I", now.initiative, base.initiative),
            Stat(label="H", value=str(profile.health)),
            _stat("A", now.armour, base.armour),
        ),
        sections=_sections(profile, weapons, spent),
    )


@lru_cache(maxsize=2048)
def _sections(
    profile: Profile, weapons: tuple[Weapon, ...], spent: tuple[str, ...]
) -> tuple[Section, ...]:
    sections = {
        "Weapons": [weapon_note(weapon, count) for weapon, count in Counter(weapons).items()],
        "Skills": [rule_note(rule) for rule in profile.skills],
        "Psychic abilities": [rule_note(ability) for ability in profile.abilities],
        "Relics": [
            rule_note(rule, " (used)" * (profile.relics[:index].count(rule) < spent.count(rule)))
            for index, rule in enumerate(profile.relics)
        ],
        "Rules": [rule_note(rule) for rule in profile.traits],
    }
    return tuple(
        Section(heading=heading, notes=tuple(notes)) for heading, notes in sections.items() if notes
    )


@lru_cache(maxsize=4096)
def rule_note(rule: str, suffix: str = "") -> Note:
    return Note(label=rule + suffix, detail=RULES.summary(rule))


def _stat(label: str, current: int, base: int) -> Stat:
    """A base of 0 stands for a value that the list leaves to a rule, and is not shown."""
    return Stat(
        label=label, value=f"{current} ({base})" if base not in (0, current) else str(current)
    )


@lru_cache(maxsize=1024)
def weapon_note(weapon: Weapon, count: int) -> Note:
    facts = [f'{weapon.range}"' if weapon.range else "Melee"]
    if weapon.rolls:
        facts.append(f"{weapon.rolls} roll{'s' * (weapon.rolls != 1)}")
    if weapon.damage:
        facts.append(f"{weapon.damage:+} damage")
    if weapon.combat:
        facts.append(f"{weapon.combat:+} in close combat")
    sentences = [", ".join(facts) + "."]
    if weapon.area and weapon.rolls:
        sentences.append('Attacks everyone within 2" of its aim.')
    if weapon.grenade:
        sentences.append('Thrown once, over obstacles up to 3" high.')
    sentences += [f"{rule}: {RULES.summary(rule)}" for rule in weapon.rules]
    label = weapon.name if count == 1 else f"{weapon.name} ×{count}"
    return Note(label=label, detail=" ".join(sentences))
