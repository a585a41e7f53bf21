from django.urls import path

from execution import views
from execution.causes import views as causes

urlpatterns = [
    path("runs/", views.runs, name="runs"),
    path("runs/start/", views.start, name="start-run"),
    path("runs/<int:pk>/", views.run, name="run"),
    path("runs/<int:pk>/cancel/", views.cancel, name="cancel-run"),
    path("runs/<int:pk>/again/", views.again, name="run-again"),
    path("runs/<int:pk>/answer/", views.answer, name="answer-question"),
    path("runs/<int:pk>/decline/", views.decline, name="decline-question"),
    path("failures/", causes.failures, name="failures"),
    path("failures/<slug:signature>/", causes.cause, name="cause"),
    path("questions/<int:pk>/frame/", views.frame, name="question-frame"),
    path("settings/logins/", views.logins, name="logins"),
    path("settings/logins/<int:pk>/forget/", views.forget_login, name="forget-login"),
]
