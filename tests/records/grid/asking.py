"""Short ways to write filters and grid requests."""

from builder.records import reading
from builder.records.querying import Query


def condition(field, operator, value=""):
    return {"field": field, "operator": operator, "value": value}


def every(*conditions):
    return {"match": "all", "conditions": list(conditions)}


def either(*conditions):
    return {"match": "any", "conditions": list(conditions)}


def titles(table, where=None, **more):
    return [record.title for record in reading.find(Query(table, where, **more)).records]


def send(client, url, **body):
    return client.post(url, body, content_type="application/json")
