from contextlib import ExitStack

import pytest
from browsing import Editor, chromium, served
from playwright.sync_api import expect

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def edit(browser):
    """Starts the editor on the current folder, or on a path. No script may fail meanwhile."""
    editors = []
    with ExitStack() as stack:

        def start(path=".", width=1440):
            server, link = stack.enter_context(served(path))
            editors.append(Editor(browser, link, server, width))
            stack.callback(editors[-1].page.close)
            return editors[-1]

        yield start
    assert [fault for one in editors for fault in one.faults] == []
