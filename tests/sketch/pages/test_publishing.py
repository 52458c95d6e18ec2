import base64
import hashlib
import re

import pytest
from django.test import Client
from django.urls import reverse

from sketch.editing import edit_text, remove_picture
from sketch.publishing.actions import publish
from studio.conversations.designs import create_design, delete_design


@pytest.fixture
def route(shop):
    return f"/api/v1/designs/{shop.design_id}/publication"


def picture_on(address):
    return re.search(r'<img src="([^"]+)"', Client().get(address).text)[1]


def test_a_visitor_gets_the_page_sealed_and_without_cookies(api, route):
    response = Client().get(api.put(route, {}).json()["url"])

    assert "Flowers that look just picked" in response.text
    assert "contenteditable" not in response.text
    assert not response.cookies
    policy = response["Content-Security-Policy"]
    sheet = re.search(r"(?s)<style>(.*)</style>", response.text)[1]
    assert base64.b64encode(hashlib.sha256(sheet.encode()).digest()).decode() in policy
    assert "default-src 'none'" in policy
    assert "; sandbox " in policy
    assert not re.search("unsafe|allow-scripts|allow-same-origin", policy)


def test_the_published_version_is_fixed_until_it_is_published_again(api, route, shop, owner):
    url = api.put(route, {}).json()["url"]
    edit_text(shop, "hero.headline", "Fresh today", actor=owner)
    assert "Fresh today" not in Client().get(url).text
    assert api.get(route).json()["draft_differs"]

    again = api.put(route, {}).json()
    assert (again["url"], again["draft_differs"]) == (url, False)
    assert "Fresh today" in Client().get(url).text


def test_an_earlier_version_can_be_published_and_its_later_pictures_stay_private(api, route, shop):
    url = api.put(route, {"version": 2}).json()["url"]

    assert Client().get(f"{url}/{shop.content.pictures[0]}").status_code == 404
    assert api.put(route, {"version": 99}).status_code == 404


def test_withdrawing_takes_the_pictures_too_and_keeps_the_address_for_later(api, route):
    url = api.put(route, {}).json()["url"]
    picture = picture_on(url)
    seen = Client().get(picture)
    assert seen["Content-Type"] == "image/webp"
    assert Client().get(picture, headers={"If-None-Match": seen["ETag"]}).status_code == 304

    assert [api.delete(route).status_code for _ in range(2)] == [204, 204]
    assert [Client().get(each).status_code for each in (url, picture)] == [404, 404]
    assert api.get(route).json()["url"] is None
    assert api.put(route, {}).json()["url"] == url


def test_removing_a_picture_does_not_break_the_published_page(shop, owner):
    path = publish(shop, actor=owner).path
    remove_picture(shop, shop.content.first("pictures").items[0].id, actor=owner)
    assert Client().get(picture_on(path)).status_code == 200


def test_deleting_the_design_withdraws_it(shop, owner):
    path = publish(shop, actor=owner).path
    delete_design(shop.design, actor=owner)
    assert Client().get(path).status_code == 404


def test_a_blank_page_is_not_published(api, owner):
    design = create_design(type="page", prompt="", creation_key="blank", actor=owner)[0]
    response = api.put(f"/api/v1/designs/{design.pk}/publication", {})
    assert (response.status_code, response.json()["code"]) == (409, "blank_page")


def test_nobody_but_its_creator_finds_a_publication(api_as, route, editor, outsider):
    for client in map(api_as, (editor, outsider)):
        assert {call(route).status_code for call in (client.get, client.put, client.delete)} == {
            404
        }


def test_a_super_admin_can_take_a_page_down(shop, owner, outsider, client_as):
    path = publish(shop, actor=owner).path
    outsider.user.is_superuser = True
    outsider.user.save()
    admin, listing = client_as(outsider), reverse("admin:publishing_publication_changelist")
    row = re.search(r'name="_selected_action" value="(\d+)"', admin.get(listing).text)[1]
    assert path in admin.get(f"{listing}{row}/change/").text

    admin.post(listing, {"action": "withdraw", "_selected_action": row})
    assert Client().get(path).status_code == 404
