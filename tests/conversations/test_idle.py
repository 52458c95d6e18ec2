from datetime import timedelta

import pytest
from django.utils import timezone

from studio.conversations.models import Design
from tests.conversations.helpers import work


def leave_for(days):
    work()
    Design.objects.update(updated_at=timezone.now() - timedelta(days=days))


def test_an_idle_conversation_ends_stays_readable_and_can_be_reopened(talk, echo):
    echo.ends_when_idle = True
    leave_for(7)

    assert talk.design["ended"] and talk.reply == "You said: Hello"
    assert talk.post("messages", message="More").json()["code"] == "ended"

    assert talk.post("reopen").json()["ended"] is False
    talk.do("messages", message="More")
    assert talk.reply == "You said: More"


@pytest.mark.parametrize(("ends", "days"), [(True, 6), (False, 400)])
def test_other_conversations_go_on(talk, echo, ends, days):
    echo.ends_when_idle = ends
    leave_for(days)

    assert talk.post("messages", message="More").status_code == 202
