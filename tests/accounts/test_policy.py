import pytest
from django.urls import reverse


@pytest.mark.parametrize("path", ["/", "/settings", "/admin/", "/api/docs", "/nowhere"])
def test_pages_run_only_the_servers_own_files(owner, client_as, path):
    owner.user.is_superuser = True
    owner.user.save()

    policy = client_as(owner).get(path)["Content-Security-Policy"]

    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_a_response_keeps_a_policy_of_its_own(api, owner, client_as):
    design = api.post("/api/v1/designs", {"type": "page", "prompt": "", "creation_key": "k"}).json()

    policy = client_as(owner).get(reverse("page-preview", args=[design["id"]]))[
        "Content-Security-Policy"
    ]

    assert policy.startswith("default-src 'none'")
