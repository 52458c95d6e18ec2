from html.parser import HTMLParser
from types import SimpleNamespace
from typing import get_args
from uuid import UUID

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sketch.content import (
    ChatButton,
    Content,
    Form,
    FormField,
    Hero,
    Item,
    ListColumn,
    Listing,
    Section,
    SectionKind,
)
from sketch.look.style import Layout, Motif, Style, Typeface
from sketch.rendering import check_page, render_page
from sketch.rendering.links import link_to
from studio.errors import Invalid
from tests.sketch.pages.samples import arabic, florist, section

AWKWARD = ["</style><script>x</script>", '"><img src=x>', "{{ title }}", "&amp;", "مرحبا 🌸", "'"]
texts = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=40)


class Reading(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.words = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        self.inside = tag

    def handle_endtag(self, tag):
        self.inside = None

    def handle_data(self, data):
        if getattr(self, "inside", None) == "span" or (data.strip() and self.inside != "style"):
            self.words.append(data)

    @property
    def shape(self):
        return [(tag, list(attributes)) for tag, attributes in self.tags]


def filled_with(text):
    hero = Hero(name="Name", headline=text, tagline=text, audience=text, button=text)
    sections = [
        Section(kind=kind, title=text, text=text, items=[Item(title=text, value=text, text=text)])
        for kind in get_args(SectionKind)
        if kind not in ("form", "list")
    ]
    table = {"workspace": UUID(int=1), "table": 1}
    asked = FormField(field=1, title=text, text=text)
    form = Form(**table, fields=[asked], button=text, thanks=text)
    listing = Listing(**table, view=1, columns=[ListColumn(field=1, title=text)])
    sections += [Section(kind="form", form=form), Section(kind="list", listing=listing)]
    return Content(
        hero=hero, sections=sections, assistant=ChatButton(agent=UUID(int=1), button=text)
    )


@settings(max_examples=40)
@given(texts, st.sampled_from(get_args(Layout)), st.booleans())
def test_any_text_stays_text(text, layout, editable):
    content, style = filled_with(text), Style(layout=layout)
    page = Reading(render_page(content, style, editable=editable))
    plain = Reading(render_page(filled_with("word"), style, editable=editable))

    assert page.shape == plain.shape
    assert page.words.count(text) >= list(content.texts().values()).count(text)


@pytest.mark.parametrize("layout", get_args(Layout))
def test_a_page_adds_no_words_runs_nothing_and_fetches_nothing(layout):
    content = florist()
    html = render_page(content, Style(layout=layout, motif="leaves"))
    page = Reading(html)

    said = set(filter(None, content.texts().values()))
    assert set(page.words) == said | {"Wild Stem · Flowers that look just picked"}
    assert not any(each in html for each in ("<script", "@import", " style=", " src="))
    ids = {attributes.get("id") for _, attributes in page.tags}
    for link in filter(None, (attributes.get("href") for _, attributes in page.tags)):
        assert link.startswith(("tel:", "mailto:", "data:")) or link[1:] in ids


def test_every_motif_and_typeface_can_be_drawn():
    styles = [Style(motif=motif) for motif in get_args(Motif)]
    styles += [Style(typeface=typeface) for typeface in get_args(Typeface)[1:]]
    content = florist()
    assert len({render_page(content, style) for style in styles}) == len(styles)


def test_a_page_names_its_language_direction_and_subject():
    html = render_page(arabic(), Style())
    assert '<html lang="ar" dir="rtl">' in html
    assert f'<meta name="description" content="{arabic().hero.tagline}">' in html
    assert '<html lang="en" dir="ltr">' in render_page(florist(), Style())


def test_a_name_that_is_also_the_headline_is_shown_once():
    content = Content(hero=Hero(name="Wild Stem", headline="Wild Stem"))
    assert render_page(content, Style()).partition("<body")[2].count("Wild Stem") == 1


def test_the_menu_of_a_long_page_still_leads_to_the_contact_details():
    sections = [*(section("text", f"Part {n}") for n in range(9)), section("contact", "Call")]
    html = render_page(Content(sections=sections), Style())
    menu = html.partition("<nav>")[2].partition("</nav>")[0]
    assert menu.count("<a ") == 6
    assert "Call" in menu


@pytest.mark.parametrize(("count", "covered"), [(1, False), (2, True)])
def test_pictures_are_embedded_and_one_of_several_heads_the_page(count, covered):
    picture = SimpleNamespace(data=b"abc", media_type="image/webp", width=1200, height=800)
    items = [Item(picture=f"{n:064}", text='A "vase"') for n in range(count)]
    content = Content(sections=[Section(kind="pictures", items=items)])
    html = render_page(content, Style(), pictures=dict.fromkeys(content.pictures, picture))

    images = [attributes for tag, attributes in Reading(html).tags if tag == "img"]
    assert [image["alt"] for image in images] == [""] * covered + ['A "vase"'] * count
    assert {image["src"] for image in images} == {"data:image/webp;base64,YWJj"}


@pytest.mark.parametrize(
    ("channel", "detail", "link"),
    [
        ("phone", "020 7946 0123", "tel:02079460123"),
        ("phone", "+44 (0)20 7946 0123 ext. 4", "tel:+442079460123"),
        ("phone", "(555) 010-0199 or 555 010 0100", "tel:5550100199"),
        ("phone", "٠٥٠ ١٢٣ ٤٥٦٧", "tel:0501234567"),
        ("phone", "1-800-FLOWERS", ""),
        ("phone", "ask at the desk", ""),
        ("email", "o'neil+shop@example.com?bcc=x", "mailto:o%27neil+shop@example.com"),
        ("website", "example.com/shop", "https://example.com/shop"),
        ("website", "javascript:alert(1)", ""),
        ("social", "@wild.stem", ""),
        ("address", "14 Mill Lane", ""),
    ],
)
def test_a_contact_detail_is_a_link_only_when_that_would_work(channel, detail, link):
    assert link_to(channel, detail) == link


@pytest.mark.parametrize("text", ["Lorem ipsum dolor", "Call [Your phone]", "Your text here"])
def test_a_placeholder_is_refused_unless_the_author_typed_it(text):
    content = florist()
    content.write("hero.tagline", text)
    with pytest.raises(Invalid, match="placeholder"):
        check_page(content, Style())

    content.write("hero.tagline", text, by_hand=True)
    check_page(content, Style())


def test_ordinary_and_blank_pages_pass_the_check():
    for content in (Content(), arabic(), filled_with("Find your next title here, price [TBC]")):
        check_page(content, Style(darkness=4))
