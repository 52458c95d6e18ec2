"""What a demo's tabs show, beside its conversation or on a page of their own."""

from collections import Counter
from typing import Any

from builder.agents.demos.designing.project import project_of
from builder.agents.demos.designing.state import DemoState
from builder.agents.demos.models import Demo, Preview
from builder.agents.demos.readiness import Standing
from builder.agents.demos.shapes import COPILOT, PERSON, Project
from builder.agents.editor.results import board_of
from studio.accounts.models import Member
from studio.conversations.models import Design, Gate

TABS = [
    ("journey", "Journey"),
    ("agents", "Agents"),
    ("connections", "Connections"),
    ("try", "Preview"),
    ("validate", "Validate"),
]
LOOKS = {
    "supervisor": ("route", "blue"),
    "specialist": ("message", "purple"),
    "copilot": ("sparkles", "teal"),
    "phone": ("phone", "amber"),
    PERSON: ("person", "green"),
}
OBSERVATIONS_SHOWN = 10


def beside_design(design: Design, gate: Gate | None, actor: Member) -> dict[str, Any]:
    state, demo = DemoState.of(design), design.demo
    if state.overview is None:
        return {"partial": state.partial, "placeholder": "Describe the demo"}
    standing, building = state.standing(demo), state.is_building(design)
    busy = building or gate or design.current_turn or design.has_ended
    return tabs(demo, project_of(state.overview), standing) | {
        "whole": state.overview,
        "overview_revision": state.overview_revision,
        "placeholder": "Tell me what to change",
        "changes": state.changes,
        "building": building,
        "can_build": actor.can_edit and not busy,
    }


def tabs(demo: Demo, project: Project, standing: Standing | None) -> dict[str, Any]:
    cast = cast_of(project)
    built = {each.planned.key: each for each in standing.components} if standing else {}
    links = standing.connections if standing else []
    checked = {(each.planned.source, each.planned.target): each for each in links}
    return {
        "demo": demo,
        "project": project,
        "standing": standing,
        "tab_names": TABS,
        "edition": "-".join(
            f"{each['agent_id']}-{each['revision']}" for each in demo.revisions().values()
        ),
        "steps": [(step, cast[step.component]) for step in project.journey],
        "components": [(each, cast[each.key], built.get(each.key)) for each in project.components],
        "connections": [
            (each, cast[each.source], cast[each.target], checked.get((each.source, each.target)))
            for each in project.connections
        ],
        "observed": observed_steps(demo),
    }


def cast_of(project: Project) -> dict[str, dict[str, str]]:
    roles = {each.key: each.role for each in project.components}
    looks = {key: LOOKS[roles.get(key, PERSON)] for key in project.names}
    return {
        key: {"name": project.names[key], "icon": icon, "colour": colour}
        for key, (icon, colour) in looks.items()
    }


def observed_steps(demo: Demo) -> list[dict[str, Any]]:
    """An observation counts only while every draft is the one that its author saw."""
    now, every = demo.revisions(), list(demo.observations.select_related("author"))
    names, rows = demo.project.names, []
    for step in demo.project.journey:
        own = [each for each in every if each.step == step.key]
        shown = [
            (each, [name for key, name in names.items() if each.revisions.get(key) != now.get(key)])
            for each in own[:OBSERVATIONS_SHOWN]
        ]
        latest = next((each for each in own if each.revisions == now), None)
        rows.append({"step": step, "count": len(own), "observations": shown, "latest": latest})
    return rows


def test_results(demo: Demo) -> dict[str, Any]:
    agents, cast = demo.agents(), cast_of(demo.project)
    boards: list[dict[str, Any]] = []
    for key in (key for key in cast if key in agents):
        board = board_of(agents[key])
        results = [row.shown for row in board["rows"] if row.shown]
        boards.append(
            board
            | {
                "key": key,
                "who": cast[key],
                "agent": agents[key],
                "counts": dict(Counter(result.verdict for result in results)),
                "unrun": len(board["rows"]) - len(results),
                "unpassed": [result for result in results if result.verdict != "passed"],
                "earlier": any(
                    each.run.revision.revision != agents[key].revision for each in results
                ),
            }
        )
    running = any(board["run"] and board["run"].is_live for board in boards)
    marks = ".".join(board["mark"] for board in boards)
    return {"demo": demo, "boards": boards, "running": running, "mark": marks}


def played(preview: Preview) -> dict[str, Any]:
    stage, project, cast = preview.stage, preview.project, cast_of(preview.project)
    # The line's own template names an agent by `specialist`.
    lines = [
        line.model_copy(update={"specialist": cast[line.component]["name"]})
        if line.speaker == "agent"
        else line
        for line in stage.lines
    ]
    advice = [line for line in lines if line.speaker == "agent" and line.component == COPILOT]
    return {
        "demo": preview.demo,
        "preview": preview,
        "stage": stage,
        "speaking": cast[PERSON if stage.with_person else stage.active],
        "lines": [
            (line, [(each, cast[each.source], cast[each.target]) for each in line.handovers])
            for line in lines
            if not (line.speaker == "agent" and line.component == COPILOT)
        ],
        "advice": advice,
        "advice_is_new": bool(advice) and advice[-1] is lines[-1],
        "rep_lines": sum(line.speaker == "rep" for line in lines),
        "journey": project.journey,
        "open_steps": [step for step in stage.open_steps(project) if step.line],
        "is_old": preview.revisions != preview.demo.revisions(),
    }
