from django.apps import AppConfig


class PageSharingConfig(AppConfig):
    name = "sketch.sharing"
    label = "page_sharing"

    def ready(self) -> None:
        from catalog import kinds
        from sketch.sharing.kind import PageTemplateKind

        kinds.register(PageTemplateKind())
