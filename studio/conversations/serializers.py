"""The API's shapes for designs, and for what is sent to them."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from studio.conversations.kinds import kind_of
from studio.conversations.models import Source, Status
from studio.conversations.moves import Move
from studio.conversations.transcripts import Transcript
from studio.questions import MAX_QUESTIONS, Answer


class TurnSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    status = serializers.ChoiceField(Status.choices)
    error = serializers.SerializerMethodField()
    model_calls = serializers.IntegerField()
    input_tokens = serializers.IntegerField()
    output_tokens = serializers.IntegerField()
    model_seconds = serializers.FloatField()
    seconds = serializers.FloatField(allow_null=True)
    checklist = serializers.ListField(child=serializers.DictField())

    def get_error(self, turn: Any) -> str | None:
        return turn.error or None


class MessageSerializer(serializers.Serializer):
    role = serializers.CharField()
    text = serializers.CharField()
    block = serializers.DictField(allow_null=True)
    activities = serializers.ListField(child=serializers.CharField())
    created_at = serializers.DateTimeField()


class SourceSerializer(serializers.Serializer[Source]):
    source_id = serializers.UUIDField()
    name = serializers.CharField(source="upload.name")
    size = serializers.IntegerField(source="upload.size")
    media_type = serializers.CharField()
    state = serializers.ChoiceField(Source.State.choices)


class DesignSerializer(serializers.Serializer):
    """A workspace design also has `workspace_id` and `template_slug`, each null at first."""

    id = serializers.UUIDField(source="design.id")
    type = serializers.CharField(source="design.type")
    type_was_chosen = serializers.BooleanField(source="design.type_was_chosen")
    ended = serializers.BooleanField(source="design.has_ended")
    title = serializers.CharField(source="design.title")
    part_of = serializers.UUIDField(source="design.part_of_id", allow_null=True)
    revision = serializers.IntegerField(source="design.revision")
    last_event = serializers.IntegerField(source="design.last_event")
    turn = TurnSerializer(allow_null=True)
    gate = serializers.DictField(allow_null=True)
    messages = serializers.SerializerMethodField()
    sources = SourceSerializer(many=True)
    created_at = serializers.DateTimeField(source="design.created_at")
    updated_at = serializers.DateTimeField(source="design.updated_at")

    @extend_schema_field(MessageSerializer(many=True))
    def get_messages(self, transcript: Transcript) -> list[dict[str, Any]]:
        return transcript.messages

    def to_representation(self, transcript: Transcript) -> dict[str, Any]:
        design = transcript.design
        added = kind_of(design.type).describe(design)
        if (request := self.context.get("request")) and added.get("page_url"):
            added["page_url"] = request.build_absolute_uri(added["page_url"])
        return super().to_representation(transcript) | added


class NewDesignSerializer(serializers.Serializer):
    type = serializers.CharField()
    prompt = serializers.CharField(allow_blank=True, default="")
    creation_key = serializers.CharField()
    one_shot = serializers.BooleanField(default=False)


class TypeSerializer(serializers.Serializer):
    type = serializers.CharField()


class TitleSerializer(serializers.Serializer):
    title = serializers.CharField()


class AnswerSerializer(serializers.Serializer):
    question_id = serializers.CharField()
    values = serializers.ListField(child=serializers.CharField(), default=list)
    text = serializers.CharField(allow_blank=True, default="")
    unsure = serializers.BooleanField(default=False)


class AnswersSerializer(serializers.Serializer):
    question_set_id = serializers.UUIDField()
    answers = serializers.ListField(child=AnswerSerializer(), max_length=MAX_QUESTIONS)


class NewMessageSerializer(serializers.Serializer):
    request_id = serializers.CharField()
    message = serializers.CharField(required=False)
    question_answers = AnswersSerializer(required=False)
    intent = serializers.CharField(required=False)
    design_revision = serializers.IntegerField(required=False)

    def validate(self, sent: dict[str, Any]) -> dict[str, Any]:
        if len(sent.keys() & {"message", "question_answers", "intent"}) != 1:
            raise serializers.ValidationError("Send one of message, question_answers and intent.")
        if form := sent.get("question_answers"):
            answers = [Answer(**answer) for answer in form["answers"]]
            move = Move(action="answers", gate_id=form["question_set_id"], answers=answers)
        elif "intent" in sent:
            move = Move(action="intent", intent=sent["intent"])
        else:
            move = Move(action="message", text=sent["message"])
        move.design_revision = sent.get("design_revision")
        return {"request_id": sent["request_id"], "move": move}


class RejectionSerializer(serializers.Serializer):
    request_id = serializers.CharField()
    gate_id = serializers.UUIDField()

    def validate(self, sent: dict[str, Any]) -> dict[str, Any]:
        move = Move(action="reject", gate_id=sent["gate_id"])
        return {"request_id": sent["request_id"], "move": move}


class ConfirmationSerializer(RejectionSerializer):
    plan = serializers.JSONField(required=False, allow_null=True)
    gate_version = serializers.IntegerField(required=False)

    def validate(self, sent: dict[str, Any]) -> dict[str, Any]:
        request_id = sent.pop("request_id")
        return {"request_id": request_id, "move": Move(action="confirm", **sent)}


class NewSourceSerializer(serializers.Serializer):
    file = serializers.FileField()
    source_id = serializers.UUIDField()


class HandoffAddressSerializer(serializers.Serializer):
    url = serializers.URLField()
