"""Puts figures into the manual, between `<!-- NAME -->` and `<!-- /NAME -->`."""

from tests.harness.services import ROOT

PAGE = ROOT / "docs/performance.md"
PLOT = ROOT / "docs/images/performance.svg"


def with_section(page: str, name: str, text: str) -> str:
    opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
    before, after = page[: page.index(opening)], page[page.index(closing) :]
    return f"{before}{opening}\n\n{text}\n\n{after}"


def publish(name: str, text: str) -> None:
    PAGE.write_text(with_section(PAGE.read_text(), name, text))
