from tests.browser.accessibility import accessibility_violations


def test_the_login_page_is_accessible(page_for, admin):
    page = page_for(admin)
    page.goto("/login/")
    assert accessibility_violations(page) == []
