// Predictions: take a guess, reveal the answer beside it, and put the figure in the revealed state.
import { element } from "svd-lab/dom.js";
import { findFigure } from "svd-lab/page/figures.js";

/** @param {Document | HTMLElement} container */
export function startPredictions(container) {
  for (const prediction of /** @type {NodeListOf<HTMLElement>} */ (container.querySelectorAll(".predict"))) {
    prediction.dataset.started = "";
    const form = getForm(prediction);
    prediction.querySelector(":scope > details > summary")?.addEventListener("click", () => reveal(prediction, ""), { once: true });
    if (form?.dataset.kind === "point") bindPointPicker(prediction, form);
    form?.addEventListener("submit", (event) => {
      event.preventDefault();
      const guess = String(new FormData(form).get("guess") ?? form.dataset.guess ?? "").trim();
      if (!guess) return /** @type {HTMLElement} */ (form.querySelector(".pick")).click();
      showGuess(prediction, guess);
      reveal(prediction, guess);
      const comparison = /** @type {HTMLElement} */ (form.querySelector(".comparison"));
      comparison.tabIndex = -1;
      comparison.focus({ preventScroll: true });
    });
  }
}

/** @param {HTMLElement} prediction */
const getForm = (prediction) => /** @type {HTMLFormElement | null} */ (prediction.querySelector(":scope > form[data-kind]"));

/**
 * @param {HTMLElement} prediction
 * @param {HTMLFormElement} form
 */
function bindPointPicker(prediction, form) {
  const button = /** @type {HTMLButtonElement} */ (form.querySelector(".pick"));
  button.onclick = async () => {
    const figure = findFigure(prediction);
    if (!figure) return;
    button.textContent = "Now pick a spot";
    figure.scrollIntoView();
    await figure.mounted;
    /** @type {number[] | null} */
    const point = await figure.mount.pickPoint(Number(form.dataset.canvasIndex));
    if (point) form.dataset.guess = point.map((coordinate) => Number(coordinate.toPrecision(3))).join(", ");
    button.textContent = form.dataset.guess ? "Move your guess" : "Mark your guess";
    if (point) /** @type {HTMLElement} */ (form.querySelector("button:not([type])")).focus();
  };
}

/**
 * Any guess, or none, completes a prediction, so the attempt is always right.
 * @param {HTMLElement} prediction
 * @param {string} guess
 */
function reveal(prediction, guess) {
  prediction.dataset.revealed = "";
  prediction.dispatchEvent(new CustomEvent("attempt", { bubbles: true, detail: { right: true, answer: guess } }));
  const figure = findFigure(prediction);
  if (!figure || !prediction.dataset.revealedState) return;
  if (prediction.closest(".staged")?.contains(figure.widget)) {
    prediction.dispatchEvent(new Event("revealed", { bubbles: true }));
  } else {
    const state = JSON.parse(prediction.dataset.revealedState);
    figure.showState(state);
    figure.setValues(state.values);
  }
}

/**
 * Show `guess` beside the answer, and open the explanation.
 * @param {HTMLElement} prediction
 * @param {string} guess A choice's value, a number as typed, or "x, y".
 */
function showGuess(prediction, guess) {
  const form = /** @type {HTMLFormElement} */ (getForm(prediction));
  const content = form.dataset.kind === "choice" ? compareChoice(form, guess) : compareNumbers(form, guess);
  form.querySelector(".comparison")?.replaceChildren(...content);
  for (const input of form.querySelectorAll("input")) input.disabled = true;
  prediction.dataset.guessed = "";
  prediction.querySelector(":scope > details")?.setAttribute("open", "");
}

/**
 * @param {HTMLFormElement} form
 * @param {string} guess
 */
function compareChoice(form, guess) {
  let isRight = false;
  for (const option of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll(".option"))) {
    const [isChosen, isAnswer] = [option.querySelector("input")?.value === guess, option.dataset.right === "true"];
    if (!isChosen && !isAnswer) continue;
    isRight ||= isChosen && isAnswer;
    option.classList.add("judged");
    const tag = isChosen && isAnswer ? "Your guess ✓" : isChosen ? "Your guess" : "The answer";
    option.querySelector("label")?.append(element("b", { className: "option-tag" }, tag));
    const explanation = /** @type {HTMLElement} */ (option.querySelector(".why"));
    explanation.hidden = !explanation.childElementCount;
  }
  return [element("p", { className: "verdict" }, isRight ? "✓ You called it." : "Not this time. Here is what happens.")];
}

/**
 * @param {HTMLFormElement} form
 * @param {string} guess
 */
function compareNumbers(form, guess) {
  const { kind, answers = "", answerText = "", unit = "", tolerance } = form.dataset;
  const coordinates = guess.split(",").map(parseNumber);
  /** @type {number[]} */
  const distances = JSON.parse(answers).map((/** @type {number[]} */ answer) => Math.hypot(...answer.map((value, axis) => value - coordinates[axis])));
  const isClose = Math.min(...distances) <= Number(tolerance) * (1 + 1e-9);
  const suffix = /^\p{L}/u.test(unit) ? ` ${unit}` : unit;
  const guessText = kind === "point" ? `(${guess})` : guess.replace("%", "") + suffix;
  const createCell = (/** @type {string} */ label, /** @type {string} */ text) => element("p", {}, element("span", {}, label), " ", element("b", {}, text));
  const verdict = isClose ? "✓ Close enough." : "Not this time. Here is why.";
  return [
    createCell("Your guess", guessText.replaceAll("-", "−")),
    createCell("The answer", answerText + suffix),
    tolerance ? element("p", { className: "verdict" }, verdict) : "",
  ];
}

/** @param {string} text A decimal or a fraction, as the input's pattern allows. */
function parseNumber(text) {
  const [numerator, denominator = 1] = text.replace("−", "-").split("/").map(parseFloat);
  return numerator / denominator;
}
