from enfilade.geometry import inches
from enfilade_protocol.sight import Survey
from tests.games.star_breach.skirmish import Skirmish, block, model, point


def test_a_soldier_is_watched_until_it_is_behind_a_wall():
    game = Skirmish([model((15, 10))], [model((10, 30))], scenery=[block(8, 11, 12, 12, 4)])
    runner, sentry = game.table.roster(0)[0], game.table.roster(1)[0]
    path = point(15, 10), point(10, 10)

    sight = game.referee.survey(0, Survey(piece=runner.id, path=path, field=True))

    [watcher] = sight.watchers
    assert (watcher.piece, watcher.after) == (game.handle(0, sentry.id), 0)
    assert not watcher.at_end
    assert sight.step == inches(1)
    assert point(10.5, 5.5) in sight.field
    assert point(10.5, 15.5) not in sight.field
