from builder.workspaces.sharing.actions import shared_plan
from tests.records.plans import Built, created, field, plan, rule, table


def test_a_template_holds_no_file_name_filter_or_address(owner):
    where = {"conditions": [{"field": "name", "value": "secret client"}]}
    clients = table(
        "Client",
        field("name", source_column="secret column"),
        source_file="secret.csv",
        views=[{"type": "table", "where": where}],
    )
    call = {"type": "call_webhook", "url": "https://example.com/secret"}
    built = Built(plan(clients, rules=[rule("Tell", "Client", created(), call)]), owner)

    assert "secret" not in shared_plan(built.workspace).model_dump_json()
