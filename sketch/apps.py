from django.apps import AppConfig


class SketchConfig(AppConfig):
    name = "sketch"

    def ready(self) -> None:
        from builder.records.changes import usage
        from sketch.connections.usage import uses_by_pages
        from sketch.kind import PageKind
        from studio.conversations import kinds

        kinds.register(PageKind())
        usage.register(uses_by_pages)
