import ast

import pytest

from builder.agents.exporting.pipecat import project_files
from tests.agents.exporting.voice import shop

NOT_INSTALLED_THERE = {"builder", "catalog", "config", "django", "sketch", "studio"}


def imported_by(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module


@pytest.mark.usefixtures("organisation")
def test_an_exported_project_holds_every_module_of_ours_that_it_imports():
    files = project_files(shop())
    wanted = {
        module.replace(".", "/")
        for name, source in files.items()
        if name.endswith(".py")
        for module in imported_by(source)
        if module.partition(".")[0] in NOT_INSTALLED_THERE
    }

    held = [name.removesuffix(".py") for name in files]
    assert wanted
    assert [
        each for each in wanted if not any(f"{name}/".startswith(f"{each}/") for name in held)
    ] == []
