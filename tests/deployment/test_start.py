import signal
import socket
import stat

import httpx2
import psutil
import pytest

from tests.installation import installed
from tests.services import free_port


@pytest.fixture(scope="module")
def sayso(tmp_path_factory):
    with installed(tmp_path_factory.mktemp("start")) as installation:
        yield installation


def get(url, **more):
    return httpx2.get(url, trust_env=False, timeout=60, **more)


def test_it_listens_on_loopback_only(sayso):
    sockets = psutil.Process(sayso.processes[0].pid).net_connections()

    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    assert get(f"{sayso.url}/healthz", headers={"Host": "other.example"}).status_code == 400


def test_it_serves_its_own_styles_and_api_docs_with_debug_off(sayso):
    assert get(f"{sayso.url}/static/studio/css/tokens.css").status_code == 200
    assert "//cdn" not in get(f"{sayso.url}/api/docs").text
    assert "URLconf" not in get(f"{sayso.url}/nowhere").text


def test_it_keeps_its_secrets_to_its_own_user(sayso):
    data = sayso.folder / "data"

    assert stat.S_IMODE(data.stat().st_mode) == 0o700
    assert stat.S_IMODE((data / "secret_key").stat().st_mode) == 0o600


def test_it_prints_a_working_link_for_the_first_account(sayso):
    assert get(sayso.first_account_link).status_code == 200
    assert get(sayso.first_account_link[:-3] + "xyz").status_code == 404


def test_the_token_command_prints_only_a_token_that_works(sayso):
    made = sayso.run("token", "new@example.com", "--org", "Nouvelle société")
    (token,) = made.stdout.splitlines()

    listed = get(f"{sayso.url}/api/v1/workspaces", headers={"Authorization": f"Bearer {token}"})

    assert (listed.json()["count"], made.stderr) == (0, "")


def test_a_mistake_at_the_command_line_is_named_without_a_traceback(sayso, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        attempts = {
            "not-an-email": sayso.run("token", "not-an-email"),
            "another --port": sayso.run("start", "--port", port, SAYSO_DATA=str(tmp_path)),
            "magic": sayso.run("start", "--port", port, SAYSO_ENGINE="magic"),
            "SAYSO_TURN_MINUTES": sayso.run("start", "--port", port, SAYSO_TURN_MINUTES="half"),
            "DATABASE_URL": sayso.run("start", "--port", port, DATABASE_URL="sqlite:///a.db"),
        }

    for cause, attempt in attempts.items():
        assert attempt.returncode == 1
        assert cause in attempt.stderr
        assert "Traceback" not in attempt.stderr


def test_a_second_server_on_the_same_data_is_refused(sayso):
    if sayso.env["REDIS_URL"]:
        pytest.skip("With workers, there may be any number of servers.")

    second = sayso.run("start", "--port", str(free_port()), "--no-browser")

    assert "already running" in second.stderr


def test_a_service_that_is_not_there_is_named_without_its_password(sayso):
    absent = f"sayso:hunter2@127.0.0.1:{free_port()}/0"

    for name, scheme in (("DATABASE_URL", "postgres"), ("REDIS_URL", "redis")):
        attempt = sayso.run("start", "--port", str(sayso.port), **{name: f"{scheme}://{absent}"})

        assert attempt.stderr.startswith(f"sayso: {name} cannot be used")
        assert "hunter2" not in attempt.stderr


def test_it_stops_cleanly_and_its_tokens_work_after_a_restart(sayso):
    api = sayso.api()

    assert sayso.stop(signal.SIGTERM) == 0
    sayso.start()

    assert api.get("/workspaces").status_code == 200
