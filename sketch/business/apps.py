from django.apps import AppConfig


class BusinessConfig(AppConfig):
    name = "sketch.business"

    def ready(self) -> None:
        from sketch.business.kind import BusinessKind
        from studio.conversations import kinds

        kinds.register(BusinessKind())
