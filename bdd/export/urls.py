from django.urls import path

from bdd.export import views

urlpatterns = [
    path("export/", views.export, name="export"),
    path("export/download/", views.download, name="download-suite"),
    path("export/publish/", views.publish, name="publish"),
    path("export/publishing/<int:pk>/stop/", views.stop_publishing, name="stop-publishing"),
    path("scenarios/<int:pk>/test/", views.scenario_test, name="scenario-test"),
]
