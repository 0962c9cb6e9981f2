import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.needs import need

expect.set_options(timeout=30_000)

FEATURES_OFF = (
    # Even headless, each profile would render the browser's own toolbar as web pages.
    *("InitialWebUI", "PreloadTopChromeWebUI", "WebUIReloadButton"),
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    # This list replaces Playwright's, of which these bear on the tests or call out.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "MediaRouter", "OptimizationHints"),
    *("NetworkTimeServiceQuerying", "AimEnabled", "PreconnectToSearch"),
)


@pytest.fixture(scope="package")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = need(next(filter(None, map(shutil.which, names)), None), "Chromium on the PATH")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright's event loop makes Django take these plain tests for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(
            executable_path=program, args=[f"--disable-features={','.join(FEATURES_OFF)}"]
        )


@pytest.fixture
def new_page(browser):
    """Opens pages in fresh profiles. A script error or a blocked resource fails the test."""
    contexts, problems = [], []

    def open_in_new_profile(base_url, **options):
        options.setdefault("viewport", {"width": 1366, "height": 768})
        context = browser.new_context(base_url=base_url, **options)
        context.on("weberror", lambda event: problems.append(str(event.error)))
        context.on(
            "console",
            lambda message: "Security Policy" in message.text and problems.append(message.text),
        )
        contexts.append(context)
        return context.new_page()

    yield open_in_new_profile
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def page_for(live_server, transactional_db, new_page, client_for):
    """A page logged in as the given user, on a server that shares the test's database."""

    def log_in(user, **options):
        page = new_page(live_server.url, **options)
        session = client_for(user).cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        return page

    return log_in
