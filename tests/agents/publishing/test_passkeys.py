from datetime import timedelta

import pytest
from django.utils import timezone

from builder.agents.verifying import tasks
from builder.agents.verifying.models import Challenge, Code, Passkey
from studio.accounts.tenancy import acting_for
from studio.outbound.models import Delivery
from tests.agents.publishing.device import PRESENT, Device
from tests.agents.publishing.shop import SIGNED, WHERE, Visitor, published

ADA = {"email": "ada@example.com", "consent": True}


@pytest.fixture(autouse=True)
def _mail(settings):
    settings.MAIL_IS_SET_UP = True


@pytest.fixture
def code(visitor, mailoutbox):
    assert visitor.post("code", **ADA).status_code == 200
    return mailoutbox[-1].body[:6]


def enrol(visitor, device, code):
    options = visitor.post("enrolment-options", code=code).json()
    return visitor.post("enrolment", credential=device.create(options))


def prove(visitor, device):
    return visitor.post("passkey", credential=device.sign(visitor.post("passkey-options").json()))


@pytest.fixture
def device(visitor, code):
    device = Device()
    assert enrol(visitor, device, code).status_code == 200
    return device


def test_enrolling_verifies_nobody_and_using_the_passkey_resumes_the_request(visitor, device, code):
    assert visitor.say(WHERE).json()["needs_verification"]

    proved = prove(visitor, device).json()

    assert proved["verified"]
    assert "A1001 has shipped" in proved["reply"]
    assert Passkey.objects.get().used_at
    assert visitor.post("enrolment-options", code=code).json()["code"] == "code_expired"


def test_a_passkey_works_for_the_organisations_agents_and_no_others(device, owner, outsider):
    with acting_for(outsider.organisation):
        theirs = Visitor(published(outsider))

    assert prove(Visitor(published(owner)), device).json()["verified"]
    assert "not known here" in prove(theirs, device).json()["message"]


def test_a_challenge_is_for_one_conversation_one_answer_and_five_minutes(agent, visitor, device):
    answer = device.sign(visitor.post("passkey-options").json())
    other = Visitor(agent)
    other.post("passkey-options")

    assert other.post("passkey", credential=answer).json()["code"] == "passkey_rejected"
    assert visitor.post("passkey", credential=answer).json()["verified"]
    assert visitor.post("passkey", credential=answer).json()["code"] == "no_challenge"
    late = device.sign(other.post("passkey-options").json())
    Challenge.objects.update(expires_at=timezone.now())
    assert other.post("passkey", credential=late).json()["code"] == "no_challenge"


def test_a_challenge_for_verifying_enrols_nobody(visitor):
    options = visitor.post("passkey-options").json() | {"rp": {"id": "localhost"}}

    assert visitor.post("enrolment", credential=Device().create(options)).status_code == 400
    assert not Passkey.objects.exists()


@pytest.mark.parametrize(
    "fault", [{"flags": PRESENT}, {"origin": "https://other.example"}, {"key": Device().key}]
)
def test_a_locked_device_another_site_or_another_key_proves_nothing(visitor, device, fault):
    vars(device).update(fault)

    assert prove(visitor, device).json()["code"] == "passkey_rejected"
    assert not visitor.get().json()["verified"]


def test_a_device_that_is_not_unlocked_cannot_enrol_and_the_code_still_can(visitor, code):
    locked = Device()
    locked.flags = PRESENT

    assert enrol(visitor, locked, code).status_code == 400
    assert enrol(visitor, Device(), f"{code[:3]} {code[3:]}").status_code == 200


@pytest.mark.parametrize("junk", [None, 7, "", "é", "AAAA", "oA", "gA", [], {}])
def test_a_malformed_answer_is_refused_plainly(visitor, code, junk):
    for part in ("clientDataJSON", "attestationObject"):
        answer = Device().create(visitor.post("enrolment-options", code=code).json())
        answer["response"][part] = junk
        assert visitor.post("enrolment", credential=answer).status_code == 400
    answer = Device().sign(visitor.post("passkey-options").json()) | {"rawId": junk}
    assert visitor.post("passkey", credential=answer).status_code == 400


def test_a_code_is_not_stored_and_ends_after_five_tries(visitor, code):
    assert code not in (Code.objects.get().digest, *Delivery.objects.values_list("body", flat=True))

    wrong = [visitor.post("enrolment-options", code="x").json()["code"] for _ in range(5)]

    assert wrong == ["wrong_code"] * 5
    assert visitor.post("enrolment-options", code=code).json()["code"] == "code_expired"


def test_a_code_is_for_its_own_conversation_and_expires(agent, visitor, code):
    assert Visitor(agent).post("enrolment-options", code=code).status_code == 400
    Code.objects.update(expires_at=timezone.now() - timedelta(minutes=6))

    assert visitor.post("enrolment-options", code=code).json()["code"] == "code_expired"
    tasks.forget_expired_proofs()
    assert not Code.objects.exists()


def test_asking_for_another_address_voids_what_the_first_code_allowed(visitor, code):
    options = visitor.post("enrolment-options", code=code).json()
    visitor.post("code", email="grace@example.com", consent=True)

    assert visitor.post("enrolment", credential=Device().create(options)).status_code == 400


def test_no_code_goes_out_unless_it_may_and_can(visitor, agent, owner, settings, mailoutbox):
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "127.0.0.1"]
    refusals = [
        visitor.post("code", email=ADA["email"]),
        visitor.post("code", email="ada@example.com\nBcc: x@example.com", consent=True),
        Visitor(agent, host="127.0.0.1").post("code", **ADA),
        Visitor(published(owner, identity={"enrolment": False})).post("code", **ADA),
        Visitor(published(owner, identity=SIGNED)).post("code", **ADA),
    ]
    settings.MAIL_IS_SET_UP = False
    refusals.append(visitor.post("code", **ADA))

    assert [each.json()["code"] for each in refusals] == [
        "no_consent",
        "invalid",
        "no_passkeys_here",
        "no_enrolment",
        "other_method",
        "no_mail",
    ]
    assert not mailoutbox


def test_one_mailbox_gets_three_codes_an_hour_whoever_asks(agent, mailoutbox):
    asked = [Visitor(agent, f"192.0.2.{number}").post("code", **ADA) for number in range(4)]

    assert [each.status_code for each in asked] == [200, 200, 200, 429]
    assert len(mailoutbox) == 3


def test_owners_alone_list_and_remove_passkeys(visitor, device, api, api_as, editor, outsider):
    (listed,) = api.get("/api/v1/customer-passkeys?search=ADA").json()["results"]
    url = f"/api/v1/customer-passkeys/{listed['id']}"

    assert api_as(editor).get("/api/v1/customer-passkeys").status_code == 403
    assert [api_as(who).delete(url).status_code for who in (editor, outsider)] == [403, 404]
    assert api.delete(url).status_code == 204
    assert prove(visitor, device).status_code == 400
