"""The numbered migrations of each database. A schema's version is how many it has had."""

from importlib.resources import files
from typing import Literal

from enfilade.store.interface import StoreError


def migrations_after(dialect: Literal["sqlite", "postgres"], version: int) -> dict[int, str]:
    """The scripts that a schema of this version lacks, by the version that each leads to."""
    folder = files("enfilade.store") / "migrations" / dialect
    scripts = sorted(folder.iterdir(), key=lambda script: script.name)
    if version > len(scripts):
        raise StoreError(
            f"The database has schema version {version}, and this Enfilade knows only "
            f"{len(scripts)}. Upgrade Enfilade."
        )
    return {n: script.read_text("utf-8") for n, script in enumerate(scripts, 1) if n > version}
