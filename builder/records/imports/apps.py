from django.apps import AppConfig
from django.db.models.signals import post_delete


class ImportsConfig(AppConfig):
    name = "builder.records.imports"
    label = "imports"

    def ready(self) -> None:
        from builder.records import history, menu, signals
        from builder.records.imports import tidying, traces

        history.sources.append(traces.entries_for)
        signals.records_erased.connect(traces.forget)
        post_delete.connect(tidying.delete_files_of, sender="imports.Import")
        menu.add_action("Import and export", url_name="import-into-workspace", icon="upload")
