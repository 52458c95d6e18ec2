"""A small firm's books: lines add up to invoices, and invoices to what each client owes."""

from tests.records.plans import Built, field, formula, link, plan, table

STATUSES = ["Draft", "Sent", "Paid"]


def books(rules=()):
    return plan(
        table(
            "Client",
            field("name"),
            field("email", "email"),
            field("discount", "percent"),
            formula("owes", 'sum({Invoice.total} where {Invoice.status} = "Sent")'),
            is_contact=True,
        ),
        table(
            "Invoice",
            field("title"),
            field("status", "select", options=STATUSES),
            field("due", "date"),
            formula("total", "sum({Line.amount}) * (1 - {client.discount})"),
        ),
        table(
            "Line",
            field("what"),
            field("quantity", "number"),
            field("price", "currency"),
            formula("amount", "{quantity} * {price}"),
        ),
        links=[link("client", "Invoice", "Client"), link("invoice", "Line", "Invoice")],
        rules=rules,
    )


class Books(Built):
    def __init__(self, actor, *rules):
        super().__init__(books(rules), actor)
        self.page = f"/workspaces/{self.workspace.pk}"
        self.api = f"/api/v1{self.page}"

    def invoice(self, client, amount, status="Sent", **values):
        invoice = self.add("invoice", client=client and client.id, status=status, **values)
        self.add("line", invoice=invoice.id, quantity=1, price=amount)
        return invoice

    def now(self, record):
        return next(r.values for r in self.all(record.table.slug) if r.id == record.id)
