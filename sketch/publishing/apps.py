from django.apps import AppConfig


class PublishingConfig(AppConfig):
    name = "sketch.publishing"
    verbose_name = "Published pages"
