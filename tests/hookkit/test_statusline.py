import random

import pytest

from hookkit.statusline import bar, check_layout, compose

LAYOUT = [
    {"type": "text", "text": "{model}", "color": "cyan", "priority": 2},
    {"type": "separator"},
    {"type": "icon", "icon": "@"},
    {"type": "text", "text": "on {branch}"},
    {"type": "separator", "text": "/"},
    {"type": "bar", "value": "fill", "width": 4, "priority": 1},
]
VALUES = {"model": "Opus", "branch": "main", "fill": 50}


@pytest.mark.parametrize(
    ("percent", "drawn"),
    [(0, "[....]"), (1, "[=...]"), (50, "[~~..]"), (80, "[!!!.]"), (140, "[!!!!]")],
)
def test_bar(percent, drawn):
    assert bar(percent, width=4) == drawn


@pytest.mark.parametrize(
    ("changes", "width", "line"),
    [
        ({}, 80, "Opus | @ on main / [~~..]"),
        ({"branch": None}, 80, "Opus / [~~..]"),
        ({"model": "", "fill": None}, 80, "@ on main"),
        ({"branch": "a\x1b[2J\n{model}"}, 80, "Opus | @ on a {model} / [~~..]"),
        ({}, 24, "Opus / [~~..]"),
        ({}, 12, "Opus"),
        ({"model": "日本語"}, 5, "日本…"),
    ],
)
def test_compose(changes, width, line):
    assert compose(LAYOUT, {**VALUES, **changes}, width, color=False) == line


def test_colour_takes_no_width():
    assert compose(LAYOUT, VALUES, 4, color=True) == "\x1b[36mOpus\x1b[0m"


def test_any_layout_fits_any_width():
    rng = random.Random(1)
    for _ in range(500):
        layout, width = rng.choices(LAYOUT, k=rng.randrange(9)), rng.randrange(1, 40)
        line = compose(layout, VALUES, width, color=False)
        assert len(line) <= width
        assert not line.startswith(("|", "/"))
        assert not line.endswith(("|", "/", "@"))


@pytest.mark.parametrize(
    ("widget", "problem"),
    [
        ({"type": "txet"}, "'txet' is no type; write text"),
        ("bar", "None is no type; write text or icon or separator or bar"),
        ({"type": "bar"}, 'a bar needs "value"'),
        ({"type": "icon", "icon": "x", "colour": "red"}, "'colour' is no key; write color"),
        ({"type": "separator", "color": "gren"}, "'gren' is no color; write green"),
        ({"type": "bar", "value": "x", "width": "9"}, '"width" must be a number'),
        ({"type": "bar", "value": "x", "width": 0}, '"width" must be from 1 to 200'),
    ],
)
def test_a_mistake_is_named(widget, problem):
    assert check_layout([*LAYOUT, widget]) == [f"widget 7: {problem}"]
