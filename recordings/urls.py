from django.urls import path

from recordings import views

urlpatterns = [
    path("recordings/", views.recordings, name="recordings"),
    path("recordings/upload/", views.upload, name="upload"),
    path("recordings/<int:pk>/", views.recording, name="recording"),
    path("recordings/<int:pk>/log/", views.log, name="recording-log"),
    path("recordings/<int:pk>/healed/", views.download_healed, name="download-healed"),
    path("recordings/<int:pk>/attach/", views.attach, name="attach"),
    path("recordings/<int:pk>/delete/", views.delete, name="delete-recording"),
    path("recordings/<int:pk>/revive/", views.revive, name="revive-tests"),
    path("versions/<int:pk>/restore/", views.restore, name="restore-version"),
    path("problems/<int:pk>/waive/", views.waive, name="waive"),
]
