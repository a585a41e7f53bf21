from django.urls import path

from components import views

urlpatterns = [
    path("pages/", views.pages, name="pages"),
    path("pages/<int:pk>/", views.page, name="page"),
    path("elements/<int:pk>/", views.element, name="element"),
    path("elements/<int:pk>/healing/", views.switch_healing, name="switch-healing"),
]
