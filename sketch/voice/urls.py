from django.urls import path

from sketch.voice import phrases, views

urlpatterns = [
    path("voice/model", views.model, name="voice-model"),
    path("voice/transcribe", views.transcribe, name="voice-transcribe"),
    path("designs/<uuid:design_id>/phrases", phrases.send_phrase, name="voice-phrase"),
]
