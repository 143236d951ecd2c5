"""The compose file agrees with the proxy and the server. `test_server.py` runs the proxy."""

import os
import re
import shutil
import subprocess

import pytest
import yaml

from enfilade.api.settings import Settings
from loadtests.bench.machine import JEMALLOC
from tests.harness.services import ROOT

SERVICES = yaml.safe_load((ROOT / "infra/compose.yaml").read_text())["services"]
NODES = {name: service for name, service in SERVICES.items() if "build" in service}


@pytest.mark.skipif(
    not (shutil.which("docker-compose") or os.getenv("CI")), reason="apt install docker-compose"
)
def test_compose_accepts_the_file_but_only_with_a_password():
    def check(password):
        command = ["docker-compose", "--file", ROOT / "infra/compose.yaml", "config", "--quiet"]
        environment = {**os.environ, "POSTGRES_PASSWORD": password}
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    assert (check("secret").returncode, check("secret").stderr) == (0, "")
    assert "choose a password" in check("").stderr


def test_the_proxy_knows_every_node_and_is_the_only_way_in():
    upstreams = re.findall(r"server (\w+):8000", (ROOT / "infra/nginx.conf").read_text())

    assert upstreams == list(NODES) == ["node1", "node2"]
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["nginx"]


def test_the_benchmark_and_the_manual_have_the_images_allocator():
    for file in "infra/Dockerfile", "docs/operations.md":
        text = (ROOT / file).read_text()
        assert [name for name, value in JEMALLOC.items() if f"{name}={value}" not in text] == []


def test_every_variable_that_is_shipped_or_documented_is_a_setting_and_none_is_left_out():
    def variables(*files):
        return set(re.findall(r"ENFILADE_[A-Z_]+", "".join((ROOT / f).read_text() for f in files)))

    settings = {f"ENFILADE_{name.upper()}" for name in Settings.model_fields}

    assert variables("infra/compose.yaml", "infra/Dockerfile") <= settings
    assert variables("docs/operations.md") == settings
