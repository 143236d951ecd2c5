"""Commands per CPU-second as an SVG: a bar to each median, and a line over its range."""

import statistics

from loadtests.bench.report import number
from loadtests.bench.workloads import Results

WIDTH, LEFT, BARS, TOP, ROW = 820, 290, 460, 64, 28
OURS, THEIRS, INK = "#c2571a", "#9aa5b1", "#1f2933"


def plot(results: Results) -> str:
    rates = {key: [run.rate for run in runs] for key, runs in results.flat_out.items()}
    ranked = sorted(rates, key=lambda key: -statistics.median(rates[key]))
    scale, height = BARS / max(map(max, rates.values())), TOP + ROW * len(rates)
    shapes = [
        f'<rect width="{WIDTH}" height="{height}" fill="white"/>',
        '<text x="16" y="24" font-weight="bold">Commands per second of server CPU</text>',
        '<text x="16" y="42">Median and range. Only Enfilade commits before it broadcasts.</text>',
    ]
    for row, (game, server) in enumerate(ranked):
        y, each = TOP + ROW * row + 8, rates[game, server]
        median, colour = statistics.median(each), OURS if "Enfilade" in server else THEIRS
        low, middle, high = (LEFT + round(scale * x) for x in (min(each), median, max(each)))
        shapes += [
            f'<text x="{LEFT - 10}" y="{y + 5}" text-anchor="end">{server}: {game}</text>',
            f'<path d="M{LEFT} {y}H{middle}" stroke="{colour}" stroke-width="18"/>',
            f'<path d="M{low} {y - 4}v8m0 -4H{high}m0 -4v8" stroke="{INK}" fill="none"/>',
            f'<text x="{high + 8}" y="{y + 5}">{number(median)}</text>',
        ]
    size = f'width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}"'
    font = f'font-family="sans-serif" font-size="13" fill="{INK}"'
    return "\n".join(
        [f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>', *shapes, "</svg>\n"]
    )
