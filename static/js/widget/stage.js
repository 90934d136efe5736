// The part of a widget that each frame replaces: its words, its numbers and its canvases.
import { isMasked, maskContent, maskDrawing } from "svd-lab/widget/masking.js";
import { morphChildren } from "svd-lab/widget/morph.js";
import { PartFilter } from "svd-lab/widget/parts.js";

export class Stage {
  #element;
  #drawings = [];
  #painters = new Map(); // canvas element -> { kind, painter, drawing }
  #html = null;
  #masked = false;
  #held = null;
  #painting = false;
  #again = false;
  #widths = new WeakMap(); // canvas element -> CSS pixels
  #resizes = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) this.#widths.set(target, contentRect.width);
    this.redraw(entries.map((entry) => entry.target));
  });

  /** Resolves once all that has been shown is handed to its painter. */
  drawn = Promise.resolve();

  parts = new PartFilter();

  constructor(element) {
    this.#element = element;
  }

  get canvases() {
    return [...this.#element.querySelectorAll(".canvas")];
  }

  /** Whether every canvas has been drawn. */
  get complete() {
    return this.canvases.every((canvas) => this.painter(canvas) && this.painter(canvas).ready !== false);
  }

  /** The width of the widest picture on screen, in device pixels, or undefined if there is none. */
  get pictureWidth() {
    const widths = [...this.#painters].map(([canvas, { kind }]) => (kind === "picture" && this.#widths.get(canvas)) || 0);
    return Math.max(0, ...widths) * devicePixelRatio || undefined;
  }

  painter(canvas) {
    return this.#painters.get(canvas)?.painter;
  }

  /** A null drawing means that the canvas keeps the one it has. */
  show(html, drawings) {
    this.#html = html;
    this.#showHtml();
    this.#drawings = drawings.map((drawing, index) => drawing ?? this.#drawings[index]);
    this.#schedule();
  }

  #showHtml() {
    const { content } = Object.assign(document.createElement("template"), { innerHTML: this.#html });
    this.#masked = isMasked(this.#element);
    if (this.#masked) maskContent(content);
    morphChildren(this.#element, content);
    this.parts.styleElements(this.#element);
  }

  /** Follow a change of theme or of present mode. */
  restyle() {
    if (this.#html && this.#masked !== isMasked(this.#element)) this.#showHtml();
    this.redraw();
  }

  applyParts() {
    this.parts.styleElements(this.#element);
    this.redraw();
  }

  redraw(canvases = this.canvases) {
    for (const canvas of canvases) if (this.#painters.has(canvas)) this.#painters.get(canvas).drawing = null;
    this.#schedule();
  }

  /** Freeze the axes of the plot being dragged on, and of those that ask for it, until `release`. */
  hold(canvas) {
    this.#held = { canvas };
  }

  release() {
    this.#held = null;
    this.redraw(this.canvases.filter((canvas) => this.painter(canvas)?.outOfStep));
  }

  #schedule() {
    this.#again = true;
    if (!this.#painting) this.drawn = this.#paintUntilCurrent();
  }

  async #paintUntilCurrent() {
    this.#painting = true;
    try {
      while (this.#again) {
        this.#again = false;
        for (const canvas of this.#painters.keys()) if (!canvas.isConnected) this.#discard(canvas);
        await Promise.all(this.canvases.map((canvas, index) => this.#paint(canvas, this.#drawings[index])));
      }
    } finally {
      this.#painting = false;
    }
  }

  async #paint(canvas, drawing) {
    if (!drawing) return;
    if (this.#painters.get(canvas)?.kind !== drawing.kind) {
      this.#discard(canvas);
      const { Painter } = await import(`svd-lab/draw/${drawing.kind}.js`);
      this.#painters.set(canvas, { kind: drawing.kind, painter: new Painter(canvas, () => this.redraw([canvas])) });
      this.#resizes.observe(canvas);
    }
    const entry = this.#painters.get(canvas);
    if (entry.drawing !== drawing) {
      entry.drawing = drawing;
      const styled = this.parts.styleDrawing(this.#masked ? maskDrawing(drawing) : drawing, canvas);
      await entry.painter.draw(styled, Boolean(this.#held && (drawing.hold || this.#held.canvas === canvas)));
    }
    entry.painter.placeHandles?.();
  }

  #discard(canvas) {
    this.#resizes.unobserve(canvas);
    this.painter(canvas)?.remove();
    this.#painters.delete(canvas);
  }
}
