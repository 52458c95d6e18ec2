import io
import json
import logging
import threading
import uuid

import pytest
from asgiref.sync import async_to_sync
from celery import shared_task
from channels.testing import HttpCommunicator
from django.test import Client
from django.urls import path

from builder.agents.mcp.endpoint import with_mcp
from builder.agents.mcp.tokens import PATH
from config import urls
from studio import work
from studio.accounts.tokens import issue_token
from studio.logs import formats, trail

SECRET = "Zq9_s3cret-Zq9_s3cret"
logger = logging.getLogger("studio.test")


def broken(request, **parts):
    raise RuntimeError(f"No luck with {request.path}")


handler500 = urls.handler500
urlpatterns = [path("break/<key>", broken), path("api/v1/break", broken), *urls.urlpatterns]


class Log(io.StringIO):
    @property
    def lines(self):
        return [json.loads(line) for line in self.getvalue().splitlines()]


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.DEBUG)
    handler = logging.StreamHandler(Log())
    handler.setFormatter(formats.Json())
    handler.addFilter(formats.WorthWriting())
    logging.root.addHandler(handler)
    yield handler.stream
    logging.root.removeHandler(handler)


def test_a_request_has_one_line_with_its_id_and_whose_it_is(client, owner, log):
    token, design = issue_token(owner, "test"), uuid.uuid4()

    response = client.get(
        f"/api/v1/designs/{design}?q={SECRET}", headers={"Authorization": f"Bearer {token}"}
    )

    (line,) = log.lines
    assert line["request_id"] == response["X-Request-ID"]
    assert (line["path"], line["status"]) == (f"/api/v1/designs/{design}", 404)
    assert line["organisation_id"] == str(owner.organisation_id)
    assert SECRET not in log.getvalue() and token not in log.getvalue()


@pytest.mark.parametrize("given", ["short", "a" * 101, "two words here", 'a"b{c}<d>e', "é" * 9])
def test_only_a_sane_id_is_taken_from_the_caller(client, given):
    def answered(id):
        return client.get("/healthz", headers={"X-Request-ID": id})["X-Request-ID"]

    assert answered("Root=1-5759e988-bd862e3f") == "Root=1-5759e988-bd862e3f"
    assert len({given, answered(given), answered(given)}) == 3


@pytest.mark.parametrize(
    "address",
    [
        "/set-up/{}",
        "/join/{}",
        "/join/{}/mistyped",
        "/reset-password/MQ/{}",
        "/inbox/{}/plain",
        "/chat/{}",
        "/api/v1/agent-hooks/{}",
        "/api/v1/agent-hooks/{}/mistyped",
        "/sign-in?next=/join/{}",
    ],
)
def test_a_secret_in_an_address_stays_out_of_the_log(db, log, address):
    client = Client(enforce_csrf_checks=True)
    address = address.format(SECRET)

    client.get(address)
    client.post(address, secure=True, headers={"Referer": f"https://other.example{address}"})

    assert len([line for line in log.lines if "status" in line]) == 2
    assert SECRET not in log.getvalue()


@pytest.mark.urls(__name__)
@pytest.mark.parametrize(
    ("address", "headers", "kind"),
    [
        (f"/break/{SECRET}", {}, "text/html"),
        (f"/break/{SECRET}", {"HX-Request": "true"}, "text/plain"),
        ("/api/v1/break", {}, "application/json"),
    ],
)
def test_a_fault_shows_the_id_under_which_the_log_has_it(db, log, address, headers, kind):
    response = Client(raise_request_exception=False).get(address, headers=headers)

    fault = log.lines[0]
    assert (response.status_code, response["Content-Type"].split(";")[0]) == (500, kind)
    assert fault["request_id"] in response.text
    assert "No luck" in fault["error"] and "No luck" not in response.text
    assert SECRET not in log.getvalue()


def test_a_request_to_the_assistants_address_is_logged_too(db, log):
    call = HttpCommunicator(with_mcp(None), "POST", PATH, headers=[(b"x-request-id", b"abcdefgh")])

    response = async_to_sync(call.get_response)()

    assert (b"x-request-id", b"abcdefgh") in response["headers"]
    assert (log.lines[-1]["request_id"], log.lines[-1]["status"]) == ("abcdefgh", 401)


@pytest.mark.parametrize(
    "said",
    [
        "POST https://hooks.example/services/{} failed",
        "https://hooks.example?key={}",
        "redis://:{}@cache:6379/0 is away",
        "Authorization: Bearer {}",
        "<WebRequest method=GET uri=/join/{} clientproto=HTTP/1.1>",
    ],
)
def test_what_a_library_lets_slip_is_hidden(log, said):
    logging.getLogger("library").warning(said.format(SECRET))
    logging.getLogger("library").info("The body is %s", SECRET)

    assert len(log.lines) == 1
    assert SECRET not in log.getvalue()


def test_the_servers_own_keys_are_hidden_in_text_too(settings):
    settings.OPENAI_API_KEY = SECRET
    record = logging.makeLogRecord({"msg": f"{SECRET} and {settings.SECRET_KEY} were refused"})

    assert formats.Text().format(record).endswith(": [hidden] and [hidden] were refused")


@shared_task
def stumble(done):
    trail.note(turn_id="the turn")
    done.set()
    raise RuntimeError("Stumbled")


def test_a_task_on_a_thread_fails_under_the_ids_of_its_request(organisation, log, settings):
    settings.WORK_THREADS = {"builds": 1}
    runner, done = work.ThreadRunner(), threading.Event()

    before = trail.current.set(trail.Trail({"request_id": "the request"}))
    runner.start(stumble, (threading.Event(),), "builds")
    trail.current.reset(before)
    runner.start(stumble, (done,), "builds")
    assert done.wait(30)
    runner.finish()

    first, second = (line for line in log.lines if "error" in line)
    assert (first["request_id"], first["turn_id"]) == ("the request", "the turn")
    assert first["organisation_id"] == str(organisation.pk)
    assert "request_id" not in second
