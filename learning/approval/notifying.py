import logging

from django.conf import settings
from django.core.mail import send_mass_mail

from fissura.accounts.access import people_with
from fissura.accounts.models import Role
from learning.approval.models import Report, Verdict
from learning.versions.lookup import versions_of
from learning.versions.models import State

logger = logging.getLogger(__name__)


def announce(report: Report) -> None:
    """Tell the experts by e-mail that a candidate waits."""
    if not settings.EMAIL_ENABLED or _is_old_news(report):
        return
    version, project = report.version, report.version.project
    subject = " ".join(f"{project}: {version} waits for a decision".split())
    body = (
        f"{report.get_verdict_display()}. {report.reason}\n\n"
        f"Approve or reject it at {settings.PUBLIC_URL}{version.get_absolute_url()}\n"
    )
    addresses = people_with(Role.EXPERT, project).exclude(email="").values_list("email", flat=True)
    try:
        send_mass_mail([(subject, body, None, [address]) for address in addresses])
    except OSError as error:  # SMTP errors are of this kind; the candidate shows in the app anyway
        logger.warning("The experts were not told of %s by e-mail: %s", version, error)


def _is_old_news(report: Report) -> bool:
    """It replaces a candidate that they know of, and is not the first to be better."""
    version = report.version
    earlier = versions_of(version.project).filter(number=version.number - 1)
    if not (replaced := earlier.filter(state=State.SUPERSEDED).first()):
        return False
    was_better = replaced.reports.filter(verdict=Verdict.BETTER).exists()
    return was_better or report.verdict != Verdict.BETTER
