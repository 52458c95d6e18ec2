"""What the organisation has asked of language models, as a page and in the API."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from studio.accounts import usage
from studio.accounts.forms import CapForm
from studio.accounts.models import Organisation
from studio.api.views import MemberAPIView
from studio.pages import MemberRequest, go_to, member_required


class MonthSerializer(serializers.Serializer):
    month = serializers.DateField(source="start", help_text="Its first day.")
    calls = serializers.IntegerField()
    input_tokens = serializers.IntegerField()
    output_tokens = serializers.IntegerField()
    own_key_tokens = serializers.IntegerField(help_text="The part of both that used your own key.")


class UsageSerializer(serializers.Serializer):
    allowance = serializers.IntegerField(
        allow_null=True, help_text="Tokens a month on the server's engine."
    )
    cap = serializers.IntegerField(allow_null=True, help_text="Tokens a month on any engine.")
    paused = serializers.CharField(allow_null=True, help_text="Why no model can be asked now.")
    months = MonthSerializer(many=True, help_text="This month first.")


class UsageView(MemberAPIView):
    @extend_schema(responses=UsageSerializer)
    def get(self, request: Request) -> Response:
        return Response(UsageSerializer(_summary(self.actor.organisation)).data)


@member_required
def usage_page(request: MemberRequest) -> HttpResponse:
    actor = request.member
    if request.method == "POST":
        actor.require_owner()
    form = CapForm(request.POST or None, initial={"tokens": actor.organisation.token_cap})
    if form.is_valid():
        tokens = form.cleaned_data["tokens"]
        usage.set_cap(tokens, actor=actor)
        messages.success(request, "The cap is removed." if tokens is None else "The cap is saved.")
        return go_to(request, "usage")
    return render(request, "accounts/usage.html", {"form": form, **_summary(actor.organisation)})


def _summary(organisation: Organisation) -> dict[str, Any]:
    return {
        "allowance": usage.allowance_of(organisation),
        "cap": organisation.token_cap,
        "paused": usage.reason_to_stop(organisation, own_key=bool(organisation.own_engine)) or None,
        "months": usage.months_of(organisation),
    }
