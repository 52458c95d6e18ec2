"""Customers and authors do not wait for each other's threads."""

import threading

import pytest

from builder.agents.runtime import conversations, replying
from builder.agents.runtime.models import Conversation
from studio import work
from tests.services import wait_for


@pytest.fixture
def one_thread_each(transactional_db, settings, monkeypatch):
    settings.WORK_THREADS = dict.fromkeys(settings.WORK_THREADS, 1)
    runner = work.ThreadRunner()
    monkeypatch.setattr(work, "_runner", lambda path: runner)
    yield
    runner.finish()


@pytest.mark.parametrize("crowd", ["customers", "authors"])
def test_a_crowd_of_one_kind_does_not_hold_up_the_other(
    one_thread_each, agent, owner, monkeypatch, crowd
):
    free, reply = threading.Event(), replying._reply
    sources = [agent.published, agent.draft]
    theirs, other = sources if crowd == "customers" else sources[::-1]
    alone = conversations.start(other)

    def slow_for_the_crowd(conversation, lease):
        if conversation != alone:
            free.wait(60)
        reply(conversation, lease)

    monkeypatch.setattr(replying, "_reply", slow_for_the_crowd)
    try:
        for talk in (conversations.start(theirs), conversations.start(theirs), alone):
            conversations.send(talk, "Hello")
        wait_for(lambda: not Conversation.objects.get(pk=alone.pk).working, "the reply")
        assert sum(talk.working for talk in Conversation.objects.all()) == 2
    finally:
        free.set()


def test_a_request_that_finds_no_place_is_answered_through_the_queue(
    one_thread_each, visitor, monkeypatch
):
    threads, reply = [], replying._reply

    def noted(conversation, lease):
        threads.append(threading.current_thread().name)
        reply(conversation, lease)

    monkeypatch.setattr(replying, "_reply", noted)
    monkeypatch.setattr(replying, "_places", threading.Semaphore(0))

    assert visitor.say("Hello").json()["reply"]
    assert threads == ["visitors"]
