from tests.browser.steps import open_first
from tests.support.builders import number, tool


def test_on_a_phone_the_preview_keeps_its_room_beside_many_losses(page):
    open_first(page, tool(properties={f"size_{n}": number("Size.", minimum=1, default=2) for n in range(20)}))
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(page.url + "?as=codex")
    page.locator(".panes label").last.click()
    assert page.locator("#preview .losses li").count() > 10
    assert page.locator("#model-text").bounding_box()["height"] > 400
