from django.urls import path

from operations.state import views

urlpatterns = [
    path("settings/state/", views.state, name="state"),
    path("settings/state/download/", views.download, name="download-state"),
]
