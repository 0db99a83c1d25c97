from django.urls import path

from profiles import views

urlpatterns = [path("profile/<text:key>/<day:day>/<int:days>/<text:word>/", views.sentences, name="profile-word")]
