from django.urls import path

from studio.voice import views

urlpatterns = [
    path("voice/model", views.model, name="voice-model"),
    path("voice/transcribe", views.transcribe, name="voice-transcribe"),
]
