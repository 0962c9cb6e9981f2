from benchmarks.support.installation import Installation


def browse_everything():
    """Runs in a process of its own, since this one has long had torch imported."""
    import sys

    from django.conf import settings

    from benchmarks.support.furnishing import furnish
    from benchmarks.support.seeding import seed
    from fissura.accounts.projects import find_project
    from tests.fissura.security.test_routes import Visitor, requests
    from tests.support.factories import make_user

    settings.ALLOWED_HOSTS.append("testserver")
    project = find_project(None)
    objects = furnish(project, seed(project, frames=24, sections=2, size=(320, 192)))
    visitor = Visitor(make_user(is_superuser=True), objects)
    answers = [visitor.ask(method, route).status_code for route, method, _ in requests()]
    return {"pages": answers.count(200), "torch": "torch" in sys.modules}


def test_the_web_process_never_imports_torch(tmp_path):
    seen = Installation(tmp_path).call(f"{__name__}.browse_everything")
    assert seen["pages"] > 30
    assert not seen["torch"]
