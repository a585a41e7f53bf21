from django.urls import path

from agents.skills import views

urlpatterns = [
    path("skills/", views.skills, name="skills"),
    path("skills/<slug:name>/", views.skill, name="skill"),
    path("skills/<slug:name>/switch/", views.switch, name="switch-skill"),
]
