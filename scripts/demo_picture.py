"""Draw docs/demo.svg from the demo's real output. Run it with `scripts/launch.sh demo_picture`."""

import itertools
import sys
from pathlib import Path
from xml.sax.saxutils import escape

import pexpect
import pyte

ROOT = Path(__file__).resolve().parents[1]
COLUMNS, ROWS = 100, 60
CELL_WIDTH, CELL_HEIGHT, MARGIN = 8.4, 19, 16
COLORS = {"red": "#ff7b72", "green": "#7ee787", "brown": "#e3b341", "cyan": "#79c0ff"}


def demo_screen() -> pyte.Screen:
    demo = pexpect.spawn(
        str(ROOT / "scripts/hookshelf.sh"),
        ["demo", "git-guardrails"],
        dimensions=(ROWS, COLUMNS),
        encoding="utf-8",
    )
    screen = pyte.Screen(COLUMNS, ROWS)
    pyte.Stream(screen).feed(demo.read())
    if demo.wait() != 0:
        sys.exit("\n".join(screen.display).rstrip())
    return screen


def text_element(screen: pyte.Screen, row: int) -> str:
    cells = (screen.buffer[row][column] for column in range(len(screen.display[row].rstrip())))
    spans = (
        f'<tspan fill="{COLORS.get(color, "#e6edf3")}" font-weight="{700 if bold else 400}">'
        f"{escape(''.join(cell.data for cell in run))}</tspan>"
        for (color, bold), run in itertools.groupby(cells, lambda cell: (cell.fg, cell.bold))
    )
    y = MARGIN + (row + 1) * CELL_HEIGHT
    return f'<text x="{MARGIN}" y="{y}" xml:space="preserve">{"".join(spans)}</text>'


def main() -> None:
    screen = demo_screen()
    width = round(COLUMNS * CELL_WIDTH) + 2 * MARGIN
    height = screen.cursor.y * CELL_HEIGHT + 2 * MARGIN + 6
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}"'
        ' font-family="Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="14">',
        f'<rect width="{width}" height="{height}" rx="8" fill="#0d1117"/>',
        *(text_element(screen, row) for row in range(screen.cursor.y)),
        "</svg>\n",
    ]
    (ROOT / "docs/demo.svg").write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
