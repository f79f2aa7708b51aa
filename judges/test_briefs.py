"""Chromium opens the briefs and the picture of a hostile report. Set $CHROMIUM if it is not on the PATH."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

# Text is read as it stands, so each of these reaches the names, quotations, commands and the full text.
HOSTILE = """<script>alert(1)</script> </title></style><img src=probe.png onerror=alert(2)> \u202egnp.exe

TLP:RED

The actor sent spearphishing emails with a malicious attachment </q></svg><script>alert(3)</script> to hospitals.
A backdoor dubbed Heronet then created a mutex named "<svg/onload=alert(4)>" and a scheduled task for persistence.
It ran powershell.exe -c "<iframe src=probe.html>" to download https://pay.hostile-text.example/a?b="><b>c on start.
The operators used Mimikatz to dump credentials " onmouseover="alert(5) from LSASS \x1b[2J\x1b]0;owned\x07 memory.
Files were exfiltrated over HTTPS with =cmd|'/c calc'!A1 ![a](probe.png) [b](javascript:alert(6)) **c** `d` <style>
to www.hostile-text.invalid, HtTp://intranet/a, ht\u200btp://intranet/b and drop@hostile-text.invalid by setup.py too.
"""


@pytest.fixture(scope="module")
def written(binary, tmp_path_factory):
    folder = tmp_path_factory.mktemp("briefs")
    (folder / "hostile.txt").write_text(HOSTILE, encoding="utf-8")
    reports = [folder / "hostile.txt", ROOT / "examples/report.md"]
    subprocess.run([binary, "extract", "--format", "html,markdown,svg", "--out", folder, *reports], check=True)
    return folder


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert path, "install Chromium, or name it in $CHROMIUM"
    # Chromium does not start as root with its sandbox on.
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET, chromium_sandbox=not root)


@pytest.fixture
def visit(browser):
    """Opens a file, and returns its page and a list of all that it does: requests, dialogs, breaches of policy."""
    context = browser.new_context(offline=True)

    def open_file(path):
        page, events = context.new_page(), []
        page.on("request", lambda request: request.url != path.as_uri() and events.append(request.url))
        page.on("console", lambda message: events.append(message.text))
        page.on("dialog", lambda dialog: (events.append("dialog"), dialog.dismiss()))
        page.goto(path.as_uri())
        return page, events

    yield open_file
    context.close()


def injected(page):
    return page.evaluate("""() => [...document.querySelectorAll('*')].filter(e =>
        e.matches('script, img, iframe, object, embed, link, form, base, [src], body style, [href]:not([href^="#"])')
        || e.getAttributeNames().some(name => name.startsWith('on'))).map(e => e.outerHTML)""")


@pytest.mark.parametrize("name", ["hostile.brief.html", "hostile.flow.svg"])
def test_hostile_text_stays_text(written, visit, name):
    page, events = visit(written / name)
    text = page.evaluate("document.documentElement.textContent")
    assert (events, injected(page)) == ([], [])
    assert "</q></svg><script>alert(3)</script>" in text and "TLP:RED" in text
    assert "http:" not in text.lower() and "https:" not in text and not set(text) & set("\x1b\x07\u202e")


def test_the_policy_would_stop_what_escaping_missed(written, visit):
    path = written / "broken.html"
    brief = (written / "report.brief.html").read_text(encoding="utf-8")
    path.write_text(brief.replace("<main>", "<main><script>alert(1)</script><img src=probe.png>"), encoding="utf-8")
    page, events = visit(path)
    assert len(injected(page)) == 2 and "dialog" not in events
    assert len([event for event in events if "Content Security Policy" in event]) == 2


def test_a_click_leads_to_the_evidence_and_back(written, visit):
    page, events = visit(written / "report.brief.html")
    page.locator("#who tr", has=page.locator("b", has_text="Mimikatz")).locator("a").click()
    assert page.locator(":target").inner_text().startswith("The operators used Mimikatz")
    page.locator(":target a", has_text="Mimikatz").click()
    assert page.locator("#who :target b").inner_text() == "Mimikatz"
    page.locator("figure a").first.click()
    assert page.locator(".steps :target .number").inner_text() == "1"
    assert events == []


@pytest.mark.parametrize("width", [390, 1280])
def test_it_fits_the_window(written, visit, width):
    page, _ = visit(written / "hostile.brief.html")
    page.set_viewport_size({"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_every_printed_page_is_marked(written, visit):
    page, _ = visit(written / "hostile.brief.html")
    page.pdf(path=written / "printed.pdf")
    pages = subprocess.run(["pdftotext", written / "printed.pdf", "-"], check=True, capture_output=True, text=True)
    marks = [text.count("TLP:RED") for text in pages.stdout.split("\f")[:-1]]
    assert len(marks) > 1 and min(marks) >= 2


def test_markdown_renders_no_link_or_markup_of_the_report(written, visit):
    path, eager = written / "markdown.html", MarkdownIt("gfm-like", {"html": True, "linkify": True})
    source = (written / "hostile.brief.md").read_text(encoding="utf-8")
    path.write_text("<meta charset=utf-8>" + eager.render(source), encoding="utf-8")
    page, events = visit(path)
    assert (events, injected(page), page.locator("a, em, svg").count()) == ([], [], 0)
    assert "![a](probe.png) [b](javascript:alert(6)) **c** `d`" in page.inner_text("body")
