"""Reading and working an explorer in a browser."""

from playwright.sync_api import expect

expect.set_options(timeout=60_000)
PHONE = {"width": 375, "height": 667}
NEXT_FRAMES = "(async () => { for (const _ of Array(3)) await new Promise(requestAnimationFrame) })()"


def lines_on(explorer):
    """Every line of text in the picture."""
    return set(filter(None, explorer.locator("svg text:not(:has(tspan)), svg tspan").all_text_contents()))


def caption(explorer):
    return explorer.get_by_role("status")


def middle(element):
    """In the window's pixels, and without the width of its stroke."""
    box = element.evaluate("element => element.getBoundingClientRect().toJSON()")
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def hold(explorer, grip):
    """Press the mouse on the threshold line (0) or on the last point (-1), and return where that is."""
    explorer.evaluate("explorer => explorer.scrollIntoView({block: 'center'})")
    x, y = middle(explorer.locator(".grip").nth(grip))
    explorer.page.mouse.move(x, y)
    explorer.page.mouse.down()
    return x, y


def smallest_type(explorer):
    sizes = """all => all.map(text => {
        const {a, b} = text.getScreenCTM();
        return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
    })"""
    return min(explorer.locator("svg text").evaluate_all(sizes))


def assert_each_panel_is_in_view_with_the_sliders(explorer):
    """The page can be scrolled so that the screen holds the whole panel and one copy of every slider."""
    spans = explorer.evaluate(
        """explorer => [...explorer.querySelectorAll(".picture")].map(picture => Math.min(
            ...[...explorer.querySelectorAll(".rocauc-controls:has(input)")].map(controls => {
                const [a, b] = [picture, controls].map(each => each.getBoundingClientRect());
                return Math.max(a.bottom, b.bottom) - Math.min(a.top, b.top);
            })))"""
    )
    assert spans and max(spans) <= explorer.page.viewport_size["height"]
