from django.apps import AppConfig


class SketchConfig(AppConfig):
    name = "sketch"

    def ready(self) -> None:
        from sketch.kind import PageKind
        from studio.conversations import kinds

        kinds.register(PageKind())
