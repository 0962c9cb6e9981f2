"""Walks every route with every standing. A new route needs a line in routes.txt."""

import re
from functools import cache

import pytest
from django.db import transaction
from django.urls import get_resolver, resolve
from rest_framework.permissions import SAFE_METHODS
from rest_framework.test import APIClient

from benchmarks.support.routes import NOBODY, routes
from fissura.accounts.projects import create_project
from fissura.accounts.tokens import issue_token
from tests.support.factories import make_user

STANDINGS = ["anyone", "user", "annotator", "expert", "admin", "superuser"]
SECRET = "Confidential"


class Visitor:
    def __init__(self, user, objects, **options):
        self.client = APIClient(raise_request_exception=False, **options)
        self.user, self.objects = user, objects | {"own_token": 0}
        if user:
            issue_token(user, "own")
            self.objects["own_token"] = user.api_tokens.get().pk
            self.client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        self.cookies = {name: cookie.value for name, cookie in self.client.cookies.items()}

    def ask(self, method, route, query=None, **objects):
        """Whatever the request changes is undone, a logout included."""
        self.client.cookies.load(self.cookies)
        path = route.path.format(**self.objects | objects)
        with transaction.atomic():
            response = self.client.generic(method, path, query_params=query)
            transaction.set_rollback(True)
        return response


def outcome(response):
    asks_for_login = response.get("Location", "").startswith("/login/?next=")
    return 401 if asks_for_login else response.status_code


@cache
def write_methods(route):
    """Those that an endpoint says that it takes, or else POST."""
    view = getattr(resolve(re.sub(r"{\w+}", "1", route.path)).func, "cls", None)
    return sorted(set(view().allowed_methods if view else []) - {*SAFE_METHODS}) or ["POST"]


def requests():
    """Each route and method with the standing that it needs. Writes may delete files: last."""
    yield from ((route, "GET", route.read) for route in routes())
    for route in routes():
        yield from ((route, method, route.write) for method in write_methods(route))


def shape(path):
    return re.sub(r"<[\w:]+>|{\w+}", "*", path)


def served(patterns, prefix="/"):
    for entry in patterns:
        path = prefix + str(entry.pattern)
        yield from served(entry.url_patterns, path) if hasattr(entry, "url_patterns") else [path]


@pytest.fixture
def outsider(objects):
    """The admin of another project."""
    return make_user(create_project("Elsewhere"), "admin")


def test_the_table_knows_every_route():
    listed = {shape(route.path) for route in routes()}
    differing = listed ^ set(map(shape, served(get_resolver().url_patterns)))
    assert not differing, "Add to routes.txt, or remove from it:\n" + "\n".join(sorted(differing))


def test_each_standing_gets_exactly_what_the_table_says(project, objects, outsider):
    users = {role: make_user(project, role) for role in ("annotator", "expert", "admin")}
    users |= {"anyone": None, "user": outsider, "superuser": make_user(is_superuser=True)}
    visitors = {standing: Visitor(user, objects) for standing, user in users.items()}
    wrong = []
    for route, method, needed in requests():
        for standing, visitor in visitors.items():
            response = visitor.ask(method, route)
            if not as_it_should_be(outcome(response), route, needed, standing):
                wrong.append(f"{standing}: {method} {route.path} gave {outcome(response)}")
            if "default-src 'self'" not in response.get("Content-Security-Policy", ""):
                wrong.append(f"{standing}: {method} {route.path} has no content security policy")
    assert not wrong, "\n".join(wrong)


def as_it_should_be(status, route, needed, standing):
    if needed == NOBODY:
        if route.path.startswith("/api/"):
            return status in (401, 403, 404, 405)
        # A page may answer a POST as it answers a GET, but to the same people alone.
        other = route.read if route.write == NOBODY else route.write
        return status == 405 or as_it_should_be(status, route, other, standing)
    if STANDINGS.index(standing) >= STANDINGS.index(needed):
        return status < 500 and status not in (401, 403, 404, 405)
    if standing == "user" and "{project}" in route.path:
        return status == 404  # not even that the project exists
    return status == (401 if standing == "anyone" else 403)


def test_no_object_is_reached_through_another_project(objects, outsider, annotator):
    visitor = Visitor(outsider, objects)
    issue_token(annotator, "not the outsider's")
    foreign = {"project": "elsewhere", "own_token": annotator.api_tokens.get().pk}
    wrong = [
        f"{method} {route.path} gave {status}"
        for route, method, needed in requests()
        if route.objects and needed not in (NOBODY, "anyone", "superuser")
        if (status := visitor.ask(method, route, **foreign).status_code) != 404
    ]
    assert not wrong, "\n".join(wrong)


def test_no_page_or_list_shows_anything_of_another_project(project, objects, outsider, admin):
    for named in (project.surveys, project.roads, project.sections):
        for row in named.all():
            named.filter(pk=row.pk).update(name=f"{SECRET} {row.pk}")
    project.classes.filter(pk=objects["label_class"]).update(name=SECRET)
    project.frames.update(lane=SECRET)
    project.jobs.update(title=SECRET)
    type(admin).objects.filter(memberships__project=project).update(first_name=SECRET)
    filters = objects | {"class": objects["label_class"], "annotator": objects["user"]}
    filters |= {"review": objects["revision"]}

    def showing_it(visitor, slug):
        return {
            route.path
            for route in routes()
            if route.read != NOBODY and not route.objects and "schema" not in route.path
            for query in ({}, filters)
            if SECRET.encode() in visitor.ask("GET", route, query, project=slug).getvalue()
        }

    assert len(showing_it(Visitor(admin, objects), project.slug)) > 10
    assert showing_it(Visitor(outsider, objects), "elsewhere") == set()


def test_no_write_with_a_session_goes_without_a_csrf_token(objects):
    visitor = Visitor(make_user(is_superuser=True), objects, enforce_csrf_checks=True)
    for route, method, needed in requests():
        if method != "GET" and needed != NOBODY:
            refusal = visitor.ask(method, route)
            assert refusal.status_code == 403, route.path
            assert re.search("CSRF|The form was not accepted", refusal.text), route.path
