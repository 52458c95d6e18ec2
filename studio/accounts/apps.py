from django.apps import AppConfig
from django.db.models.signals import post_migrate


class AccountsConfig(AppConfig):
    name = "studio.accounts"

    def ready(self) -> None:
        from studio.accounts import row_security

        post_migrate.connect(row_security.protect_models, sender=self)
