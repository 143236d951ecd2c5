"""Who would see a soldier, by the same test as a shot or an Ambush."""

from enfilade.engine.viewer import Viewer
from enfilade.games.star_breach.prospects import prospects
from enfilade.games.star_breach.sight import sees
from enfilade.games.star_breach.table import Table
from enfilade.geometry import path_samples
from enfilade.tabletop.surveying import sight_of, surveyed
from enfilade_protocol.sight import Sight, Survey


def survey(table: Table, viewer: Viewer, asked: Survey) -> Sight:
    known = [each.id for each in table.soldiers if viewer.knows(each.seat) or each.place]
    mover = table[surveyed(viewer, table.terrain, asked, known)]
    steps = [mover.changed(place=each.at) for each in path_samples(table.terrain, asked.path)]
    sightings = {
        enemy.id: [step.at for step in steps if sees(table, enemy, step)]
        for enemy in table.enemies(mover.seat)
    }
    sight = sight_of(
        viewer,
        table.terrain,
        asked,
        sightings,
        lambda place: sees(table, steps[-1], mover.changed(place=place)),
    )
    if not asked.prospects:
        return sight
    return sight.changed(prospects=prospects(table, viewer, steps[-1]))
