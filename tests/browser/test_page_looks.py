"""Rendered pages in a real browser: they pass axe and fit the narrowest phone."""

from typing import get_args

import pytest

from sketch.look.style import Colour, Layout, Style
from sketch.rendering import render_page
from tests.browser.conftest import violations
from tests.sketch.pages.samples import arabic, crowded, florist

LARGEST = {"text_size": 3, "heading_size": 2, "spacing": 2, "typeface": "mono"}


@pytest.fixture(scope="module")
def tab(browser):
    page = browser.new_page()
    yield page
    page.close()


@pytest.mark.parametrize("layout", get_args(Layout))
def test_every_layout_passes_axe_light_and_dark(tab, layout):
    yellow = Style(layout=layout, motif="stars", accent=Colour.from_hex("#ffd23f"))
    for width, style in ((1280, yellow), (320, Style(layout=layout, darkness=3))):
        tab.set_viewport_size({"width": width, "height": 800})
        tab.set_content(render_page(florist(), style))
        assert violations(tab) == []


@pytest.mark.parametrize("layout", get_args(Layout))
def test_no_text_runs_off_the_side(tab, layout):
    strays = """() => [...document.querySelectorAll("span")]
        .filter((text) => {
            const { left, right } = text.getBoundingClientRect();
            return left < 0 || right > innerWidth;
        })
        .map((text) => text.textContent)"""
    for content in (crowded(), arabic()):
        tab.set_content(render_page(content, Style(layout=layout, motif="dots", **LARGEST)))
        for width in (320, 830):
            tab.set_viewport_size({"width": width, "height": 800})
            assert tab.evaluate(strays) == []
            assert tab.evaluate("document.documentElement.scrollWidth") <= width


def test_every_setting_shows(tab):
    tab.set_viewport_size({"width": 1280, "height": 720})
    changes = {
        "spacing": 1,
        "text_size": 1,
        "heading_size": 1,
        "weight": -1,
        "typeface": "mono",
        "motif": "paws",
        "corners": "round",
        "shadows": False,
        "layout": "split",
        "warmth": 1,
    }
    seen = {}
    for name, style in {
        "usual": Style(),
        **{k: Style(**{k: v}) for k, v in changes.items()},
    }.items():
        tab.set_content(render_page(florist(), style))
        assert seen.setdefault(tab.screenshot(), name) == name
