from django.contrib.auth import views
from django.urls import path

from wotd.web.access import account
from wotd.web.health import healthz

password = views.PasswordChangeView.as_view(template_name="registration/password.html", success_url="/account/")

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("login/", views.LoginView.as_view(), name="login"),
    path("logout/", views.LogoutView.as_view(), name="logout"),
    path("account/", account, name="account"),
    path("account/password/", password, name="password"),
]
