from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from sketch.look import Colour, Style, Wish, apply, first_style, palette
from sketch.look.changes import STEPS
from sketch.look.names import named_colours, shaded
from sketch.look.style import Layout

channels = st.integers(0, 255)
colours = st.builds(Colour, red=channels, green=channels, blue=channels)
styles = st.builds(
    Style,
    accent=colours,
    second=st.none() | colours,
    background=st.none() | colours,
    text=st.none() | colours,
    warmth=st.integers(-2, 2),
    calmness=st.integers(-2, 2),
    darkness=st.integers(-1, 4),
    contrast=st.integers(-1, 1),
)


def luminance(code):
    """From WCAG's own formula, so as not to check the colour library against itself."""
    shares = [byte / 255 for byte in bytes.fromhex(code[1:])]
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def ratio(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


@settings(max_examples=150)
@given(styles)
def test_every_pair_that_a_page_uses_meets_wcag_aa(style):
    shown = palette(style)
    for words in (shown.text, shown.muted, shown.accent_text):
        for ground in (shown.page, shown.band, shown.card):
            assert ratio(words, ground) >= 4.5
    assert ratio(shown.on_accent, shown.accent) >= 4.5


@pytest.mark.parametrize("field", STEPS)
@pytest.mark.parametrize("way", [-1, 1])
def test_steps_stop_at_their_limit_and_say_so(field, way):
    style, reply = apply(Style(), [Wish(field, by=way)])
    assert getattr(style, field) == way
    assert reply.startswith("I made")

    limit, _ = apply(style, [Wish(field, by=9 * way)])
    again, reply = apply(limit, [Wish(field, by=way)])
    assert again == limit
    assert "limit" in reply


@pytest.mark.parametrize("field", ["warmth", "calmness", "darkness", "contrast"])
@pytest.mark.parametrize("way", [-1, 1])
def test_a_step_in_colour_can_be_seen(field, way):
    assert palette(apply(Style(), [Wish(field, by=way)])[0]) != palette(Style())


def test_not_so_dark_lightens_a_chosen_background():
    navy = Style(background=named_colours()["navy"])
    lighter, _ = apply(navy, [Wish("darkness", by=-1)])
    assert luminance(palette(lighter).page) > luminance(palette(navy).page)


def test_text_that_could_not_be_read_is_adjusted_and_the_author_is_told():
    _, reply = apply(Style(), [Wish("text", named_colours()["yellow"], name="yellow")])
    assert "so that it can be read" in reply


def test_asking_for_another_layout_reaches_them_all():
    style, seen = Style(), set()
    for _ in get_args(Layout):
        style, _ = apply(style, [Wish("layout", by=1)])
        seen.add(style.layout)
    assert seen == set(get_args(Layout))


@pytest.mark.parametrize("name", ["sage", "terracotta", "duck egg", "burgundy", "gray"])
def test_everyday_colours_come_in_shades(name):
    colour = named_colours()[name]
    dark, pale = shaded(colour, ["dark"]), shaded(colour, ["pale"])
    assert luminance(dark.hex) < luminance(colour.hex) < luminance(pale.hex)


@pytest.mark.parametrize("field", Style.model_fields)
def test_a_style_holds_no_free_text(field):
    with pytest.raises(ValidationError):
        Style(**{field: "red; background: url(x)"})


def test_the_first_style_suits_the_goal():
    assert first_style("my flower shop") != first_style("our plumbing business")
    assert first_style("مقهى").accent == Style().accent
