import re
import subprocess
import sys
from pathlib import Path

from tests.installation import installed

GUIDE = Path(__file__).parents[2] / "docs/for-integrators.md"


def test_the_integrators_guide_runs_as_it_is_written(tmp_path):
    program = "\n".join(re.findall(r"```python\n(.*?)```", GUIDE.read_text(), re.DOTALL))
    with installed(tmp_path) as sayso:
        token = sayso.run("token", "you@example.com").stdout.strip()
        env = {"SAYSO_URL": sayso.url, "SAYSO_TOKEN": token}

        ran = subprocess.run(
            [sys.executable, "-c", program], env=env, capture_output=True, text=True
        )

        assert ran.returncode == 0, ran.stderr
        assert sayso.api("you@example.com").get("/workspaces").json()["count"] == 1
