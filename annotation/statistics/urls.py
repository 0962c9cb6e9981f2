from django.urls import path

from annotation.statistics import api as views
from annotation.statistics.pages.editing import edit_section, grading
from annotation.statistics.pages.map import add_centre_lines, section_map
from annotation.statistics.pages.overview import overview
from annotation.statistics.pages.section import section, section_report
from annotation.statistics.pages.sections import sections

pages = [
    path("overview/", overview, name="overview"),
    path("sections/", sections, name="sections"),
    path("sections/grading/", grading, name="grading"),
    path("sections/<int:pk>/", section, name="section"),
    path("sections/<int:pk>/report/", section_report, name="section-report"),
    path("sections/<int:pk>/edit/", edit_section, name="edit-section"),
    path("map/", section_map, name="map"),
    path("map/lines/", add_centre_lines, name="add-centre-lines"),
]
api = [
    path("statistics/", views.Figures.as_view(), name="api-statistics"),
    path("statistics/map/", views.Map.as_view(), name="api-map"),
    path("statistics/reports/<str:name>", views.Report.as_view(), name="api-report"),
    path("statistics/grading/", views.Grading.as_view(), name="api-grading"),
    path("sections/lines/", views.CentreLines.as_view(), name="api-centre-lines"),
    path("sections/<int:pk>/grid/", views.Grid.as_view(), name="api-grid"),
    path(
        "sections/<int:pk>/settings/", views.SectionSettings.as_view(), name="api-section-settings"
    ),
]
