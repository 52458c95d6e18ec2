from django.apps import AppConfig


class OutboundConfig(AppConfig):
    name = "studio.outbound"
