from django.urls import path

from execution import views

urlpatterns = [
    path("runs/", views.runs, name="runs"),
    path("runs/start/", views.start, name="start-run"),
    path("runs/<int:pk>/", views.run, name="run"),
    path("runs/<int:pk>/cancel/", views.cancel, name="cancel-run"),
    path("runs/<int:pk>/again/", views.again, name="run-again"),
]
