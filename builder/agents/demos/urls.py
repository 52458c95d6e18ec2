from django.urls import path

from builder.agents.demos import views

DEMO = "demos/<uuid:demo_id>"
PREVIEW = f"{DEMO}/previews/<uuid:preview_id>"

urlpatterns = [
    path("agents/demos", views.demo_list, name="demos"),
    path(DEMO, views.demo_page, name="demo"),
    path(f"{DEMO}/delete", views.delete, name="demo-delete"),
    path(f"{DEMO}/previews", views.start, name="demo-start"),
    path(PREVIEW, views.follow, name="demo-follow"),
    *(path(f"{PREVIEW}/{how}", views.act, {"how": how}, name=f"demo-{how}") for how in views.ACTS),
    path(f"{DEMO}/observations", views.observe, name="demo-observe"),
    path(f"{DEMO}/tests", views.tests, name="demo-tests"),
]
