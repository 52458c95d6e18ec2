"""A small plan in which everything is used by something else."""

from builder.records.plan import Plan


def field(name, type, **more):
    return {"name": name, "label": name.replace("_", " ").capitalize(), "type": type, **more}


def shop():
    customer = {
        "name": "Customer",
        "description": "Someone who buys from us",
        "is_contact": True,
        "fields": [field("name", "text", required=True), field("email", "email")],
        "sample_rows": [{"name": "Ada", "email": "ada@example.com"}, {"name": "Bo"}],
    }
    order = {
        "name": "Order",
        "description": "A sale",
        "fields": [
            field("title", "text"),
            field("stage", "select", options=["New", "Paid", "Sent"]),
            field("quantity", "number"),
            field("unit_price", "currency"),
            field("total", "calculation", formula="{quantity} * {unit_price}"),
            field("product", "smart_catalog", source_object="Product"),
            field("due", "date"),
        ],
        "sample_rows": [
            {"title": "First", "stage": "Paid", "quantity": 3, "unit_price": "2.50"}
            | {"customer": "Ada", "product": "Mug", "gifts": ["Mug", "Pen"]},
            {"title": "Second", "stage": "New", "customer": "Bo"},
        ],
    }
    product = {
        "name": "Product",
        "fields": [field("name", "text"), field("in_stock", "checkbox")],
        "sample_rows": [{"name": "Mug", "in_stock": True}, {"name": "Pen"}],
    }
    return Plan.model_validate(
        {
            "template_name": "Shop",
            "objects": [customer, order, product],
            "relations": [
                {"name": "customer", "label": "Customer"}
                | {"source_object": "Order", "target_object": "Customer"},
                {"name": "gifts", "label": "Gifts", "relation_type": "hasMany"}
                | {"source_object": "Order", "target_object": "Product"},
            ],
            "automations": [
                {
                    "name": "Date paid orders",
                    "object": "Order",
                    "trigger": {"type": "status_changed", "field": "stage", "to_value": "Paid"},
                    "action": {"type": "update_field", "field": "due", "value": "today"},
                },
                {
                    "name": "Welcome order",
                    "object": "Customer",
                    "trigger": {"type": "record_created"},
                    "action": {"type": "create_record", "target_object": "Order"}
                    | {"field": "quantity", "value": "1"},
                },
            ],
        }
    )


def outline_of(plan):
    bare = {"fields": [], "sample_rows": [], "views": []}
    tables = [table.model_copy(update=bare) for table in plan.objects]
    return plan.model_copy(update={"objects": tables, "automations": []})


CUSTOMER, ORDER, PRODUCT = range(3)
TITLE, STAGE, QUANTITY, UNIT_PRICE, TOTAL = range(5)
