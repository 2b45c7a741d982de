import os
import shutil

import pytest

from pgm_explorer.export.files import export_scene
from tests.browser import Student, open_chromium


@pytest.fixture(scope="session")
def browser():
    if not shutil.which("chromedriver"):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(
            "The web page's tests need Chromium and chromedriver. On Debian, run: "
            "sudo apt-get install -y chromium chromium-driver"
        )
    driver = open_chromium()
    yield driver
    driver.quit()


@pytest.fixture(scope="session")
def page_of(tmp_path_factory):
    """Export a scene or a lecture, once however many tests open it."""
    paths = {}

    def exported(content):
        if id(content) not in paths:
            paths[id(content)] = content, tmp_path_factory.mktemp("web") / "page.html"
            export_scene(*paths[id(content)])
        return paths[id(content)][1]

    return exported


@pytest.fixture
def visit(browser, page_of):
    """Open a page. It must log no error, which a refused request would also be."""
    yield lambda content, *fragment, **screen: Student(
        browser, page_of(content), *fragment, **screen
    )
    assert browser.get_log("browser") == []
