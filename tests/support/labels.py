"""The labels that a page's map shows, as the browser has laid them out."""

from itertools import combinations
from typing import NamedTuple

_VISIBLE = """() => {
    const map = document.getElementById("map_camp").getBoundingClientRect();
    return [...document.querySelectorAll(".sign b")]
        .filter((label) => label.checkVisibility({ visibilityProperty: true }))
        .map((label) => [label, label.getBoundingClientRect()])
        .map(([label, { x, y, width, height }]) => [
            label.textContent, x - map.x, y - map.y, width, height,
            label.scrollWidth > label.clientWidth + 1
                || x < map.left || x + width > map.right || y < map.top || y + height > map.bottom,
        ]);
}"""
_SLACK = 0.5


class Label(NamedTuple):
    text: str
    x: float
    y: float
    width: float
    height: float
    is_cut: bool

    @property
    def middle(self):
        return {"x": round(self.x + self.width / 2), "y": round(self.y + self.height / 2)}

    def overlaps(self, other):
        across = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        down = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        return min(across, down) > _SLACK


def labels(page):
    return [Label(*found) for found in page.evaluate(_VISIBLE)]


def legible(page):
    """The labels' texts, once it is checked that none is cut off or lies on another."""
    shown = labels(page)
    assert [it.text for it in shown if it.is_cut] == []
    assert [(a.text, b.text) for a, b in combinations(shown, 2) if a.overlaps(b)] == []
    return [it.text for it in shown]
