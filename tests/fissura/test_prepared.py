from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from fissura.accounts.models import Membership, User
from fissura.prepared import prepared


@prepared
def memberships(slug, user_id):
    found = Membership.objects.filter(user=user_id, user__is_active=True, project__slug=slug)
    return found.select_related("project")


def test_it_gives_what_the_query_would_each_time(
    project, annotator, expert, django_assert_num_queries
):
    for user in (annotator, expert, annotator):
        with django_assert_num_queries(1):
            [found] = memberships(project.slug, user.pk)
            assert (found.role, found.project.created_at) == (user.username, project.created_at)
    User.objects.update(is_active=False)
    assert memberships(project.slug, annotator.pk) == []


def test_text_stays_a_value(annotator):
    assert memberships("' OR '' = '", annotator.pk) == []


def test_threads_get_their_own_rows(transactional_db, project, annotator, expert):
    def roles(user):
        seen = {memberships(project.slug, user.pk)[0].role for _ in range(30)}
        connection.close()
        return seen

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(roles, [annotator, expert])) == [{"annotator"}, {"expert"}]
