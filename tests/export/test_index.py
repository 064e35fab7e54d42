import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def index(browser, exported):
    with browser.new_page(offline=True) as page:
        page.goto((exported / "index.html").as_uri())
        yield page


def entries(index):
    return [" ".join(text.split()) for text in index.locator("li:visible").all_inner_texts()]


def test_people_are_listed_in_order_with_kin_and_pages_and_all_text_stays_text(index):
    assert index.locator("main h2").all_inner_texts() == ["E", "O", "S"]
    assert entries(index) == [
        "Éluard, Émile <i>rye, p. 5",
        "O'Brien, Zoë orr, p. 1",
        "Orr, Ann* daughter of John Orr; orr, p. 1",
        "Orr, John (1750–1831) m. Zoë O'Brien; orr, p. 1; <i>rye, pp. 2, 5",
        "Orr, Zoë see O'Brien, Zoë",
        '<script>alert("A/B @X@")</script> <i>rye, p. 2',
        "=SUM(A1) <i>rye, p. 2",
    ]


def test_search_ignores_order_case_and_accents(index):
    index.get_by_role("searchbox").fill("zoe obrien")
    assert entries(index) == ["O'Brien, Zoë orr, p. 1"]
    index.get_by_role("searchbox").fill("Nobody")
    assert index.get_by_text("No one was found").is_visible()


def test_a_link_to_a_relative_reveals_them(index):
    index.get_by_role("searchbox").fill("Ann")
    index.get_by_role("link", name="John Orr").click()
    assert index.locator("li:target:visible b").inner_text() == "Orr, John"


def test_a_page_number_quotes_the_passage_and_opens_the_scan(index):
    assert index.locator("#p6 a").get_attribute("title").startswith("rye.pdf: John Orr, and Émile")
    assert index.locator("#p6 a").get_attribute("href").endswith("/rye.pdf#page=5")
    index.locator("#p2 a").click()
    assert index.wait_for_selector("img").evaluate("image => image.naturalWidth") > 0


def test_it_fits_a_phone_and_prints_without_its_controls(index):
    index.set_viewport_size({"width": 340, "height": 600})
    assert index.evaluate("document.documentElement.scrollWidth") == 340
    index.emulate_media(media="print")
    assert index.get_by_role("searchbox").is_hidden()
