"""Importing through the actions, with the worker's part run in place."""

import io

import openpyxl
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.records import reading
from builder.records.imports import actions
from builder.records.imports.models import Import
from builder.records.imports.tasks import advance
from builder.records.imports.undoing import undo_import
from builder.records.loading import schema_of
from builder.records.plan import Plan


def upload(name, content):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def worked(job):
    advance(job.pk)
    return Import.objects.get(pk=job.pk)


def read(actor, files, into=None, table=""):
    """`files` is one file's content, or contents by name."""
    files = files if isinstance(files, dict) else {"data.csv": files}
    uploads = [upload(name, content) for name, content in files.items()]
    return worked(actions.start_import(uploads, actor=actor, workspace=into, table_slug=table))


def finish(job, plan=None, **answers):
    """Answers are given by the label of their question."""
    assert job.status == "review", job.error
    ids = {question["label"]: question["id"] for question in job.questions}
    given = {ids[label]: value for label, value in answers.items()}
    job = worked(actions.confirm(job, actor=job.author, plan=plan, answers=given))
    assert job.status == "done", job.error
    return job


def imported(actor, files, into=None, table="", **answers):
    return finish(read(actor, files, into, table), **answers)


def undone(job):
    return worked(undo_import(job, actor=job.author))


def plan_of(job):
    assert job.plan, job.error
    return Plan.model_validate(job.plan)


def table_of(job, number=0):
    return schema_of(job.workspace).table(job.outcomes[number]["slug"])


def rows_of(table):
    """As the API writes them, by heading or name, with titles for links."""

    def value(field, record):
        held = record.values[field.slug]
        if not (field.target and held):
            return field.to_json(held)
        titles = [reading.get_record(field.target, id).title for id in field.linked_ids(held)]
        return titles if field.many else titles[0]

    fields = [field for field in table.fields if not field.messaging]
    records = reading.list_records(table, limit=500).records
    return [{field.name: value(field, record) for field in fields} for record in records]


def column(table, name):
    return [row[name] for row in rows_of(table)]


def workbook(change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    book.save(file := io.BytesIO())
    return file.getvalue()
