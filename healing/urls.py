from django.urls import path

from healing import views

urlpatterns = [
    path("review/", views.queue, name="review"),
    path("review/decided/", views.decided, name="decided"),
    path("review/decide/", views.decide, name="decide"),
    path("heals/<int:pk>/", views.heal, name="heal"),
]
