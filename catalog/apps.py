from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed_apps
from django.db.models.signals import post_migrate


class CatalogConfig(AppConfig):
    name = "catalog"

    def ready(self) -> None:
        from studio import navigation

        navigation.add_link("Templates", url_name="template-gallery", icon="template", order=30)
        post_migrate.connect(_load_starters, sender=self)


def _load_starters(apps: Any = installed_apps, **kwargs: Any) -> None:
    from catalog.starters import load_starters

    # `apps` holds what has been migrated, which may be another app alone.
    if "template" in apps.all_models["catalog"]:
        load_starters()
