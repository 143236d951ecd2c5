"""The five schools, each with its abilities from power level 9 to 15."""

LOWEST_POWER = 9

SCHOOLS: dict[str, tuple[str, ...]] = {
    "Order": ("Mend", "Push", "Dismantle", "Heal", "Halt", "Disremember", "Thrive"),
    "Disorder": ("Decay", "Wither", "Scar", "Choke", "Blast", "Leech", "Possess"),
    "Time": ("Stride", "Crumble", "Swap", "Teleport", "Rearm", "Retry", "Recall"),
    "Bio-Instinct": ("Burrow", "Hunt", "Adapt", "Evolve", "Roar", "Screech", "Frenzy"),
    "Plasmids": ("Hack", "Bullseye", "Freeze", "Enrage", "Incinerate", "Collide", "Electro-Bolt"),
}

SCHOOL_OF = {name: school for school, names in SCHOOLS.items() for name in names}


def printed_power(ability: str) -> int:
    return LOWEST_POWER + SCHOOLS[SCHOOL_OF[ability]].index(ability)
