"""Builds the web client into the wheel."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ClientBuildHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # in a checkout, `make` keeps the client up to date
            return
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building Enfilade's web client needs Node.js 20.19+ and npm.")
        client = Path(self.root, "clients", "web")
        if not (client / "node_modules").is_dir():
            subprocess.run([npm, "ci"], cwd=client, check=True)
        subprocess.run([npm, "run", "build"], cwd=client, check=True)
        build_data["artifacts"].append("/server/enfilade/web/")
