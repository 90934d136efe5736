// Gives the plots of svd_lab.workbench.plot_pane the page's colours and font. None of it is sent back to Python.
import { FONT, look, palette } from "svd-lab/draw/look.js";

const LOCAL = { silent: true }; // in a notebook, Panel sends changes to Python in spite of `sync: false`
/** @type {WeakMap<object, object>} */
const themesByPlot = new WeakMap();

/**
 * @param {any} plot A Bokeh model.
 * @param {HTMLElement} root
 */
export function applyPlotTheme(plot, root) {
  const theme = look(root);
  const { colour } = theme;
  // A curve's tag is its colour role, which any reply may change.
  for (const { glyph, tags } of plot.renderers) if (glyph.type === "Line") glyph.setv({ line_color: colour(tags[0]) }, LOCAL);
  if (themesByPlot.get(plot) === theme) return;
  themesByPlot.set(plot, theme);

  const font = `"${FONT}"`;
  const styleText = (/** @type {string} */ part, /** @type {number} */ size) => ({
    [`${part}_text_color`]: colour("muted"),
    [`${part}_text_font`]: font,
    [`${part}_text_font_size`]: `${size}px`,
    [`${part}_text_font_style`]: "normal",
    [`${part}_standoff`]: 3,
  });
  const isHeatmap = plot.renderers[0].glyph.type === "Image";
  /** @type {Record<string, object>} */
  const propertiesByType = {
    [plot.type]: { border_fill_color: colour("paper"), background_fill_color: colour("paper") },
    LinearAxis: {
      axis_line_color: null,
      major_tick_line_color: null,
      minor_tick_line_color: null,
      major_tick_in: 0,
      major_tick_out: 4,
      ...styleText("major_label", 12),
      ...styleText("axis_label", 13),
    },
    Grid: { grid_line_color: isHeatmap ? null : colour("grid"), grid_line_alpha: 0.7 },
    LinearColorMapper: { palette: isHeatmap ? palette("diverging", theme).slice(0, -1) : plot.tags[0].palette.map(colour) },
    Text: {
      text_font: { value: font },
      text_font_style: { value: "600" },
      background_fill_color: { value: colour("paper") },
      background_fill_alpha: { value: 0.7 },
    },
  };
  for (const model of plot.references()) model.setv(propertiesByType[model.type] ?? {}, LOCAL);
  if (!isHeatmap) plot.below[0].setv({ axis_line_color: colour("noise"), major_tick_line_color: colour("noise") }, LOCAL);
}
