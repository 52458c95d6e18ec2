from django.apps import AppConfig
from django.db.models.signals import pre_delete


class AnswersConfig(AppConfig):
    name = "builder.records.answers"
    label = "answers"

    def ready(self) -> None:
        from builder.records import signals
        from builder.records.rules import sending

        signals.records_erased.connect(sending.forget)
        pre_delete.connect(sending.forget_workspace, sender="records.Workspace")
