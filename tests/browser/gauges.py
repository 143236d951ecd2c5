"""Measures of a page: what it draws, what it weighs, and what axe makes of it."""

import gzip
from pathlib import Path

from enfilade.api.pages import BUILT_CLIENT

AXE = Path(__file__).parents[2] / "clients/web/node_modules/axe-core/axe.min.js"

COUNT_DRAWS = """
window.drawn = { frames: 0, calls: 0 };
const count = (method, tally) => {
  const real = WebGL2RenderingContext.prototype[method];
  WebGL2RenderingContext.prototype[method] = function (...given) {
    tally();
    return real.apply(this, given);
  };
};
count("clear", () => (window.drawn = { frames: drawn.frames + 1, calls: 0 }));
for (const shape of ["Arrays", "Elements", "ArraysInstanced", "ElementsInstanced"])
  count(`draw${shape}`, () => drawn.calls++);
"""

_COUNT_TONES = """() => {
  const start = OscillatorNode.prototype.start, heard = { tones: 0 };
  OscillatorNode.prototype.start = function (when) { heard.tones++; start.call(this, when); };
  return heard;
}"""

_FRAMES_DRAWN_IN = """async (ticks) => {
  const before = drawn.frames;
  for (let tick = 0; tick < ticks; tick++) await new Promise(requestAnimationFrame);
  return drawn.frames - before;
}"""


async def draw_calls(screen):
    """Those of the last frame."""
    return await screen.page.evaluate("drawn.calls")


async def comes_to_rest(screen):
    """Whether, before long, the browser offers sixty frames in a row and none is drawn."""
    for _ in range(5):
        if await screen.page.evaluate(_FRAMES_DRAWN_IN, 60) == 0:
            return True
    return False


async def listen(screen):
    """Gives a way to ask how many tones the page has sounded since."""
    heard = await screen.page.evaluate_handle(_COUNT_TONES)
    return lambda: heard.evaluate("(heard) => heard.tones")


def script_bytes(screen):
    """The gzipped size of the scripts that the page has asked for."""
    names = {url.rpartition("/")[2] for url in screen.requested if url.endswith(".js")}
    return sum(len(gzip.compress((BUILT_CLIENT / "assets" / name).read_bytes())) for name in names)


async def barriers(screen):
    """The serious and critical faults of accessibility that axe finds."""
    await screen.page.evaluate(AXE.read_text())
    found = await screen.page.evaluate("axe.run({resultTypes: ['violations']})")
    return [
        f"{fault['id']}: {node['html'][:200]}"
        for fault in found["violations"]
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]
