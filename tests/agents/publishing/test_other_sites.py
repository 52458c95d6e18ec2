"""A site's own script calling the visitors' routes."""

import pytest

from builder.agents.publishing.reach import is_listed, set_reach

ALLOWED = "Access-Control-Allow-Origin"
SHOP = "https://shop.example"


@pytest.mark.parametrize(
    ("origin", "listed"),
    [
        (SHOP, True),
        ("https://a.b.bikes.example", True),
        ("http://localhost:81", True),
        ("https://usual.example", True),
        ("http://shop.example", False),
        ("https://shop.example:8443", False),
        ("https://shop.example.other.example", False),
        ("https://myshop.example", False),
        ("https://bikes.example", False),
        ("https://mybikes.example", False),
        ("null", False),
        ("", False),
    ],
)
def test_a_site_is_its_scheme_host_and_port(origin, listed):
    sites = [SHOP, "https://*.bikes.example", "http://localhost:81", "https://usual.example:443"]

    assert is_listed(origin, sites) == listed


def test_only_a_listed_site_may_read_answers_and_refusals(agent, owner, visitor, client):
    visitor.start()
    url = f"{visitor.base}/{visitor.id}/messages"
    assert ALLOWED not in client.options(url, HTTP_ORIGIN=SHOP)
    set_reach(agent, actor=owner, sites=[SHOP])

    asked = client.options(url, HTTP_ORIGIN=SHOP)
    keyless = client.post(url, {}, "application/json", HTTP_ORIGIN=SHOP)

    assert (asked.status_code, asked[ALLOWED]) == (204, SHOP)
    assert "X-Conversation-Key" in asked["Access-Control-Allow-Headers"]
    assert (keyless.status_code, keyless[ALLOWED]) == (404, SHOP)
    assert ALLOWED not in client.options(url, HTTP_ORIGIN="https://other.example")
