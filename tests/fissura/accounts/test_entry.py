from click.testing import CliRunner

from fissura.accounts.links import first_admin_path
from fissura.accounts.models import User
from fissura.cli.main import main
from tests.support.factories import PASSWORD, make_user


def sign_up(client, path, username):
    return client.post(path, {"username": username, "password1": PASSWORD, "password2": PASSWORD})


def test_the_first_admin_link_works_once(project, client):
    assert "no accounts yet" in client.get("/login/").text
    assert sign_up(client, first_admin_path(), "first").url == "/"
    assert client.get("/users/").status_code == 200
    client.logout()
    sign_up(client, first_admin_path(), "second")
    assert list(User.objects.values_list("username", "is_superuser")) == [("first", True)]


def test_a_guessed_link_creates_nobody(project, client):
    assert sign_up(client, "/setup/guess/", "first").status_code == 404
    assert not User.objects.exists()


def test_people_land_where_their_work_is(annotator, expert, client_for):
    assert client_for(annotator).get("/").url == "/p/default/"
    assert client_for(annotator).get("/p/default/").url == "/p/default/workspace/"
    assert client_for(expert).get("/p/default/").url == "/p/default/overview/"
    assert "in no project" in client_for(make_user()).get("/", follow=True).text


def test_a_locked_out_admin_gets_a_link_from_the_command(admin, client):
    link = CliRunner().invoke(main, ["password", "ADMIN"]).stdout.strip()
    assert "Choose a password" in client.get(link, follow=True).text
    assert "no account named" in CliRunner().invoke(main, ["password", "nobody"]).stderr
