from rest_framework import serializers


class InboxSerializer(serializers.Serializer):
    enabled = serializers.BooleanField()
    object = serializers.CharField(allow_null=True, help_text="The slug of the contacts’ table.")
    filled = serializers.DictField(
        child=serializers.CharField(), help_text="The slug of each field that messages fill."
    )
    meta_url = serializers.CharField(allow_null=True)
    plain_url = serializers.CharField(allow_null=True)
    verify_token = serializers.CharField(allow_null=True)
    has_app_secret = serializers.BooleanField()
    has_instagram_secret = serializers.BooleanField()
    has_signing_secret = serializers.BooleanField()


class InboxSwitchSerializer(serializers.Serializer):
    object = serializers.CharField(
        default="", allow_blank=True, help_text="A table of people. Empty: the first, or a new one."
    )
    add_fields = serializers.BooleanField(default=True)


class InboxMetaSecretsSerializer(serializers.Serializer):
    app_secret = serializers.CharField(required=False, allow_blank=True)
    instagram_secret = serializers.CharField(required=False, allow_blank=True)


class InboxSigningSecretSerializer(serializers.Serializer):
    secret = serializers.CharField()


class InboxDeliverySerializer(serializers.Serializer):
    at = serializers.DateTimeField()
    format = serializers.CharField(help_text="meta or plain.")
    outcome = serializers.CharField(help_text="saved, waiting, ignored, verified or refused.")
    detail = serializers.CharField()
    times = serializers.IntegerField()


class InboxMessageSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    source = serializers.CharField()  # type: ignore[assignment]
    provider_id = serializers.CharField()
    name = serializers.CharField(allow_blank=True)
    phone = serializers.CharField(allow_blank=True)
    email = serializers.CharField(allow_blank=True)
    account = serializers.CharField(allow_blank=True)
    text = serializers.CharField(allow_blank=True)
    sent_at = serializers.DateTimeField()
    problem = serializers.CharField(allow_blank=True)


class InboxCountSerializer(serializers.Serializer):
    count = serializers.IntegerField()
