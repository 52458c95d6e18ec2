"""Reads what was pasted: spreadsheet rows, CSV, Markdown tables and SQL."""

import csv
import re

from builder.workspaces.planning.language.names import spaced, tidy
from builder.workspaces.planning.language.nouns import mostly_fields, sounds_like_field
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.reading.columns import read_column
from builder.workspaces.planning.reading.remarks import hinted_type
from builder.workspaces.planning.wishes import WishedField

Grid = list[list[str]]

RULED_LINE = re.compile(r"^[\s|:+-]*-{2,}[\s|:+-]*$")
CREATE_TABLE = re.compile(
    r"create\s+table\s+(?:if\s+not\s+exists\s+)?(?:\w+\.)?\"?([\w ]+?)\"?\s*\(", re.IGNORECASE
)
FOREIGN_KEY = re.compile(r"foreign\s+key\s*\(\s*(\w+)\s*\)\s*references\s+\"?(\w+)", re.IGNORECASE)
CONSTRAINT = re.compile(r"(constraint|primary\s+key|unique\s*\(|check\s*\(|index\s|key\s)", re.I)
MAX_ROWS = 50


def take_grid(lines: list[str], at: int, words: Words) -> tuple[Grid, int] | None:
    """The grid that begins at this line, if one does, and the line after it."""
    for delimiter in "\t|;,":
        header = _cells(lines[at], delimiter)
        if len(header) < 2 or any(len(cell.split()) > 5 or ":" in cell for cell in header):
            continue
        rows, end = [header], at + 1
        while end < len(lines) and delimiter in lines[end]:
            cells = _cells(lines[end], delimiter)
            if not RULED_LINE.match(lines[end]):
                if delimiter in ",;" and (len(cells) != len(header) or ": " in cells[0]):
                    break
                rows.append((cells + [""] * len(header))[: len(header)])
            end += 1
        if _is_grid(lines[at], rows, delimiter, words):
            return rows[: MAX_ROWS + 1], end
    return None


def _cells(line: str, delimiter: str) -> list[str]:
    line = line.strip().strip("|") if delimiter == "|" else line.strip()
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter), [])]
    except csv.Error:
        return []


def _is_grid(first_line: str, rows: Grid, delimiter: str, words: Words) -> bool:
    if (
        re.match(r"\s*([-*•]|\d+[.)])\s", first_line)
        or pieces.masked(first_line).count(delimiter) < len(rows[0]) - 1
    ):
        return False
    if delimiter in "\t|":
        return len(rows) > 1 or mostly_fields(rows[0], words)
    return len(rows) > 1 and not mostly_fields(rows[1], words) and "(" not in "".join(rows[1][:1])


def read_grid(grid: Grid, words: Words) -> dict[str, list[WishedField]]:
    """Fields by the name of their table, which is empty where the grid does not give one."""
    header, *rows = grid
    by_table = words.is_a(header[0].removesuffix(" name"), "table")
    first = header[by_table].removesuffix(" name")
    described = sum(
        hinted_type(row[by_table + 1], words) is not None for row in rows if row[by_table + 1 :]
    )
    if not rows or not (by_table or words.is_a(first, "field") or described * 2 > len(rows)):
        return {
            "": [
                _column(name, [row[n] for row in rows], words)
                for n, name in enumerate(header)
                if name
            ]
        }
    tables: dict[str, list[WishedField]] = {}
    name = ""
    for row in rows:
        if by_table:
            name, *row = row[0] or name, *row[1:]
        tables.setdefault(name, []).extend(_described(row, header[by_table:], by_table, words))
    return tables


def _column(name: str, values: list[str], words: Words) -> WishedField:
    field = read_column(name, words)
    field.values = values
    return field


def _described(
    row: list[str], header: list[str], by_table: bool, words: Words
) -> list[WishedField]:
    """A row that describes one field, or that lists all the fields of a table."""
    listed = [pieces.items(cell, words) for cell in row]
    longest = max(
        listed, key=lambda items: sum(sounds_like_field(pieces.bare(i), words) for i in items)
    )
    if (
        by_table
        and len(longest) > 1
        and (longest is listed[0] or not words.find(header[0], "field"))
    ):
        links = [
            WishedField(label=tidy(name), target=name)
            for title, names in zip(header, listed, strict=True)
            if words.find(title, "belongs", "link")
            for name in names
            if any(map(str.isalpha, name))
        ]
        return [read_column(item, words) for item in longest] + links
    remarks = [
        title if words.is_a(title, "required") and words.is_a(cell, "yes") else cell
        for title, cell in zip(header[1:], row[1:], strict=True)
    ]
    return [read_column(row[0] + "".join(f" ({r})" for r in remarks if r), words)] if row[0] else []


def without_sql(text: str) -> str:
    """Rewrite each CREATE TABLE as the bulleted list that says the same."""
    while found := CREATE_TABLE.search(text):
        rest = re.sub(r"--[^\n]*", lambda comment: " " * len(comment[0]), text[found.end() - 1 :])
        end = re.search(r"\)|$", pieces.masked(rest))
        length = end.start() if end else len(rest)
        columns = filter(None, map(_sql_column, pieces.split(rest[1:length], ",")))
        listed = "".join(f"\n- {column}" for column in columns)
        after = rest[length + 1 :].lstrip("; ")
        text = f"{text[: found.start()]}\n\nTable {tidy(spaced(found[1]))}:{listed}\n\n{after}"
    return text


def _sql_column(definition: str) -> str:
    definition = " ".join(definition.replace('"', "").split())
    if key := FOREIGN_KEY.search(definition):
        return f"{key[1]} → {key[2]}"
    name, _, rest = definition.partition(" ")
    if CONSTRAINT.match(definition) or name.lower() == "id":
        return ""
    if target := re.search(r"references\s+(\w+)", rest, re.IGNORECASE):
        return f"{name} → {target[1]}"
    required = " (required)" if "not null" in rest.lower() else ""
    if choices := re.search(r"(?:enum|\bin)\s*\(([^)]*)\)", rest, re.IGNORECASE):
        return f"{name} (select: {choices[1]}){required}"
    if formula := re.search(r"\bas\s*\((.*)\)", rest, re.IGNORECASE):
        return f"{name} = {formula[1]}"
    kind = re.split(r"[\s(]", rest.lower())[0]
    # SQL's text says less than the name does: an email is a varchar too.
    return name + (f" ({kind})" if kind not in ("", "text", "varchar", "char") else "") + required
