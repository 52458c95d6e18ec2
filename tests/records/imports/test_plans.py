"""The plan that is proposed for a set of files."""

from builder.records import reading
from builder.records.loading import schema_of
from tests.records.imports import helpers as h

SHOP = {
    "orders.csv": "OrderID,CustomerID,SalesRepId,Quantity\n10,2,1,1\n11,1,2,2\n12,2,,2\n",
    "customers.csv": "CustomerID,Company Name,Email\n1,Acme,a@example.com\n2,Bolt,b@example.com\n",
    "employees.csv": "EmployeeID,Name,ReportsTo\n1,Ann,2\n2,Bo,NULL\n",
}


def links(job):
    return {(r.source_object, r.source_column, r.target_object) for r in h.plan_of(job).relations}


def test_files_become_tables_in_order_linked_by_their_keys(owner):
    job = h.imported(owner, SHOP)

    orders, customers, employees = schema_of(job.workspace).tables
    assert [table.source_file for table in (orders, customers, employees)] == list(SHOP)
    assert h.rows_of(orders)[0] == {
        "OrderID": "10",
        "Quantity": "1",
        "CustomerID": "Bolt",
        "SalesRepId": "Ann",
    }
    assert h.column(customers, "CustomerID") == ["1", "2"]
    assert h.column(employees, "ReportsTo") == ["Bo", None]
    assert (customers.is_contact, employees.is_contact) == (True, False)


def test_sheets_are_linked_by_names_and_by_lists_of_names(owner):
    book = h.workbook(
        People=[["Name", "Firm"], ["Lee, Ann", "acme"], ["Bo", "Bolt"], ["Cy", "Acme"]],
        Firms=[["Name", "Staff"], ["Acme", '"Lee, Ann",Cy'], ["Bolt", "Bo"]],
    )
    job = h.imported(owner, {"crm.xlsx": book})
    assert job.workspace.name == "Crm"
    assert h.column(h.table_of(job), "Firm") == ["Acme", "Bolt", "Acme"]
    assert h.column(h.table_of(job, 1), "Staff") == [["Lee, Ann", "Cy"], ["Bo"]]


def test_a_key_that_names_no_row_is_kept_as_text_beside_the_link(owner):
    orders = "Ref,Customer ID\nA,1\nB,2\nC,99\n"
    job = h.imported(owner, {"orders.csv": orders, "customers.csv": SHOP["customers.csv"]})
    assert h.rows_of(h.table_of(job))[1:] == [
        {"Ref": "B", "Customer ID": "2", "Customers": "Bolt"},
        {"Ref": "C", "Customer ID": "99", "Customers": None},
    ]
    assert "“99”" in job.notes[0]


def test_counts_and_copies_are_not_taken_for_links(owner):
    files = {
        "a.csv": "id,name,alias,email,kids\n1,Ann,Ann,a@example.com,2\n2,Bo,Bo,b@example.com,1\n",
        "b.csv": "id,email,visits\n1,a@example.com,1\n2,b@example.com,1\n",
    }
    assert links(h.read(owner, files)) == set()


def test_a_new_file_links_to_a_table_that_is_there(owner):
    first = h.imported(owner, {"customers.csv": SHOP["customers.csv"]})
    job = h.imported(owner, {"orders.csv": SHOP["orders.csv"]}, first.workspace)
    assert h.column(h.table_of(job), "CustomerID") == ["Bolt", "Acme", "Bolt"]


def test_an_edited_plan_is_built_as_edited_with_its_formulas_computed(owner):
    job = h.read(owner, "Item,Qty,Price,Secret\nTea,2,1.50,x\n")
    plan = h.plan_of(job)
    spec = plan.objects[0]
    spec.name, spec.key, spec.fields[1].name = "Lines", None, "Amount"
    spec.fields[3] = spec.fields[3].model_validate(
        {"name": "Total", "type": "calculation", "formula": "{Amount} * {Price}"}
    )
    table = h.table_of(h.finish(job, plan))
    assert h.rows_of(table) == [{"Item": "Tea", "Amount": "2", "Price": "1.50", "Total": "3.00"}]
    assert reading.list_records(table, search="TEA").count == 1


def test_of_more_columns_than_a_table_holds_the_emptiest_are_left_out(owner):
    headings = ",".join(f"Property {number}" for number in range(120))
    job = h.imported(owner, f"{headings}\n{'x y,' * 60}{',' * 59}last\n")
    assert h.column(h.table_of(job), "Property 119") == ["last"]
    assert "Left out: 21 columns, 0 with values." in job.notes[0]
