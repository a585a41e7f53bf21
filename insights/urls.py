from django.urls import path

from insights.flakes import views as flakes

urlpatterns = [
    path("flakes/", flakes.flakes, name="flakes"),
    path("flakes/<int:pk>/", flakes.history, name="history"),
    path("scenarios/<int:pk>/quarantine/", flakes.quarantine, name="quarantine"),
    path("scenarios/<int:pk>/release/", flakes.release, name="release"),
]
