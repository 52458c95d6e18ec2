from django.urls import path

from catalog.api import review, templates

urlpatterns = [
    path("object-template", templates.Published.as_view()),
    path("object-template/suggestions", templates.Suggestions.as_view()),
    path("object-template/shared", templates.Shared.as_view()),
    path("object-template/import", templates.Import.as_view()),
    path("object-template/pending", review.Pending.as_view()),
    path("object-template/<str:slug>", templates.Detail.as_view()),
    path("object-template/<str:slug>/install", templates.Install.as_view()),
    path("object-template/<str:slug>/export", templates.Export.as_view()),
    path("object-template/<str:slug>/withdraw", templates.Withdraw.as_view()),
    path("object-template/<str:slug>/publish", review.Publish.as_view()),
    path("object-template/<str:slug>/reject", review.Reject.as_view()),
    path("object-template/<str:slug>/unpublish", review.Unpublish.as_view()),
]
