import sys

import pytest

from config import terminal
from studio.engines import registry
from studio.engines.status import Status

FETCHING = [
    Status("local", "", "downloading", "Downloading the model", 0.0),
    Status("local", "", "downloading", "Downloading the model", 0.4),
    Status("local", "", "preparing", "Preparing the model", 0.0),
]


@pytest.mark.parametrize(
    ("end", "last_line"),
    [
        (Status("local", "Tiny", "ready", ""), "The model is ready: Tiny\n"),
        (Status("local", "", "failed", "Make room on the disk."), "Make room on the disk.\n"),
    ],
)
def test_each_phase_has_a_bar_and_the_end_is_said(end, last_line, monkeypatch, capsys):
    statuses = iter([status for status in FETCHING for _ in range(2)])
    monkeypatch.setattr(registry, "status", lambda: next(statuses, end))
    monkeypatch.setattr(terminal, "POLL_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)

    terminal.show_model_progress()

    shown = capsys.readouterr()
    assert "Downloading the model  40%|" in shown.err
    assert ("Preparing the model 100%|" in shown.err) == end.ready
    assert shown.out == last_line
