"""A course page as a Panel object."""

from typing import Any

import panel as pn

from svd_lab.course.assets import PANEL_SCRIPTS
from svd_lab.course.page import Page
from svd_lab.viewers.component import WidgetComponent
from svd_lab.viewers.notebook import OfflineViewer


class PageViewer(OfflineViewer):
    """Owns one visitor's models of a page's widgets, as `widgets`, by element id."""

    def __init__(self, page: Page, **params: Any) -> None:
        super().__init__(**params)
        self.page = page
        self.widgets = {widget_id: placement.create_model() for widget_id, placement in page.placements.items()}


def create_page_template(page: Page, component: WidgetComponent, **variables: Any) -> pn.Template:
    """Return `page` as a Panel template whose one root is `component`, with further template `variables`."""
    template = pn.Template(page.template, items={"widgets": component})
    for name, value in {**page.variables, "panel_scripts": list(PANEL_SCRIPTS), **variables}.items():
        template.add_variable(name, value)
    return template
