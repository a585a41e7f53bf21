from django.contrib import admin
from django.urls import path

from pacts_web.views import accounts

urlpatterns = [
    path("setup/<str:token>/", accounts.setup, name="setup"),
    path("login/", accounts.Login.as_view(), name="login"),
    path("admin/", admin.site.urls),
]
