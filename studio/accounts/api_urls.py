from django.urls import path

from studio.accounts.views.usage import UsageView

urlpatterns = [path("usage", UsageView.as_view())]
