// Draws a Plot with Bokeh, by replacing the columns of a figure that is built once.
import { element } from "svd-lab/dom.js";
import templates from "svd-lab/draw/figure.js";
import { buildFigureView, paintColumns } from "svd-lab/draw/figure-view.js";
import { FONT, look, palette } from "svd-lab/draw/look.js";
import { gather } from "svd-lab/draw/marks.js";
import { Scale, equalised } from "svd-lab/draw/scale.js";

const font = document.fonts.load(`13px "${FONT}"`).catch(() => {});
const TIP_REACH = 14; // px
const NARROW_WIDTH = 240; // px; a narrower plot reserves less space for tick labels

export class Painter {
  #holder;
  #resized;
  #tip = element("span", { className: "tip", hidden: true });
  #figure = null;
  #drawing;
  #ends;
  #x;
  #y;

  /** Whether the axes are held at other ranges than the drawing's own. */
  outOfStep = false;

  constructor(holder, resized) {
    this.#holder = holder;
    this.#resized = resized;
    holder.append(this.#tip);
    holder.onpointermove = holder.onpointerdown = (event) => this.#showTip(event);
    holder.onpointerleave = ({ pointerType }) => (this.#tip.hidden ||= pointerType !== "touch");
  }

  async draw(drawing, held) {
    if (!this.#figure && !this.#holder.offsetWidth) return; // in a closed section: the resize on opening draws it
    const design = JSON.stringify([drawing.x.scale, drawing.y.scale, drawing.bare]);
    if (this.#figure?.design !== design) {
      this.#removeFigure();
      this.#figure = { design, ...(await this.#build(drawing)) };
      held = false;
    }
    const ends = [drawing.x.ends, drawing.y.ends];
    if (!held) this.#ends = ends;
    this.outOfStep = String(ends) !== String(this.#ends);
    this.#drawing = drawing;
    this.#tip.hidden = true;

    const { plot, view } = this.#figure;
    const previousOutfit = this.#figure.outfit;
    dress(this.#figure, drawing, look(this.#holder), view.bbox.width < NARROW_WIDTH);
    const { left, right, top, bottom, width, height } = view.frame.bbox;
    if (!width || !height) return;
    this.#figure.size = `${width} ${height}`;
    const [xEnds, yEnds] = drawing.equal ? equalised(...this.#ends, width, height) : this.#ends;
    this.#x = new Scale(drawing.x, xEnds, left, right);
    this.#y = new Scale(drawing.y, yEnds, bottom, top);
    plot.x_range.setv({ start: xEnds[0] * this.#x.unit, end: xEnds[1] * this.#x.unit });
    plot.y_range.setv({ start: yEnds[0] * this.#y.unit, end: yEnds[1] * this.#y.unit });
    const columns = gather(drawing.marks, this.#handles, this.#x, this.#y, look(this.#holder));
    await paintColumns(view, columns, this.#figure.outfit !== previousOutfit);
  }

  get #handles() {
    return [...this.#holder.parentNode.querySelectorAll(".handle")];
  }

  /** Whether the axes have been laid out, so that `locate` can be called. */
  get ready() {
    return Boolean(this.#x);
  }

  get showsTip() {
    return !this.#tip.hidden;
  }

  /** The values under a point of the window. */
  locate(clientX, clientY) {
    const { left, top } = this.#holder.getBoundingClientRect();
    const within = (scale, pixel) => scale.value(Math.max(Math.min(scale.from, scale.to), Math.min(Math.max(scale.from, scale.to), pixel)));
    return [within(this.#x, clientX - left), within(this.#y, clientY - top)];
  }

  placeHandles() {
    if (!this.#x) return;
    for (const handle of this.#holder.parentNode.querySelectorAll(".handle, .guess")) {
      const [left, top] = [this.#x.pixel(Number(handle.dataset.x)), this.#y.pixel(Number(handle.dataset.y))];
      const inside = (pixel, size) => `clamp(0px, ${pixel}px, ${size})`;
      handle.style.cssText = `display:block;left:${inside(left, "100%")};top:${inside(top, "100%")};color:${look(this.#holder).colour(handle.dataset.colour)}`;
    }
  }

  copyTo(pen) {
    const { left, top, width, height } = this.#holder.getBoundingClientRect();
    if (!this.#figure) return;
    // Bokeh exports at the screen's resolution, and offers no other way to ask for the pen's.
    const real = Object.getOwnPropertyDescriptor(window, "devicePixelRatio");
    window.devicePixelRatio = pen.getTransform().a;
    try {
      pen.drawImage(this.#figure.view.export().canvas, left, top, width, height);
    } finally {
      Object.defineProperty(window, "devicePixelRatio", real);
    }
  }

  remove() {
    this.#removeFigure();
    this.#tip.remove();
    this.#holder.onpointermove = this.#holder.onpointerdown = this.#holder.onpointerleave = null;
  }

  #removeFigure() {
    this.#figure?.view.remove();
    this.#figure = this.#x = null;
  }

  async #build(drawing) {
    await font;
    const scales = [drawing.x, drawing.y].map(({ scale }) => (scale === "log" ? "log" : "linear"));
    const document = Bokeh.require("document").Document.from_json(templates[scales.join(" ")]);
    const named = (name) => document.get_model_by_name(name);
    const plot = named("plot");
    const figure = {
      plot,
      renderers: Object.fromEntries(plot.renderers.map((renderer) => [renderer.name, renderer])),
      axes: ["x", "y"].map((name, index) => ({ axis: named(name), grid: named(`${name} grid`), styles: plot.tags[index] })),
    };
    plot.tags = [];
    if (drawing.bare) plot.setv({ below: [], left: [], center: [] });
    const any = new Scale({}, [0, 1], 0, 1);
    for (const [name, data] of Object.entries(gather([], [], any, any, look(this.#holder)))) figure.renderers[name].data_source.data = data;
    dress(figure, drawing, look(this.#holder), this.#holder.offsetWidth < NARROW_WIDTH);
    figure.view = await buildFigureView(plot, this.#holder);
    // Longer tick labels shrink the frame, which moves everything that is measured in pixels.
    for (const side of ["inner_width", "inner_height"]) {
      plot.properties[side].change.connect(() => {
        if (this.#figure?.size !== `${plot.inner_width} ${plot.inner_height}`) queueMicrotask(this.#resized);
      });
    }
    return figure;
  }

  #showTip({ clientX, clientY }) {
    if (!this.#x) return;
    const box = this.#holder.getBoundingClientRect();
    let nearest = { distance: TIP_REACH };
    for (const { x, y, tips } of this.#drawing.marks) {
      tips?.forEach((text, index) => {
        const [left, top] = [this.#x.pixel(x[index]), this.#y.pixel(y[index])];
        const distance = Math.hypot(box.left + left - clientX, box.top + top - clientY);
        if (distance <= nearest.distance) nearest = { distance, text, left, top };
      });
    }
    this.#tip.hidden = !nearest.text;
    if (!nearest.text) return;
    this.#tip.textContent = nearest.text;
    this.#tip.style.cssText = `left:${nearest.left}px;top:${nearest.top}px;translate:${(-100 * nearest.left) / box.width}% -135%`;
  }
}

/** Give the figure the theme's colours and the drawing's axes, if they have changed. */
function dress(figure, { x, y, bare, marks }, theme, isNarrow) {
  const ramp = marks.find((mark) => mark.palette)?.palette;
  const outfit = JSON.stringify([ramp, isNarrow, ...[x, y].map(({ label, style, ticks }) => [label, style, ticks])]);
  if (figure.look === theme && figure.outfit === outfit) return;
  Object.assign(figure, { look: theme, outfit });
  const { colour, type, weight } = theme;
  const room = ({ label, ticks }, forTicks) => Math.round((4 + (label ? 20 : 0) + (ticks?.length === 0 ? 0 : forTicks)) * weight);
  figure.plot.setv(
    bare
      ? { min_border: 0 }
      : { min_border_left: room(y, isNarrow ? 20 : 36), min_border_bottom: room(x, 19), min_border_top: Math.round(type / 2), min_border_right: Math.round(type) },
  );
  figure.renderers.labels.glyph.setv({ text_font: { value: `"${FONT}"` }, text_font_style: { value: "600" }, background_fill_color: { value: colour("paper") } }, { silent: true });
  if (ramp) figure.renderers.heatmap.glyph.color_mapper.palette = palette(ramp, theme);
  if (bare) return;
  [x, y].forEach(({ label, style, ticks }, index) => {
    const { axis, grid, styles } = figure.axes[index];
    const [ticker, formatter] = styles[style];
    if (ticks) ticker.ticks = ticks.map(([at]) => new Scale([x, y][index], [1, 2], 0, 1).unit * at);
    const text = (part, size) => ({
      [`${part}_text_color`]: colour("muted"), [`${part}_text_font`]: `"${FONT}"`, [`${part}_text_font_size`]: `${size}px`,
    });
    axis.setv({
      ticker, formatter, axis_label: label || null,
      major_label_overrides: new Map(ticks?.map(([, name], at) => [ticker.ticks[at], name])),
      axis_line_color: index ? null : colour("noise"), major_tick_line_color: index ? null : colour("noise"),
      ...text("major_label", Math.round(type * 0.94)), ...text("axis_label", Math.round(type)),
    });
    grid.setv({ grid_line_color: index && !ramp ? colour("grid") : null, grid_line_alpha: 0.7 });
  });
}
