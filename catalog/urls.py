from django.urls import path

from catalog import views

urlpatterns = [
    path("templates", views.show_gallery, name="template-gallery"),
    path("templates/suggestions", views.show_suggestions, name="template-suggestions"),
    path("templates/shared", views.show_shared, name="template-shared"),
    path("templates/import", views.import_file, name="template-import"),
    path("templates/<slug:slug>", views.show_template, name="template-detail"),
    path("templates/<slug:slug>/export", views.export_template, name="template-export"),
    path("templates/<slug:slug>/withdraw", views.withdraw_template, name="template-withdraw"),
]
