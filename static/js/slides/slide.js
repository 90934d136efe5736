// One slide: an element of the page, and the steps and reveals that a clicker goes through within it.
import { showVerdict } from "svd-lab/page/questions.js";

// In an example, a displayed formula appears with the sentence that leads to it.
const FRAGMENTS = ".fragment, .example > :not(.box-title, .box-title + *, p + .display), :is(.summary, .mistakes) > ul > li:not(:first-child)";
const ANSWERS = ".predict, .question, .exercise, .recall";
const LESSON_BLOCKS = `.staged, .placement, .formula, .example, .summary, .mistakes, ${ANSWERS}`;
const MIN_TEXT_SCALE = 0.55;

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export const queryAll = (parent, selector) => [.../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll(selector))];

export class Slide {
  /**
   * @param {HTMLElement} root
   * @param {string} title
   * @param {HTMLElement | null} aside A prediction that is shown beside the figure in `root`.
   */
  constructor(root, title, aside = null) {
    this.root = root;
    this.title = title;
    this.aside = aside;
    this.minutes = Number(root.dataset.minutes ?? 0);
    this.steps = queryAll(root, ".figure-step");
  }

  get stepIndex() {
    return this.steps.findIndex((step) => step.ariaCurrent);
  }

  /** The fragments and answers of the current step, in reading order. */
  get #revealables() {
    const scope = this.aside ?? this.root;
    const elements = [...(scope.matches(ANSWERS) ? [scope] : []), ...queryAll(scope, `${FRAGMENTS}, ${ANSWERS}`)];
    return elements.filter((element) => !element.closest(".figure-step:not([aria-current])"));
  }

  /** @param {"start" | "end" | "current"} position */
  show(position) {
    this.root.classList.add("slide");
    this.root.classList.toggle("with-aside", Boolean(this.aside));
    this.aside?.classList.add("slide-aside");
    if (!this.root.matches(".deck-slide")) this.root.dataset.title = this.title;
    this.root.closest("details")?.setAttribute("open", "");
    for (const placement of [this.root, ...queryAll(this.root, ".placement")]) {
      placement.classList.toggle("filling", placement.matches(":not(.staged) > .placement:not(.problem-placement)"));
    }
    if (position !== "current") this.selectStep(position === "start" ? 0 : this.steps.length - 1);
    if (position !== "end") {
      for (const fragment of queryAll(this.root, FRAGMENTS)) setRevealed(fragment, false);
      for (const answer of this.#revealables.filter((element) => !element.matches(".predict"))) setRevealed(answer, false);
    }
    this.fitText();
  }

  hide() {
    this.root.classList.remove("slide", "filling", "with-aside");
    this.aside?.classList.remove("slide-aside");
    for (const placement of queryAll(this.root, ".filling")) placement.classList.remove("filling");
    for (const fragment of queryAll(this.root, FRAGMENTS)) setRevealed(fragment, true);
  }

  /** @param {number} index */
  selectStep(index) {
    if (index !== this.stepIndex) /** @type {HTMLElement | null} */ (this.steps[index]?.querySelector(".step-number"))?.click();
  }

  /** Whether `advance` would stay on this slide. */
  get hasMore() {
    return this.stepIndex < this.steps.length - 1 || !this.#revealables.every(isRevealed);
  }

  advance() {
    const element = this.#revealables.find((element) => !isRevealed(element));
    if (element) setRevealed(element, true);
    else this.selectStep(this.stepIndex + 1);
    this.fitText();
    element?.scrollIntoView({ block: "nearest" });
  }

  /** Undo one `advance`, and return whether there was one. A prediction stays revealed, since later steps build on it. */
  retreat() {
    const element = this.#revealables.findLast((element) => isRevealed(element) && !element.matches(".predict"));
    if (element) setRevealed(element, false);
    else if (this.stepIndex > 0) this.selectStep(this.stepIndex - 1);
    else return false;
    this.fitText();
    return true;
  }

  /** Reduce the font size until the text fits. Below `MIN_TEXT_SCALE` it scrolls. */
  fitText() {
    const box = /** @type {HTMLElement} */ (this.aside ?? this.root.querySelector(".figure-steps") ?? this.root.querySelector(".slide-body") ?? this.root);
    if (box.matches(".placement:not(.problem-placement)")) return;
    const displays = queryAll(box, ".display");
    const isOverflowing = () => box.scrollHeight > box.clientHeight + 1 || displays.some((display) => display.scrollWidth > display.clientWidth + 1);
    for (let scale = 1; scale >= MIN_TEXT_SCALE; scale -= 0.05) {
      box.style.setProperty("--text-scale", scale.toFixed(2));
      if (!isOverflowing()) break;
    }
  }
}

/** @param {HTMLElement} element */
function isRevealed(element) {
  if (element.matches(".predict, .question")) return "revealed" in element.dataset;
  if (element.matches(ANSWERS)) return Boolean(element.querySelector(":scope > details[open]"));
  return !("pending" in element.dataset);
}

/**
 * @param {HTMLElement} element
 * @param {boolean} revealed
 */
function setRevealed(element, revealed) {
  if (element.matches(".predict")) revealPrediction(element);
  else if (element.matches(".question")) {
    element.toggleAttribute("data-revealed", revealed);
    const radios = /** @type {HTMLInputElement[]} */ (queryAll(element, "[type=radio]"));
    for (const radio of radios) radio.checked = revealed && Boolean(radio.closest('.option[data-right="true"]'));
    showVerdict(element);
  } else if (element.matches(ANSWERS)) element.querySelector(":scope > details")?.toggleAttribute("open", revealed);
  else element.toggleAttribute("data-pending", !revealed);
}

/**
 * Submit the room's guess if one was entered. The reveal is not recorded as the presenter's own progress.
 * @param {HTMLElement} prediction
 */
function revealPrediction(prediction) {
  const controller = new AbortController();
  addEventListener("attempt", (event) => event.stopImmediatePropagation(), { capture: true, signal: controller.signal });
  const form = /** @type {HTMLFormElement | null} */ (prediction.querySelector(":scope > form"));
  if (form?.checkValidity() && (new FormData(form).get("guess") || form.dataset.guess)) form.requestSubmit();
  else queryAll(prediction, ":scope > details > summary")[0].click();
  controller.abort();
}

/** List a deck's slides or, on a lesson's page, one slide for each figure, formula, example and question. */
export function listSlides() {
  const sections = queryAll(document, ".deck-slide");
  if (sections.length) return sections.map((section) => new Slide(section, section.querySelector(".slide-title")?.textContent ?? ""));
  const slides = [];
  let title = "";
  for (const block of queryAll(document, `main :is(h1, h2, ${LESSON_BLOCKS})`)) {
    const container = block.parentElement?.closest(`${LESSON_BLOCKS}, .teaching`);
    const isNestedFigure = block.matches(".staged, :not(.staged) > .placement") && !block.closest(".teaching");
    if (container && !isNestedFigure) continue;
    if (block.matches("h1, h2")) {
      title = block.textContent ?? "";
      continue;
    }
    const figure = block.matches(".predict") ? document.getElementById(block.dataset.figure ?? "")?.closest(":not(.staged) > .placement") : null;
    slides.push(figure ? new Slide(/** @type {HTMLElement} */ (figure), title, block) : new Slide(block, title));
  }
  return slides;
}
