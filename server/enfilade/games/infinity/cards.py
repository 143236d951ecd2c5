"""A trooper's card."""

from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.profiles import Mode, Profile
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.views import CardView, Note, Section, Stat


def card(viewer: Viewer, trooper: Trooper, *, with_cost: bool) -> CardView:
    handle, profile = viewer.handle(trooper.id), trooper.profile
    figures = {
        "MOV": f"{profile.mov[0]}-{profile.mov[1]}",
        "CC": profile.cc,
        "BS": profile.bs,
        "PH": profile.ph,
        "WIP": profile.wip,
        "ARM": profile.arm,
        "BTS": profile.bts,
        "STR" if profile.is_machine else "W": profile.w,
        "S": profile.s,
    }
    if with_cost:
        figures |= {"Cost": profile.cost, "SWC": f"{profile.half_swc / 2:g}"}
    weapons = tuple(Note(label=mode.name, detail=_explain(profile, mode)) for mode in profile.modes)
    sections = (Section(heading="Weapons", notes=weapons), _skills(profile))
    return CardView(
        id=f"card:{handle}",
        piece=handle,
        title=trooper.true_name,
        subtitle=f"{profile.type}, {profile.training}",
        stats=tuple(Stat(label=label, value=str(value)) for label, value in figures.items()),
        sections=tuple(section for section in sections if section.notes),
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


def _skills(profile: Profile) -> Section:
    notes = tuple(Note(label=name, detail=RULES.summary(name)) for name in profile.rules)
    return Section(heading="Special Skills", notes=notes)


def _explain(profile: Profile, mode: Mode) -> str:
    sentences = [f"Damage {profile.damage_with(mode)}, Burst {mode.burst}."]
    if mode.ranges:
        sentences.append(", ".join(f"{b.mod:+} to {b.limit}″" for b in mode.ranges) + ".")
    if "CC" in mode.traits:
        sentences.append("Usable in close combat.")
    sentences += [f"{name}: {summary}" for name in mode.rules if (summary := RULES.summary(name))]
    return " ".join(sentences)
