from django.urls import path

from sketch.publishing import public, views

urlpatterns = [
    path("designs/<uuid:design_id>/page/publication", views.publication, name="page-publication"),
    path("designs/<uuid:design_id>/page/withdraw", views.withdraw, name="page-withdraw"),
    path("p/<slug:token>", public.page, name="published-page"),
    path("p/<slug:token>/<slug:digest>", public.picture, name="published-picture"),
]
