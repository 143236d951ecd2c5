"""A trooper's card."""

from collections.abc import Iterable
from functools import lru_cache

from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.notation import explain
from enfilade.games.infinity.outfitting import BRACKETS
from enfilade.games.infinity.profiles import Bracket, Mode, Profile
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attacks import outline_of, uses_left
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.views import CardView, Note, Section, Stat


def card(viewer: Viewer, trooper: Trooper, *, with_cost: bool) -> CardView:
    handle, profile = viewer.handle(trooper.id), trooper.profile
    kinds = (profile.type, profile.training, "Cube" * profile.cube, "Hackable" * profile.hackable)
    return CardView(
        id=f"card:{handle}",
        piece=handle,
        title=trooper.true_name,
        subtitle=", ".join(filter(None, kinds))
        if trooper.role == "trooper"
        else trooper.role.title(),
        stats=_stats(profile, with_cost),
        sections=_sections(profile, trooper.uses),
    )


def marker_card(viewer: Viewer, marker: Trooper) -> CardView:
    handle, known = viewer.handle(marker.id), marker.as_enemies_know_it.profile
    return CardView(
        id=f"card:{handle}",
        piece=handle,
        title=marker.name,
        subtitle="Discover it to learn what it is",
        stats=(Stat(label="S", value=str(known.s)),),
        sections=(_skills(known),),
    )


@lru_cache(maxsize=2048)
def _stats(profile: Profile, with_cost: bool) -> tuple[Stat, ...]:
    figures = _figures(profile)
    if with_cost:
        figures |= {"Cost": profile.cost, "SWC": f"{profile.half_swc / 2:g}"}
    return tuple(Stat(label=label, value=str(value)) for label, value in figures.items())


@lru_cache(maxsize=2048)
def _sections(profile: Profile, uses: tuple[str, ...]) -> tuple[Section, ...]:
    """Shared by all the troopers of all matches that have this profile and have used as much."""
    bearer = Trooper("", 0, 0, profile, uses=uses)
    sections = (
        Section(heading="Weapons", notes=tuple(_weapon(bearer, mode) for mode in profile.modes)),
        _skills(profile),
        _rules("Equipment", profile.equipment),
        Section(heading="Modifiers", notes=tuple(map(_bracket, profile.brackets))),
        Section(heading="Other profile", notes=_alternate(profile)),
    )
    return tuple(section for section in sections if section.notes)


def _figures(profile: Profile) -> dict[str, object]:
    return {
        "MOV": f"{profile.mov[0]}-{profile.mov[1]}",
        "CC": profile.cc,
        "BS": profile.bs,
        "PH": profile.ph,
        "WIP": profile.wip,
        "ARM": profile.arm,
        "BTS": profile.bts,
        profile.w_label: profile.w,
        "S": profile.s,
    }


def _bracket(bracket: Bracket) -> Note:
    printed, meaning = explain(bracket)
    return Note(label=f"{bracket.subject} ({printed})", detail=meaning)


def _alternate(profile: Profile) -> tuple[Note, ...]:
    if (other := profile.alternate) is None:
        return ()
    figures = (f"{label} {value}" for label, value in _figures(other).items())
    kit = (*(weapon.name for weapon in other.weapons), *other.skills, *other.equipment)
    return (Note(label=other.name, detail=", ".join((*figures, *kit)) + "."),)


def _skills(profile: Profile) -> Section:
    names = (name for name in profile.rules if name not in (*profile.equipment, BRACKETS.name))
    return _rules("Special Skills", names)


def _rules(heading: str, names: Iterable[str]) -> Section:
    notes = tuple(Note(label=name, detail=RULES.summary(name)) for name in names)
    return Section(heading=heading, notes=notes)


def _weapon(trooper: Trooper, mode: Mode) -> Note:
    copies, summaries = trooper.profile.copies_of(mode), map(RULES.summary, mode.rules)
    sentences = [outline_of(trooper, mode, mode.burst)]
    if mode.ranges:
        sentences.append(", ".join(f"{b.mod:+} to {b.limit}″" for b in mode.ranges) + ".")
    if mode.traits:
        sentences.append(f"Traits: {', '.join(mode.traits)}.")
    sentences += [
        f"{name}: {text}" for name, text in zip(mode.rules, summaries, strict=True) if text
    ]
    return Note(
        label=f"{mode.name} ×{copies}" if copies > 1 else mode.name,
        detail=" ".join(sentences),
        tone="bad" if mode.uses and not uses_left(trooper, mode) else "plain",
    )
