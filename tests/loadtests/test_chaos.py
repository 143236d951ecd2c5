"""A short chaos run, and proof that its audit can fail. `make chaos` is the full run."""

import json
import subprocess
import sys
from types import SimpleNamespace

from enfilade.engine.match_events import Answered
from enfilade.games import find_game
from enfilade.store.interface import Row
from loadtests.chaos.audit import audit
from loadtests.chaos.crowd import fingerprint
from tests.harness.services import ROOT
from tests.harness.sitting import Sitting


def test_one_fault_of_each_kind_breaks_no_promise(postgres, redis):
    """The fixtures only skip this where their programs are missing: the run starts its own."""
    untimed = ["--resume-within", "inf"]
    options = ["--matches", "3", "--faults", "6", "--thought", "0.5", *untimed]
    command = [sys.executable, "-m", "loadtests.chaos", *options]

    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    assert run.returncode == 0, run.stdout + run.stderr
    figures = json.loads(run.stdout.splitlines()[-1])
    assert list(figures["by_kind"].values()) == [1] * 6
    assert (figures["lost"], figures["duplicated"], figures["unfinished"]) == (0, 0, 0)
    assert figures["acknowledged"] > figures["heard_without_redis"] > 0
    assert figures["resumptions"] > 0


def test_the_audit_notices_a_log_that_lacks_what_a_client_was_told():
    sitting = Sitting(find_game("infinity-n3"), paranoid=False)
    sitting.play_out()
    rows = [Row(seq, events) for seq, events in enumerate(sitting.rows)]
    client = SimpleNamespace(
        line=SimpleNamespace(seat=0, view=sitting.views[0]),
        acknowledged=[each.command for each in sitting.events(Answered) if each.seat == 0],
        seen=set(map(fingerprint, sitting.frames[0])),
    )

    assert not +audit(rows, [client])
    found = +audit(rows[:4], [client])
    assert set(found) == {"lost", "unfinished", "unverified", "phantoms", "wrong_views"}
