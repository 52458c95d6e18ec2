from django.apps import AppConfig


class ChangesConfig(AppConfig):
    name = "builder.records.changes"
    label = "changes"
