// Mounts the component's Tabulators and HoloViews plots in the layout.
//
// Each pane is a root view. As children of the component they would share one layout, and a change to one plot's axis
// would repaint them all.
import { FONT } from "svd-lab/draw/look.js";
import { applyPlotTheme } from "svd-lab/workbench/plot-theme.js";
import { observeTabulator } from "svd-lab/workbench/tabulator.js";

export class Panes {
  #root;
  /** @type {Map<string, any>} Bokeh views by pane name. Those of a closed session stay until they are replaced. */
  #views = new Map();
  /** Resolves once the panes of the latest call of `mountPanes` are in the layout. */
  mounted = document.fonts.load(`13px "${FONT}"`).then(() => {}, () => {});

  /** @param {HTMLElement} root Receives a "rows-selected" event, whose detail is the rows' indices. */
  constructor(root) {
    this.#root = root;
    addEventListener("restyle", () => {
      for (const { model } of this.#views.values()) if (model.renderers) applyPlotTheme(model, root);
    });
  }

  /** @param {number} marginPx The greatest distance from the viewport. */
  listPlotNames(marginPx) {
    const containers = [...this.#root.querySelectorAll("[data-plot]")].filter((container) => {
      const { top, bottom } = container.getBoundingClientRect();
      return bottom > -marginPx && top < innerHeight + marginPx;
    });
    return containers.map((container) => container.getAttribute("data-plot"));
  }

  /**
   * @param {any[]} models The component's `panes`.
   * @param {string[]} pendingPlotNames The plots whose panes do not show their current figures.
   */
  mountPanes(models, pendingPlotNames) {
    for (const container of this.#root.querySelectorAll("[data-plot]")) {
      container.toggleAttribute("data-pending", pendingPlotNames.includes(container.getAttribute("data-plot") ?? ""));
    }
    for (const model of models) if (model.renderers) applyPlotTheme(model, this.#root);
    this.mounted = this.mounted.then(async () => {
      for (const model of models) await this.#mountPane(model);
    }).catch(reportError);
  }

  /** @param {any} model */
  async #mountPane(model) {
    const { name } = model.tags[0];
    const container = this.#root.querySelector(`[data-plot="${name}"], [data-table="${name}"]`);
    if (!container) return;
    const previousView = this.#views.get(name);
    if (previousView?.model === model) {
      if (previousView.el.parentNode !== container) container.replaceChildren(previousView.el);
      return;
    }
    const view = await Bokeh.require("core/build_views").build_view(model);
    this.#views.set(name, view);
    previousView?.remove();
    container.replaceChildren();
    view.build(container);
    if (!model.renderers) return observeTabulator(view.el);
    view.canvas_view.events_el.tabIndex = -1; // Bokeh's event layer would be a Tab stop with no name
    // BokehJS retains earlier overrides, which would mislabel a later figure's ticks.
    for (const axisView of view.axis_views) axisView.model.properties.major_label_overrides.change.connect(() => axisView._major_label_views.clear());
    this.#listenForSelection(model);
  }

  /** @param {any} plot */
  #listenForSelection(plot) {
    const source = plot.renderers[0].data_source;
    plot.on_event("selectiongeometry", (/** @type {{ final: boolean }} */ event) => {
      if (!event.final) return;
      queueMicrotask(() => {
        const detail = Array.from(source.selected.indices, (/** @type {number} */ index) => source.data.row[index]);
        this.#root.dispatchEvent(new CustomEvent("rows-selected", { detail }));
      });
    });
  }
}
