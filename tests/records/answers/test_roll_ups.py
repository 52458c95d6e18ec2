from contextlib import ExitStack
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction
from math import floor
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from builder.records import bulk, recalculation, restoring, sql, trash, writing
from builder.records.changes.actions import change_workspace, current_plan
from builder.records.formulas import tallies
from builder.records.formulas.calculations import renamed
from builder.records.models import KeptTally, StoredTable, Workspace
from builder.records.region import Region
from builder.records.saving import new_version
from builder.records.validation import draft_of, parse_plan
from tests.records.answers.books import STATUSES, Books, books
from tests.records.plans import Built, field, formula, link, plan, table


def test_who_owes_what_can_be_sorted_and_filtered(owner):
    crm = Books(owner)
    ada, bo, _ = (crm.add("client", name=name) for name in ("Ada", "Bo", "Cy"))
    crm.invoice(ada, "10.10")
    crm.invoice(ada, 500, "Paid")
    crm.invoice(bo, 200)

    assert crm.edit(bo, discount=50).record.values["owes"] == 100
    assert crm.titles("client", sort="-owes") == ["Bo", "Ada", "Cy"]
    assert crm.titles("client", filters={"owes": "10.10"}) == ["Ada"]


def test_sample_rows_are_rolled_up(owner):
    data = books()
    data["objects"][0]["sample_rows"] = [{"name": "Ada"}]
    data["objects"][1]["sample_rows"] = [{"title": "A", "status": "Sent", "client": "Ada"}]
    data["objects"][2]["sample_rows"] = [{"quantity": 2, "price": 4, "invoice": "A"}]

    assert Built(data, owner).all("client")[0].values["owes"] == 8


def test_a_roll_up_added_later_covers_the_records_there_are(owner):
    crm = Books(owner)
    crm.invoice(ada := crm.add("client", name="Ada"), 5, title="First")
    changed = current_plan(Workspace.objects.get())
    fields = changed.objects[0].fields
    fields.append(type(fields[0])(**formula("bills", "list({Invoice})")))

    change_workspace(crm.workspace, changed, actor=owner)

    assert crm.now(ada)["bills"] == "First"


def problems(text, *links):
    data = books()
    data["objects"][0]["fields"].append(formula("it", text))
    data["relations"] += links
    return " ".join(problem.message for problem in draft_of(parse_plan(data)).problems)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("{Invoice.total}", "Use sum({Invoice.total})"),
        ("sum({Invoice.cost})", "“Invoice” has no field “cost”"),
        ("sum({Invoice.due})", "Dates cannot be added up"),
        ("count({Invoice} where {Invoice.total} > {discount})", "only fields of “Invoice”"),
        ("count({Invoice} where {Invoice.total} > max({Invoice.total}))", "inside another"),
    ],
)
def test_a_roll_up_that_makes_no_sense_is_refused(text, said):
    assert said in problems(text)


def test_a_circle_across_tables_is_refused_by_name():
    data = books()
    data["objects"][1]["fields"][3]["formula"] = "{client.owes}"

    message = draft_of(parse_plan(data)).problems[0].message

    assert "“owes” in Client → “total” in Invoice" in message


def test_a_second_link_does_not_change_what_a_roll_up_means(owner):
    data = books()
    data["relations"].append(link("payer", "Invoice", "Client"))

    assert Built(data, owner)["client"].field("owes").formula.startswith("sum({Invoice by client.t")


def test_a_formula_follows_the_renaming_of_tables_and_fields():
    client = draft_of(parse_plan(books())).schema.table("client")
    names = {"Invoice": "Bill. {big}", "total": "a.b"}

    text = renamed(client.field("owes").formula, client, lambda p: names.get(p.name, p.name))

    assert text == r'sum({Bill. {big\}.a.b} where {Bill. {big\}.status} = "Sent")'


def test_one_more_child_of_a_large_parent_does_not_read_the_others(owner, monkeypatch):
    monkeypatch.setattr(tallies, "WORTH_KEEPING", 3)
    crm = Books(owner)
    ada = crm.add("client", name="Ada")
    invoices = [crm.invoice(ada, 10) for _ in range(4)]

    with CaptureQueriesContext(connection) as queries:
        crm.edit(invoices[0], status="Paid")
    reads = [query["sql"] for query in queries if "GROUP BY" in query["sql"]]

    assert not reads
    assert crm.now(ada)["owes"] == 30


def test_hiding_the_rows_of_two_tables_at_once_takes_each_off_once(owner, monkeypatch):
    monkeypatch.setattr(tallies, "WORTH_KEEPING", 0)
    tables = [table(name, field("title")) for name in "AB"]
    parent = table("P", formula("n", "count({A}) + count({B})"))
    crm = Built(plan(parent, *tables, links=[link("p", name, "P") for name in "AB"]), owner)
    id = crm.add("p").id
    imported = {crm[slug]: [crm.add(slug, p=id).id for _ in range(3)][:1] for slug in "ab"}

    with ExitStack() as stack:
        for each, ids in imported.items():
            sql.run(f"UPDATE {each.sql_name} SET import_id = 1 WHERE id = %s", ids)
            stack.enter_context(recalculation.removing(each, ids, Region()))
        StoredTable.objects.update(hidden_imports=[1])
        new_version(crm.workspace)

    assert crm.all("p")[0].values["n"] == 4


def test_sums_past_64_bits_are_left_empty_and_refuse_no_save(owner):
    crm = Books(owner)
    invoice = crm.add("invoice")
    for _ in range(11):
        crm.add("line", invoice=invoice.id, quantity=1, price=10**14 - 1)

    assert crm.now(invoice)["total"] is None


# Each formula with what it should come to, worked out here from nothing but the records.
def some(values):
    return [value for value in values if value is not None]


def to_places(number, places):
    if number is None:
        return None
    units = floor(abs(Fraction(number)) * 10**places + Fraction(1, 2))
    return Fraction(units if number > 0 else -units, 10**places)


def mean(values):
    return to_places(Fraction(sum(values)) / len(values), 4) if values else None


def product(*values):
    return None if None in values else values[0] * values[1]


def open_jobs(w, me):
    return [job for job in w.jobs(me) if job["status"] != "Paid"]


def a_month_after(day):
    first = (day.replace(day=1) + timedelta(31)).replace(day=1)
    last = (first + timedelta(31)).replace(day=1) - timedelta(1)
    return first.replace(day=min(day.day, last.day))


PEOPLE = {
    "count({Job by boss})": lambda w, me: len(w.jobs(me)),
    'sum({Job by boss.cost} where {Job by boss.status} <> "Paid")': lambda w, me: sum(
        some(job["cost"] for job in open_jobs(w, me))
    ),
    "average({Job by boss.price})": lambda w, me: mean(some(j["price"] for j in w.jobs(me))),
    "max({Job by boss.due})": lambda w, me: max(some(j["due"] for j in w.jobs(me)), default=None),
    "min({Job by crew.price} * 2)": lambda w, me: min(
        (2 * p for p in some(job["price"] for job in w.helped(me))), default=None
    ),
    "count({Job by crew} where is_empty({Job by crew.boss}))": lambda w, me: sum(
        job["boss"] is None for job in w.helped(me)
    ),
    "list({Job by boss.status})": lambda w, me: (
        ", ".join(dict.fromkeys(some(job["status"] for job in w.jobs(me)))) or None
    ),
    "sum({Person.c1}) + {c0}": lambda w, me: (
        sum(p["c1"] for p in w.people.values() if p["manager"] == me["id"]) + me["c0"]
    ),
    "{manager}": lambda w, me: me["manager"] and w.people[me["manager"]]["name"],
}
JOBS = {
    "{boss.c1} - {cost}": lambda w, me: (
        None
        if me["boss"] is None and me["cost"] is None
        else (w.people[me["boss"]]["c1"] if me["boss"] else 0) - (me["cost"] or 0)
    ),
    "sum({crew.rate})": lambda w, me: sum(some(w.people[id]["rate"] for id in me["crew"] or [])),
    "is_empty({boss}) or {price} > 50": lambda w, me: me["boss"] is None or (me["price"] or 0) > 50,
    'if({status} = "sent", upper({boss.name}), {status}) & "/" & weekday({due})': lambda w, me: (
        (
            (w.people[me["boss"]]["name"].upper() if me["boss"] else "")
            if me["status"] == "Sent"
            else me["status"] or ""
        )
        + f"/{me['due'].isoweekday() if me['due'] else ''}"
    ),
    "add_months({due}, 1)": lambda w, me: me["due"] and a_month_after(me["due"]),
}


def crews():
    def formulas(texts):
        return [formula(f"c{number}", text) for number, text in enumerate(texts)]

    job = field("hours", "number"), field("price", "currency"), field("due", "date")
    job += field("status", "select", options=STATUSES), formula("cost", "{hours} * {price}")
    return plan(
        table("Person", field("name"), field("rate", "number"), *formulas(PEOPLE)),
        table("Job", field("title"), *job, *formulas(JOBS)),
        links=[
            link("boss", "Job", "Person"),
            link("crew", "Job", "Person", "hasMany"),
            link("manager", "Person", "Person"),
        ],
    )


class World:
    def __init__(self, crm):
        self.people, self.all_jobs = (
            {r.id: r.values | {"id": r.id} for r in crm.all(slug, limit=500)}
            for slug in ("person", "job")
        )

    def jobs(self, person):
        return [job for job in self.all_jobs.values() if job["boss"] == person["id"]]

    def helped(self, person):
        return [job for job in self.all_jobs.values() if person["id"] in (job["crew"] or [])]

    def mistakes(self):
        for rows, formulas in ((self.people, PEOPLE), (self.all_jobs, JOBS)):
            for row in rows.values():
                for number, (text, expected) in enumerate(formulas.items()):
                    if row[f"c{number}"] != expected(self, row):
                        yield text, row, expected(self, row)
        for job in self.all_jobs.values():
            if job["cost"] != product(job["hours"], job["price"]):
                yield "cost", job


def any_values(random, slug, people):
    def maybe(value):
        return value if random.random() < 0.8 else None

    someone = maybe(random.choice(people)) if people else None
    if slug == "person":
        name = random.choice(["Ada", "Émile", "straße", "李"])
        return {"name": name, "rate": maybe(random.randint(-5, 5)), "manager": someone}
    return {
        "hours": maybe(random.randint(0, 3)),
        "price": maybe(str(Decimal(random.randint(-3_000, 9_000)) / 100)),
        "due": maybe(str(date(2028, 1, 25) + timedelta(random.randint(0, 9)))),
        "status": maybe(random.choice(STATUSES)),
        "boss": someone,
        "crew": random.sample(people, min(len(people), random.randint(0, 2))),
    }


def any_write(random, crm, world):
    slug = random.choice(["person", "job", "job"])
    target, actor = crm[slug], crm.actor
    ids = list(world.people if slug == "person" else world.all_jobs)
    values = any_values(random, slug, list(world.people))
    few = dict(random.sample(sorted(values.items()), random.randint(1, 2)))
    roll, binned = random.random(), trash.in_trash(crm.workspace)
    if roll < 0.3 or len(ids) < 3:
        crm.add(slug, **values)
    elif roll < 0.68:
        writing.update_record(target, random.choice(ids), few, actor=actor)
    elif roll < 0.76:
        bulk.update_many(target, random.sample(ids, 2), few, actor=actor)
    elif roll < 0.87:
        bulk.delete_many(target, random.sample(ids, random.randint(1, 2)), actor=actor)
    elif roll < 0.96 and binned:
        back = random.sample(sorted(each.pk for each in binned), min(2, len(binned)))
        restoring.restore(crm.workspace, binned.filter(pk__in=back), actor=actor)
    else:  # As an import does.
        chosen, column = (
            random.sample(ids, 2),
            target.field("rate" if slug == "person" else "hours"),
        )
        test, params = sql.among("id", chosen)
        sql.run(f"UPDATE {target.sql_name} SET {column.column} = 2000000 WHERE {test}", params)
        recalculation.recalculate(target, Region(), random.choice([chosen, None]))


@pytest.mark.parametrize(("seed", "worth_keeping"), [(1, 200), (2, 0), (3, 2)])
def test_stored_results_are_right_after_any_writes(owner, monkeypatch, seed, worth_keeping):
    monkeypatch.setattr(tallies, "WORTH_KEEPING", worth_keeping)
    random, crm, kept = Random(seed), Built(crews(), owner), False
    world = World(crm)

    for step in range(60):
        any_write(random, crm, world)
        world = World(crm)
        assert not list(world.mistakes()), f"after step {step}"
        kept |= KeptTally.objects.exists()

    assert kept == (worth_keeping < 200)
