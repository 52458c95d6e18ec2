from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "studio.admin.site.Site"
