"""Sayso as pip installs it, run away from the checkout.

The environments borrow the dependencies that are installed here, and nothing of Sayso's own.
"""

import ast
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib import metadata
from pathlib import Path

import httpx2
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests import installation
from tests.any_model import AnyModel
from tests.deployment.test_turns import approval, at_the_plan, settled

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
WHEEL = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]


def run(*words, cwd=None):
    ran = subprocess.run(words, cwd=cwd, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def sources():
    names = run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT).split("\0")
    return [name for name in names if (ROOT / name).is_file()]


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A copy, with what is not committed yet."""
    folder = tmp_path_factory.mktemp("checkout")
    for name in sources():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    return folder


def install(what, folder):
    """Returns the environment's site-packages."""
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    # The checkout is on the path by a .pth file there, and those of a borrowed folder are not read.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    run(
        folder / "bin/python", *PIP[1:], "install", *OFFLINE, "-I", "--no-compile", what, cwd=folder
    )
    return packages


def contents(packages):
    found = (path for top in WHEEL["packages"] for path in (packages / top).rglob("*"))
    files = (path for path in found if path.is_file() and path.suffix != ".pyc")
    return {str(path.relative_to(packages)): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def from_wheel(checkout, tmp_path_factory):
    """Built from just the files that .dockerignore lets into an image."""
    folder = tmp_path_factory.mktemp("wheel")
    let_in = re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    left_out = {path.name for path in checkout.iterdir()} - set(let_in)
    source = folder / "source"
    shutil.copytree(checkout, source, ignore=lambda at, _: left_out if at == str(checkout) else ())
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, source)
    shutil.rmtree(source)
    return install(*folder.glob("*.whl"), folder / "venv")


def test_a_wheel_and_a_git_url_each_install_every_file(checkout, from_wheel, tmp_path):
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "All"]):
        run(*git, *words, cwd=checkout)
    homes = {top: top for top in WHEEL["packages"]} | WHEEL["force-include"]
    parts = (name.partition("/") for name in run("git", "ls-files", cwd=checkout).splitlines())
    wanted = {f"{homes[top]}/{rest}" for top, _, rest in parts if top in homes}

    from_git = install(f"git+{checkout.as_uri()}", tmp_path / "venv")

    assert contents(from_wheel).keys() == wanted
    assert contents(from_git) == contents(from_wheel)
    assert list(from_git.glob("sayso-*.dist-info/licenses/LICENSE"))


def test_the_installed_command_does_the_main_job(from_wheel, tmp_path, monkeypatch):
    programs = from_wheel.parents[2] / "bin"
    monkeypatch.setattr(installation, "SAYSO", programs / "sayso")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    python = programs / "python"
    version = f"sayso {PROJECT['project']['version']}\n"
    assert run(python, "-m", "sayso", "--version", cwd=tmp_path) == version
    assert str(ROOT) not in run(python, "-c", "import sys; print(sys.path)", cwd=tmp_path).split(
        "'"
    )

    with AnyModel() as model, installation.installed(tmp_path, **model.environment) as sayso:
        api, site = sayso.api(), httpx2.Client(base_url=sayso.url, trust_env=False, timeout=60)
        assets = re.findall(r'"(/static/[^"#]+)', site.get(sayso.first_account_link).text)
        assert {site.get(asset).status_code for asset in assets} == {200}

        design = at_the_plan(api)
        path, body = approval(design)
        api.post(path, json=body)
        assert settled(api, design)["workspace_id"]


def needed_by(requirements, extras, found):
    for requirement in map(Requirement, requirements):
        marker, name = requirement.marker, canonicalize_name(requirement.name)
        applies = not marker or any(marker.evaluate({"extra": extra}) for extra in ["", *extras])
        if applies and (key := (name, frozenset(requirement.extras))) not in found:
            found.add(key)
            needed_by(metadata.requires(name) or [], requirement.extras, found)
    return {name for name, _ in found}


def test_whatever_sayso_imports_is_installed_with_it():
    """A borrowed environment has the developers' tools too, and so could not show this."""
    declared = PROJECT["project"]["dependencies"]
    needed = needed_by(
        [*declared, *PROJECT["project"]["optional-dependencies"]["voice"]], [], set()
    )
    providers, imported = metadata.packages_distributions(), set()
    for name in sources():
        ours = name.split("/")[0] in WHEEL["packages"] and "/pipecat_project/" not in name
        for node in (
            ast.walk(ast.parse((ROOT / name).read_text())) if ours and name.endswith(".py") else ()
        ):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.split(".")[0])

    outside = imported - {*WHEEL["packages"], *sys.stdlib_module_names}

    assert not {
        top for top in outside if not needed & {*map(canonicalize_name, providers.get(top, []))}
    }
