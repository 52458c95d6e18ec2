import re

from django.core.files.uploadedfile import SimpleUploadedFile

from builder.records import writing
from builder.records.views.places import table_url
from studio.references.models import Upload
from tests.records.pages.shop import all_of, url_of, values_of


def as_sent(page):
    """What a browser would post if nobody touched the form."""
    data = {}
    for item in page.context["form"].writable:
        data[item.name] = [text.replace("\n", "\r\n") for text in item.texts]
        data[f"shown.{item.field.slug}"] = item.first_shown
    return data


def test_an_edit_keeps_what_a_colleague_changed_meanwhile(shop, client, editor):
    order = shop.order(long_text="One\nTwo", number="1", checkbox=True)
    url = url_of(order, "edit-record")
    form = as_sent(client.get(url))
    writing.update_record(shop.orders, order.id, {"long_text": "Theirs", "rating": 4}, actor=editor)

    refused = client.post(url, form | {"values.email": "nope", "values.checkbox": []})
    client.post(url, as_sent(refused) | {"values.email": "ada@example.com"})

    changed = {"long_text": "Theirs", "rating": 4, "email": "ada@example.com", "checkbox": False}
    assert values_of(order) == order.values | changed


def test_errors_sit_beside_their_inputs_and_all_that_was_typed_stays(shop, client):
    sent = {
        "values.email": "nope",
        "values.long_text": "A long story",
        "values.extras": ["1", "2"],
        "file.file": SimpleUploadedFile("menu.txt", b"Tea"),
    }

    page = client.post(shop.new_url, sent)

    assert page.status_code == 422
    assert [item.field.slug for item in page.context["form"].wrong] == ["title", "email"]
    assert re.search(r'-error" class="error">“nope” is not an email address', page.text)
    assert all(kept in page.text for kept in ("A long story", "Teapot", "Kettle", "menu.txt"))
    assert not all_of(shop.orders)

    fixed = {"values.title": "Tea", "values.email": ""}
    record = client.post(shop.new_url, as_sent(page) | fixed, follow=True)
    download = client.get(re.search(r'href="(/uploads/[^"]+)', record.text)[1])
    assert b"".join(download.streaming_content) == b"Tea"


def test_an_empty_file_is_refused_beside_its_input(shop, client):
    sent = {"values.title": "Tea", "file.file": SimpleUploadedFile("blank.txt", b"")}

    [wrong] = client.post(shop.new_url, sent).context["form"].wrong

    assert (wrong.field.slug, wrong.error) == ("file", "“blank.txt” is empty.")
    assert not all_of(shop.orders)


def test_adding_from_a_record_links_the_new_one_in_either_direction(shop, client):
    customer = shop.add(shop.customers, name="Ada")
    [orders] = client.get(url_of(customer)).context["related"]
    form = as_sent(client.get(orders["add_url"]))

    back = client.post(orders["add_url"], form | {"values.title": "For Ada"}, follow=True)

    [order] = all_of(shop.orders)
    assert order.values["customer"] == customer.id
    assert url_of(order) in back.text

    [extras] = client.get(url_of(order)).context["related"]
    client.post(extras["add_url"], {"values.name": "Mug"})
    assert values_of(order)["extras"] == [all_of(shop.products)[-1].id]


def test_a_picker_offers_a_few_matches_and_the_form_lists_none(shop, client):
    for number in range(22):
        shop.add(shop.products, name=f"Mug {number}")
    url = table_url(shop.products, "record-suggestions")

    many, one = (client.get(url, {"search": text}).json() for text in ("mug", "kett"))

    assert (len(many["results"]), many["more"]) == (20, True)
    assert one == {"results": [{"id": "2", "title": "Kettle"}], "more": False}
    assert "Mug" not in client.get(shop.new_url).text


def test_a_picker_tells_namesakes_apart(shop, client):
    for title, phone in (("Sam", "111"), ("Sam", "222"), ("Samira", "333")):
        shop.order(title, phone=phone)

    offered = client.get(table_url(shop.orders, "record-suggestions")).json()["results"]

    assert [each["title"] for each in offered] == ["Sam · 111", "Sam · 222", "Samira"]


def test_the_record_page_shows_who_changed_what(shop, client):
    order = shop.order(stage="New")

    page = client.post(url_of(order, "edit-record"), {"values.stage": "Sent"}, follow=True).text

    assert re.search(r">New</del> →\s*<ins[^>]*>Sent<", page)
    assert "The rule “Tick when sent”" in page


def test_a_deleted_record_is_gone(shop, client):
    order = shop.order()

    client.post(url_of(order, "delete-record"))

    assert client.get(url_of(order)).status_code == 404


def test_typing_outlives_the_record_and_can_be_saved_as_a_new_one(shop, client, editor):
    order = shop.order("Untouched", checkbox=True)
    url = url_of(order, "edit-record")
    form = as_sent(client.get(url))
    writing.delete_record(shop.orders, order.id, actor=editor)

    page = client.post(url, form | {"values.long_text": "A long story"})
    assert "was deleted while" in page.text and f'action="{shop.new_url}"' in page.text
    assert not all_of(shop.orders)

    client.post(shop.new_url, as_sent(page))
    [new] = all_of(shop.orders)
    assert new.values == order.values | {"long_text": "A long story", "serial_number": 2}


def test_someone_made_a_viewer_meanwhile_is_refused_and_keeps_their_typing(shop, viewer, client_as):
    sent = {"values.title": "A long story", "file.file": SimpleUploadedFile("menu.txt", b"Tea")}

    page = client_as(viewer).post(shop.new_url, sent)

    assert page.status_code == 403
    assert "A long story" in page.text and "You can view but not change" in page.text
    assert not all_of(shop.orders) and not Upload.objects.exists()


def test_a_calculation_is_explained_with_the_labels_on_the_form(shop, client):
    assert "= Number × Money" in client.get(shop.new_url).text


def test_a_long_related_list_shows_its_newest_and_leads_to_the_rest(shop, client):
    customer = shop.add(shop.customers, name="Ada")
    orders = [shop.order(f"Order {number}", customer=customer.id) for number in range(12)]
    shop.order("Someone else’s")

    [related] = client.get(url_of(customer)).context["related"]

    assert [each.row.record.id for each in related["summaries"]] == [o.id for o in orders[2:]]
    assert client.get(related["all_url"]).context["window"]["count"] == 12
