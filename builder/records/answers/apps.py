from django.apps import AppConfig


class AnswersConfig(AppConfig):
    name = "builder.records.answers"
    label = "answers"
