from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate, pre_delete


class RecordsConfig(AppConfig):
    name = "builder.records"
    verbose_name = "Workspaces"

    def ready(self) -> None:
        from builder.records import ddl, sql
        from builder.records.views import sidebar

        connection_created.connect(sql.add_functions)
        # A signal, so that deleting a whole organisation also leaves no table behind.
        pre_delete.connect(ddl.drop_tables, sender="records.Workspace")
        post_migrate.connect(ddl.protect_older_tables, sender=self)
        sidebar.register()
