from django.urls import path

from agents.views import pages

urlpatterns = [
    path("agents/", pages.agents, name="agents"),
    path("agents/tasks/<int:pk>/", pages.task, name="task"),
    path("agents/tasks/<int:pk>/priority/", pages.prioritise, name="prioritise-task"),
]
