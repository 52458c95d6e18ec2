from django.apps import AppConfig


class ImportsConfig(AppConfig):
    name = "builder.records.imports"
    label = "imports"
