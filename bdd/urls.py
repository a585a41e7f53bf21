from django.urls import path

from bdd import views

urlpatterns = [
    path("features/", views.features, name="features"),
    path("features/<int:pk>/", views.feature, name="feature"),
    path("features/<int:pk>/download/", views.download, name="download-feature"),
    path("scenarios/<int:pk>/", views.scenario, name="scenario"),
]
