import pytest
from django.utils import timezone

from builder.agents.runtime.models import Conversation
from builder.agents.verifying.models import SigningSecret
from builder.agents.verifying.signed import rotate_secret
from studio.accounts.tenancy import acting_for
from tests.agents.publishing.shop import SIGNED, WHERE, Visitor, published, token_for


@pytest.fixture
def agent(owner):
    return published(owner, identity=SIGNED)


@pytest.fixture
def secret(api):
    return api.post("/api/v1/agent-identity/secret").json()["secret"]


def test_a_token_resumes_the_blocked_request_and_the_conversation_stays_theirs(visitor, secret):
    assert "sign in" in visitor.say(WHERE).json()["reply"]

    assert (
        "has shipped"
        in visitor.post("identity-token", identity_token=token_for(secret)).json()["reply"]
    )
    assert (
        visitor.post("identity-token", identity_token=token_for(secret, "other")).status_code == 409
    )
    assert Conversation.objects.get().state.subject == "customer-7"


@pytest.mark.filterwarnings("ignore:The HMAC key")
@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ({"exp": None}, "has no exp"),
        ({"sub": None}, "has no sub"),
        ({"seconds": -60}, "expired"),
        ({"seconds": 90_000}, "within 24 hours"),
        ({"exp": "soon"}, "must be a JWT"),
        ({"exp": []}, "must be a JWT"),
        ({"exp": float("inf")}, "must be a JWT"),
        ({"sub": 7}, "sub is text"),
        ({"sub": " "}, "one line"),
        ({"sub": "a\x00"}, "one line"),
        ({"algorithm": "HS512"}, "HS256"),
    ],
)
def test_a_faulty_token_is_refused_by_its_cause(visitor, secret, claims, cause):
    response = visitor.start(identity_token=token_for(secret, **claims))

    assert response.status_code == 400
    assert cause in response.json()["message"]
    assert not Conversation.objects.exists()


def test_only_this_organisations_signature_counts(visitor, secret, owner, outsider):
    with acting_for(outsider.organisation):
        theirs = rotate_secret(actor=outsider)

    for token in (token_for(theirs), token_for(None, algorithm="none"), "é.é.é"):
        assert visitor.start(identity_token=token).json()["code"] == "bad_identity_token"
    assert Visitor(published(owner)).start(identity_token=token_for(secret)).status_code == 409


def test_a_replaced_secret_works_for_a_day_unless_it_is_stopped(
    visitor, secret, owner, editor, api_as
):
    def works(secret):
        return visitor.start(identity_token=token_for(secret)).status_code == 201

    second = rotate_secret(actor=owner)
    assert (works(secret), works(second)) == (True, True)
    assert second not in str(list(SigningSecret.objects.values()))

    SigningSecret.objects.exclude(retires_at=None).update(retires_at=timezone.now())
    assert not works(secret)
    third = rotate_secret(actor=owner, overlap=False)
    assert (works(second), works(third)) == (False, True)
    assert api_as(editor).post("/api/v1/agent-identity/secret").status_code == 403
