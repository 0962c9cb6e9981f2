from django.urls import path

from fissura.health import pages

site = [
    path("health/live/", pages.live, name="health-live"),
    path("health/ready/", pages.ready, name="health-ready"),
]
