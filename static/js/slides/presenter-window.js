// A second window with the notes, the next slide and a clock. The presenting page fills it, so it needs no session.
import { element } from "svd-lab/dom.js";
import { queryAll } from "svd-lab/slides/slide.js";
import { figureCanvas } from "svd-lab/widget/snapshot.js";

/** @typedef {import("svd-lab/slides/slide.js").Slide} Slide */

/** @param {number} seconds */
const formatDuration = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** @param {Slide[]} slides */
const sumSeconds = (slides) => 60 * slides.reduce((sum, slide) => sum + slide.minutes, 0);

export class PresenterWindow {
  /** @type {Window | null} */
  #popup = null;
  #slides;
  #notes;
  #slideIndex = 0;
  #startTime = 0;
  /** @type {Record<string, HTMLElement>} */
  #fields = {};

  /**
   * @param {Slide[]} slides
   * @param {import("svd-lab/slides/notes.js").Notes} notes
   */
  constructor(slides, notes) {
    this.#slides = slides;
    this.#notes = notes;
    addEventListener("pagehide", () => this.#popup?.close());
  }

  /**
   * Return false if the browser blocks the window.
   * @param {HTMLElement[]} buttons
   * @param {(event: KeyboardEvent) => void} handleKey
   */
  open(buttons, handleKey) {
    if (this.#popup && !this.#popup.closed) {
      this.#popup.focus();
      return true;
    }
    const popup = (this.#popup = globalThis.open("", "", "popup,width=1100,height=700"));
    if (!popup) return false;
    popup.document.write("<!doctype html>"); // an empty window is otherwise in quirks mode
    popup.document.close();
    const { head, body, documentElement } = popup.document;
    documentElement.lang = document.documentElement.lang;
    documentElement.dataset.theme = document.documentElement.dataset.theme;
    const { href, sheet } = /** @type {HTMLLinkElement} */ (document.querySelector("link[href$='site.css']"));
    head.append(element("title", {}, `Presenter · ${document.title}`), element("link", { rel: "stylesheet", href }));
    // An export's service worker does not control this window, so offline the link fails and only this copy applies.
    const rules = [...(sheet?.cssRules ?? [])].filter((rule) => !(rule instanceof CSSFontFaceRule));
    head.prepend(element("style", {}, rules.map((rule) => rule.cssText).join("\n")));
    head.append(element("base", { target: "_blank" })); // a link in the notes must not replace this window

    const names = ["position", "elapsed", "schedule", "time", "notes", "upcoming", "preview"];
    const fields = (this.#fields = Object.fromEntries(names.map((name) => [name, element("div", { className: `presenter-${name}` })])));
    const restartClock = () => {
      this.#startTime = Date.now();
      this.#updateClock();
    };
    const restartButton = element("button", { type: "button", className: "button", onclick: restartClock }, "Restart the clock");
    body.className = "presenter";
    body.append(
      element("header", {}, fields.elapsed, fields.schedule, restartButton, fields.time),
      element("main", {}, fields.position, this.#notes.needsFile ? this.#createFileChooser() : "", fields.notes),
      element("aside", {}, fields.upcoming, fields.preview),
      element("footer", {}, ...buttons),
    );
    this.#startTime ||= Date.now();
    popup.addEventListener("keydown", handleKey, { capture: true });
    popup.setInterval(() => this.#updateClock(), 500);
    return true;
  }

  /** @param {number} slideIndex */
  update(slideIndex) {
    this.#slideIndex = slideIndex;
    if (!this.#popup || this.#popup.closed) return;
    const [slide, nextSlide] = this.#slides.slice(slideIndex);
    const { position, notes, upcoming, preview } = this.#fields;
    const step = slide.steps.length > 1 ? `, step ${slide.stepIndex + 1} of ${slide.steps.length}` : "";
    position.replaceChildren(element("p", {}, `Slide ${slideIndex + 1} of ${this.#slides.length}${step}`), element("h1", {}, slide.title));
    notes.replaceChildren(...this.#notes.renderNotes(slide));
    upcoming.textContent = `${slide.hasMore ? "There is more on this slide. " : ""}${nextSlide ? "Next slide:" : "This is the last slide."}`;
    preview.replaceChildren(nextSlide ? renderPreview(nextSlide) : "");
    preview.inert = true;
    this.#updateClock();
  }

  #updateClock() {
    const { elapsed, schedule, time } = this.#fields;
    const seconds = (Date.now() - this.#startTime) / 1000;
    const [dueSeconds, totalSeconds] = [sumSeconds(this.#slides.slice(0, this.#slideIndex + 1)), sumSeconds(this.#slides)];
    elapsed.textContent = formatDuration(seconds);
    elapsed.toggleAttribute("data-late", totalSeconds > 0 && seconds > dueSeconds);
    schedule.textContent = totalSeconds ? `Leave this slide by ${formatDuration(dueSeconds)} of ${formatDuration(totalSeconds)}` : "";
    time.textContent = new Date().toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  }

  #createFileChooser() {
    const input = element("input", { type: "file", accept: ".md,.txt" });
    const message = element("span", { role: "alert", className: "invalid" });
    const label = element("label", { className: "aside" }, "Your notes are not published. To read them here, choose their Markdown file.", input, message);
    input.onchange = async () => {
      if (!input.files.length) return;
      try {
        await this.#notes.loadFile(input.files[0]);
        label.remove();
        this.update(this.#slideIndex);
      } catch (error) {
        message.textContent = /** @type {Error} */ (error).message;
      }
    };
    return label;
  }
}

/**
 * Copy a slide, with an image in place of each live figure.
 * @param {Slide} slide
 */
function renderPreview(slide) {
  const source = slide.aside ?? slide.root;
  const preview = element("div", {}, source.matches(".deck-slide") ? "" : element("h2", {}, slide.title), source.cloneNode(true));
  const widgets = /** @type {(HTMLElement & { mount?: any })[]} */ (queryAll(source, ".widget"));
  queryAll(preview, ".placement").forEach((placement, index) => {
    const mount = widgets[index]?.mount;
    if (mount?.stage.canvases.length && mount.stage.complete) placement.replaceWith(figureCanvas(mount));
  });
  for (const step of queryAll(preview, ".figure-step").slice(1)) step.remove();
  for (const staged of queryAll(preview, ".staged")) staged.className = "";
  return preview;
}
