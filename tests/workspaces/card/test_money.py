"""Saying so when amounts will be shown in another currency than they were written in."""

import pytest

from builder.records.plan import Plan, PlanField, PlanObject
from builder.records.region import Region
from builder.workspaces.card.money import foreign_signs


def plan_with(type):
    table = PlanObject(name="Job", fields=[PlanField(name="price", type=type)])
    return Plan(template_name="Repairs", objects=[table])


@pytest.mark.parametrize(
    ("text", "currency", "locale", "signs"),
    [
        ("£40 or £60, and 70 € abroad", "USD", "en_US", ["£", "€"]),
        ("£40", "GBP", "en_US", []),
        ("$40 and 50¢", "CAD", "en_GB", []),
        ("$40", "USD", "es_MX", []),
        ("￥4000", "JPY", "en_US", []),
        ("$40", "EUR", "de_DE", ["$"]),
        ("Forty a visit", "USD", "en_US", []),
    ],
)
def test_only_another_currencys_sign_is_foreign(text, currency, locale, signs):
    assert foreign_signs([text], plan_with("currency"), Region("UTC", locale, currency)) == signs


def test_no_sign_is_foreign_to_a_plan_without_money():
    assert foreign_signs(["£40"], plan_with("number"), Region()) == []
