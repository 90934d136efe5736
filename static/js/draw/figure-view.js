// The BokehJS view of a figure, without the work that Bokeh does on each update for features that no plot here uses.
// Every override is on this view's own objects, so other Bokeh plots in the page are unaffected.

const skip = () => {};
// A renderer keeps these copies of its glyph, and prepares each of them on every update.
const GLYPH_VARIANTS = ["decimated_glyph", "selection_glyph", "nonselection_glyph", "muted_glyph"];
const UNUSED_GLYPH = { set_data: skip, set_visuals: skip, after_visuals: skip, after_lazy_visuals: skip, map_data: skip };

/**
 * @param {any} plot A Bokeh Plot.
 * @param {HTMLElement} container
 */
export async function buildFigureView(plot, container) {
  const view = await Bokeh.require("core/build_views").build_view(plot);
  view.throttled_paint = throttleToFrame(() => view.repaint());
  for (const child of [view, ...view.computed_renderer_views]) {
    // Reading a `--bk-*` custom property recalculates the page's styles.
    for (const visual of child.visuals) visual._get_css_value = () => "";
    if (child === view) continue;
    child.update_position = skip; // rewrites the stylesheet of an empty element
    // BokehJS retains earlier `major_label_overrides`, which would mislabel a later drawing's ticks.
    child.model.properties.major_label_overrides?.change.connect(() => child._major_label_views.clear());
    if (!child.glyph) continue;
    for (const name of GLYPH_VARIANTS) Object.assign(child[name], UNUSED_GLYPH);
    child._update_masked_indices = () => child.all_indices; // the frame clips the marks outside it
    child.glyph.index_data = skip; // a spatial index, for that masking and for hit tests
  }
  Object.defineProperty(view, "base_font_size", { value: null }); // for sizes in em; likewise read from the styles
  view._range_manager.update_dataranges = skip; // the ranges are set explicitly
  view.build(container);
  view.el.inert = true; // Bokeh's event layer would be a Tab stop with no name
  return view;
}

/**
 * Replace the renderers' columns, and paint.
 * @param {any} view From `buildFigureView`.
 * @param {Record<string, Record<string, ArrayLike<unknown>>>} columnsByRenderer
 * @param {boolean} axesChanged Bokeh builds new axis labels asynchronously, so the paint then waits for an animation frame.
 */
export async function paintColumns(view, columnsByRenderer, axesChanged) {
  const { Indices } = Bokeh.require("core/types");
  const updates = [];
  for (const renderer of view.computed_renderer_views) {
    if (!renderer.glyph) continue;
    const { name, data_source: source, view: filter } = renderer.model;
    const data = columnsByRenderer[name];
    const rowCount = Object.values(data)[0].length;
    if (!rowCount && !renderer.model.visible) continue;
    renderer.model.setv({ visible: rowCount > 0 }, { silent: true });
    source.setv({ data }, { check_eq: false, silent: true });
    filter.setv({ indices: Indices.all_set(rowCount) }, { check_eq: false, silent: true });
    updates.push(renderer.set_data());
  }
  await Promise.all(updates);
  view.request_paint();
  if (!axesChanged) view.throttled_paint.flush();
}

/**
 * Replaces Bokeh's throttle, whose timer makes a steady drag miss every other frame.
 * @param {() => void} paint
 */
function throttleToFrame(paint) {
  /** @type {Promise<void> | null} */
  let pendingPaint = null;
  let stop = skip;
  const flush = () => {
    stop();
    paint();
  };
  const requestPaint = () =>
    (pendingPaint ??= new Promise((resolve) => {
      const frameId = requestAnimationFrame(flush);
      stop = () => {
        cancelAnimationFrame(frameId);
        pendingPaint = null;
        resolve();
      };
    }));
  return Object.assign(requestPaint, { stop: () => stop(), flush });
}
