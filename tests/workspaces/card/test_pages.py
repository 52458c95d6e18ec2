import re

import pytest
from django.template import Context, Template
from django.urls import reverse

from builder.records.build import build_workspace
from builder.records.fields import FIELD_TYPES
from builder.records.plan import Plan, PlanField
from builder.records.snapshot import plan_of
from builder.workspaces.card.forms import FORMS
from tests.conversations.helpers import design_at_gate
from tests.records import plans
from tests.workspaces.card.plans import ORDER, QUANTITY, outline_of, shop


class Editor:
    """One tab, which knows only the version that it last saw."""

    def __init__(self, client, design):
        self.client, self.design = client, design
        self.gate = design.gates.get()
        self.version = self.gate.version

    def url(self, part, **places):
        query = {"gate": self.gate.pk, "version": self.version, **places}
        return reverse("plan-edit", args=[self.design.pk, part], query=query)

    def open(self, part, **places):
        return self.client.get(self.url(part, **places), headers={"HX-Request": "true"})

    def send(self, part, data, **places):
        response = self.client.post(self.url(part, **places), data, headers={"HX-Request": "true"})
        self.version += "HX-Retarget" in response
        return response

    @property
    def plan(self):
        return Plan.model_validate(self.design.gates.get().payload["plan"])


@pytest.fixture
def editing(owner, client_as):
    def start(plan):
        design = design_at_gate(owner, "plan", {"plan": plan.model_dump(), "reduced": True})
        return Editor(client_as(owner), design)

    return start


@pytest.fixture
def tab(editing):
    return editing(shop())


def preview(plan):
    return Template("{% load plans %}{% plan_preview plan %}").render(Context({"plan": plan}))


def words_in(html):
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


def test_the_preview_shows_the_plan_as_it_would_be_built():
    html = preview(shop().model_dump())

    for expected in (
        "Each Order has one Customer",
        "Each Order has many Product records as Gifts",
        "Quantity × Unit price",
        "$7.50",
        "When an Order’s Stage becomes Paid → set Due to that day",
        "messaging fields (WhatsApp number",
        "a kanban by Stage",
    ):
        assert expected in words_in(html)
    assert "hx-" not in html and "<button" not in html and " id=" not in html


def test_a_built_workspace_shows_as_many_fields_as_were_approved(owner):
    built = plan_of(build_workspace(shop(), actor=owner, creation_key="shop").workspace)

    words = words_in(preview(built))

    assert f"{sum(len(table.fields) for table in shop().objects)} fields" in words
    assert "messaging fields (WhatsApp number" in words


def test_an_option_has_the_colour_that_it_will_have_in_the_workspace():
    assert set(re.findall(r'plan-tag (\w+)">Paid<', preview(shop()))) == {"green"}


def test_an_outline_says_what_it_is_and_shows_no_empty_details():
    words = words_in(preview(outline_of(shop())))
    assert "This is the outline" in words and "Sample rows" not in words


def test_a_plan_with_problems_shows_each_one():
    plan = shop()
    plan.objects[ORDER].fields += [PlanField(name="odd", type="hologram")]
    plan.objects[ORDER].sample_rows[0]["due"] = "soon"
    plan.relations[0].target_object = "Nobody"
    plan.automations[0].trigger.to_value = "Maybe"

    words = words_in(preview(plan))
    for cause in ("“hologram” is not", "“soon” is not", "no table “Nobody”", "“Maybe” is not"):
        assert cause in words


def test_names_stay_text(tab):
    name = '"><script>x</script>'
    saved = tab.send("table", {"name": name}, item=ORDER)
    pages = [saved, tab.open("rule", item=0), tab.send("table", {"step": "remove"}, item=ORDER)]

    assert tab.plan.objects[ORDER].name == name
    assert all("&lt;script&gt;" in page.text and "<script>" not in page.text for page in pages)


def test_a_valid_edit_is_saved_at_once_and_the_rest_of_the_proposal_stays(tab):
    tab.send("workspace", {"name": "Corner shop"})

    assert "Corner shop" in tab.client.get(reverse("design", args=[tab.design.pk])).text
    assert tab.design.gates.get().payload["reduced"] is True


def test_an_invalid_edit_shows_its_cause_keeps_what_was_typed_and_changes_nothing(tab):
    typed = {"label": "Tax", "type": "calculation", "formula": "{Totl} / 5"}
    response = tab.send("field", typed, table=ORDER)

    assert response.status_code == 422
    assert re.search(r'id="plan-input-formula_error">[^<]*no field “Totl”', response.text)
    assert 'value="{Totl} / 5"' in response.text
    assert tab.plan == shop()


def test_an_edit_with_further_effects_waits_for_agreement_to_those_effects(tab):
    where = {"table": ORDER, "item": QUANTITY}
    asked = tab.send("field", {"step": "remove"}, **where)
    tab.send("field", {"step": "remove", "agreed": "to something else"}, **where)
    assert "Total" in asked.text and tab.plan == shop()

    agreed = re.search(r'name="agreed" value="(\w+)"', asked.text)[1]
    tab.send("field", {"step": "remove", "agreed": agreed}, **where)
    assert len(tab.plan.objects[ORDER].fields) == 5


def test_a_removal_can_be_undone_until_the_next_edit(tab):
    def remove():
        removed = tab.send("rule", {"step": "remove"}, item=0)
        assert "Removed the rule “Date paid orders”" in removed.text
        return {"kept": re.search(r'name="kept" value="([^"]+)"', removed.text)[1]}

    tab.send("undo", remove())
    assert tab.plan == shop()

    kept = remove()
    tab.send("workspace", {"name": "Corner shop"})
    assert tab.send("undo", kept).status_code == 400
    assert tab.plan.template_name == "Corner shop"


def test_a_stale_tab_is_refused(tab):
    other = Editor(tab.client, tab.design)
    tab.send("rule", {"step": "remove"}, item=0)

    assert other.send("rule", {"step": "remove"}, item=0).status_code == 409
    assert [rule.name for rule in tab.plan.automations] == ["Welcome order"]


def test_a_rules_pickers_offer_only_what_fits_the_choices_before_them(tab):
    picked = {"step": "redraw", "table": "Product", "trigger": "status_changed", "name": "Kept"}
    html = tab.send("rule", picked).text

    assert "In stock" in html and "Ticked" in html and 'value="Kept"' in html
    assert "Stage" not in html and "Set a status" not in html


def test_every_type_that_can_be_typed_has_a_working_sample_input(editing):
    plan = shop()
    kinds = [kind for kind in FIELD_TYPES.values() if not kind.read_only]
    kinds = [kind for kind in kinds if kind.key not in ("file", "smart_catalog")]
    plan.objects[0].sample_rows = [{"name": "Ada"}, {"name": "Bo"}]
    plan.objects[0].fields[1:] = [
        PlanField(name=kind.key, type=kind.key, options=["New", "Won"] if kind.has_options else [])
        for kind in kinds
    ]
    tab = editing(plan)
    tab.send("row", {f"cell{at}": kind.sample for at, kind in enumerate(kinds, 1)}, table=0)

    assert tab.plan.objects[0].sample_rows[2] == {kind.key: kind.sample for kind in kinds}
    assert 'value="2026-03-14T09:30"' in tab.open("row", table=0, item=2).text


def test_an_outline_has_no_details_to_edit(editing):
    tab = editing(outline_of(shop()))
    assert tab.send("field", {"label": "Size", "type": "text"}, table=0).status_code == 404


@pytest.mark.parametrize("places", [{"table": 9}, {"table": 0, "item": 9}, {"table": -1}, {}])
def test_a_place_that_is_not_in_the_plan_is_not_found(tab, places):
    assert [tab.open(part, **places).status_code for part in ("field", "row")] == [404, 404]


@pytest.mark.parametrize("who", ["outsider", "editor"])
def test_only_its_author_reaches_the_plan(tab, client_as, request, who):
    tab.client = client_as(request.getfixturevalue(who))
    card = reverse("plan-card", args=[tab.design.pk], query={"gate": tab.gate.pk})

    assert tab.client.get(card).status_code == 404
    assert tab.send("undo", {}).status_code == 404
    for part in FORMS:
        assert tab.open(part, table=0, item=0).status_code == 404
        assert tab.send(part, {"step": "remove"}, table=0, item=0).status_code == 404
    assert tab.plan == shop()


def test_a_link_between_tables_with_plural_names_reads_well():
    tables = [plans.table(name, plans.field("name")) for name in ("Jobs", "Clients")]
    plan = plans.plan(*tables, links=[plans.link("client", "Jobs", "Clients")])

    html = preview(plan)

    assert "Each Jobs record has one Clients record" in html and "as Client" not in html
