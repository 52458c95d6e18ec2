from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from django.db.models import QuerySet

from studio.accounts.models import User
from studio.lookups import Lookup


@pytest.mark.django_db(transaction=True)
def test_a_look_up_finds_what_a_query_would_on_any_thread():
    users = [User.objects.create(email=f"{n}@example.com", is_active=n != 3) for n in range(4)]
    active = Lookup(lambda: QuerySet(User).filter(is_active=True), "email")

    def find(user):
        try:
            return active.find(email=user.email)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(find, users * 5))

    assert found == [*users[:3], None] * 5
    assert found[0].is_active is True
    assert active.find(email="' OR '1'='1") is None
