from learning.approval.notifying import announce
from tests.support.learning import make_report


def test_experts_hear_of_a_candidate_but_not_of_each_that_replaces_it(
    project, annotator, expert, admin, settings, mailoutbox
):
    for user in (annotator, expert):
        user.email = f"{user.username}@example.org"
        user.save()
    first = make_report(project)
    announce(first)
    assert mailoutbox == [], "e-mail is not set up"

    settings.EMAIL_ENABLED = True
    announce(first)
    [mail] = mailoutbox
    assert (mail.to, mail.subject) == ([expert.email], "Default: Model 2 waits for a decision")
    assert f"{settings.PUBLIC_URL}/p/default/models/2/" in mail.body

    for verdict, mails in (("same", 1), ("better", 2), ("better", 2)):
        report = make_report(project)
        report.verdict = verdict
        report.save()
        announce(report)
        assert len(mailoutbox) == mails
