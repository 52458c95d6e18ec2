"""Chromium, signed-in pages, and the checks that every screen must pass."""

import os
import re
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

DESKTOP = {"viewport": {"width": 1360, "height": 850}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
PATIENCE_MS = 20_000
# Chromium and htmx log every refusal and lost connection, and tests cause those on purpose.
PROVOKED = re.compile(
    "status of 4|Status Error Code 4|ERR_INTERNET_DISCONNECTED"
    "|^htmx:(afterRequest|sendError|sendAbort)"
    "|WebSocket connection to .* failed"  # Django's test server has no sockets, so pages poll.
    "|ERR_CONNECTION_|ERR_EMPTY_RESPONSE"  # A test's own server stops before its pages close.
)

# The console names most violations too, but not those of a page that the test did not open itself.
WATCH_POLICY = """
addEventListener("securitypolicyviolation", (event) => reportViolation(
  `${event.effectiveDirective} refused ${event.blockedURI} in ${event.documentURI}`
));
"""


def find_chromium():
    named = os.environ.get("SAYSO_CHROMIUM")
    found = next(filter(None, map(shutil.which, [named] if named else PROGRAMS)), None)
    if found:
        return found
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up("Chromium was not found. Install it, or name it in SAYSO_CHROMIUM.")


@pytest.fixture(scope="package")
def browser():
    """One Chromium for this folder. Its event loop ends before other folders' tests run."""
    program = find_chromium()
    expect.set_options(timeout=PATIENCE_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django takes Playwright's loop for async code, and would refuse every query.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        chromium = playwright.chromium.launch(executable_path=program)
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser, live_server, transactional_db, client_as):
    """Opens a page as a member, or as a visitor. Console errors and CSP violations fail it."""
    contexts, errors = [], []

    def note(message):
        missing_file = "status of 404" in message.text and "/static/" in message.location["url"]
        if message.type == "error" and (missing_file or not PROVOKED.search(message.text)):
            errors.append(f"{message.text} ({message.location['url']})")

    def make(member=None, *, phone=False, dark=False, base_url=None, **options):
        base_url = base_url or live_server.url
        context = browser.new_context(
            base_url=base_url,
            color_scheme="dark" if dark else "light",
            reduced_motion="reduce",
            **(PHONE if phone else DESKTOP),
            **options,
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.expose_function("reportViolation", lambda what: errors.append(what))
        context.add_init_script(WATCH_POLICY)
        if member:
            name = settings.SESSION_COOKIE_NAME
            session = client_as(member).cookies[name].value
            context.add_cookies([{"name": name, "value": session, "url": base_url}])
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(str(error)))
        return page

    yield make
    for context in contexts:
        context.close()
    assert not errors, "The console shows errors:\n" + "\n".join(errors)


@pytest.fixture
def page(owner, open_page):
    return open_page(owner)


@pytest.fixture
def phone(owner, open_page):
    return open_page(owner, phone=True)


@pytest.fixture(params=["desktop", "phone"])
def any_page(request, owner, open_page):
    return open_page(owner, phone=request.param == "phone")


def violations(page, rules=None):
    # To preload, axe writes style sheets into the page, which its policy refuses.
    options = {"resultTypes": ["violations"], "preload": False}
    options |= {"runOnly": rules} if rules else {}
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate("options => axe.run(options).then(run => run.violations)", options)
    return [
        f"{violation['id']}: {node['html'][:200]}\n{node['failureSummary']}"
        for violation in found
        for node in violation["nodes"]
    ]


@pytest.fixture
def check():
    """Asserts that a screen passes axe, light and dark, and fits the window's width.

    With `both_widths`, dark is tried at the other width, which spares a second run of the test.
    """
    folder = os.environ.get("SAYSO_SCREENSHOTS")

    def look(page, name, scheme, rules=None):
        width = page.viewport_size["width"]
        page.emulate_media(color_scheme=scheme)
        if folder:
            page.screenshot(path=Path(folder) / f"{name}-{width}-{scheme}.png")
        problems = violations(page, rules)
        if page.evaluate("document.documentElement.scrollWidth") > width:
            problems.append("The page scrolls sideways.")
        assert not problems, f"{name} at {width} px, {scheme}:\n" + "\n".join(problems)

    def check_screen(page, name, *, both_widths=False):
        if both_widths:
            own = page.viewport_size
            page.set_viewport_size((PHONE if own == DESKTOP["viewport"] else DESKTOP)["viewport"])
            look(page, name, "dark")
            page.set_viewport_size(own)
        else:
            look(page, name, "dark", ["color-contrast"])
        look(page, name, "light")

    return check_screen
