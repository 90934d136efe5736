// Present mode: a deck, or a lesson as slides. ?present=2 opens a lesson at its second widget, and ?slide=2 at a slide.
import { element } from "svd-lab/dom.js";
import { printHandout } from "svd-lab/slides/handout.js";
import { Notes } from "svd-lab/slides/notes.js";
import { Pen } from "svd-lab/slides/pen.js";
import { PresenterWindow } from "svd-lab/slides/presenter-window.js";
import { listSlides } from "svd-lab/slides/slide.js";

const html = document.documentElement;
const USES_ARROWS = "input, select, textarea, .handle, .sheet, .picker, [data-orbit]";
const DRAGGED_CONTROLS = "input:is([type=range], [type=radio], [type=checkbox]), .handle, [data-orbit]";

/** Whether the key is part of what is being typed. A number may hold a point, or letters as in "sqrt" and "sin". */
function isTyped({ target, key }) {
  if (!target.matches("[role=spinbutton]")) return target.matches("input:is([type=text], [type=search]), textarea");
  return !/^[nbt]$/i.test(key) || /[a-z\\]$/i.test(target.value.slice(0, target.selectionStart));
}

export function startPresenting() {
  const isDeck = document.body.classList.contains("deck");
  const slides = listSlides();
  const widgetSlides = slides.filter(({ root, aside }) => !aside && root.matches(".staged, .placement:not(.problem-placement)"));
  const notes = new Notes(slides);
  const pen = new Pen();
  const presenterWindow = new PresenterWindow(slides, notes);
  const opener = document.querySelector(".present-button");
  const createButton = (label, onclick) => element("button", { type: "button", className: "button", onclick }, label);
  const counter = element("span", { role: "status" });
  const numbersButton = createButton("", toggleNumbers);
  const penButton = createButton("Pen (P)", togglePen);
  const eraseButton = createButton("Erase (E)", () => pen.eraseLayer());
  const notesPanel = element("aside", { className: "present-notes notes-body", ariaLabel: "Notes", tabIndex: 0, hidden: true });
  const bar = element(
    "nav", { className: "present-bar", ariaLabel: "Presentation" },
    createButton("← Back", retreat), counter, createButton("Next →", advance), numbersButton, penButton, eraseButton,
    createButton("Presenter (S)", openPresenterWindow), createButton("Full screen (F)", toggleFullscreen),
    createButton(isDeck ? "Handout (Esc)" : "Exit (Esc)", stop),
  );
  let slideIndex = -1;
  let stopsWithFullscreen = true; // in full screen, Esc reaches the page only as a fullscreenchange

  function showNumbers(shown) {
    html.dataset.present = shown ? "revealed" : "hidden";
    numbersButton.textContent = shown ? "Hide numbers (N)" : "Reveal numbers (N)";
    dispatchEvent(new Event("restyle"));
  }

  function toggleNumbers() {
    showNumbers(html.dataset.present !== "revealed");
  }

  function togglePen() {
    pen.isActive = !pen.isActive;
    penButton.ariaPressed = pen.isActive;
  }

  function toggleNotes() {
    notesPanel.hidden = !notesPanel.hidden;
    updateStatus();
  }

  function leaveFullscreen() {
    if (!document.fullscreenElement) return;
    stopsWithFullscreen = false;
    document.exitFullscreen().catch(() => {});
  }

  function toggleFullscreen() {
    if (document.fullscreenElement) leaveFullscreen();
    else html.requestFullscreen?.().catch(() => {});
  }

  function openPresenterWindow() {
    leaveFullscreen(); // a browser leaves full screen when a window opens
    const buttons = [createButton("← Back", retreat), createButton("Next →", advance), createButton("Numbers (N)", toggleNumbers)];
    const isOpen = presenterWindow.open(buttons, handleKey);
    notesPanel.hidden = true;
    updateStatus();
    if (!isOpen) counter.textContent = "Allow pop-up windows for this site, then press S again.";
  }

  function updateStatus() {
    const slide = slides[slideIndex];
    if (!slide) return;
    counter.textContent = `${slideIndex + 1} of ${slides.length}`;
    bar.style.setProperty("--progress", (slideIndex + 1) / slides.length);
    notesPanel.replaceChildren(...(notesPanel.hidden ? [] : notes.renderNotes(slide)));
    presenterWindow.update(slideIndex);
  }

  function writeAddress() {
    const url = new URL(location);
    const widgetIndex = widgetSlides.indexOf(slides[slideIndex]);
    for (const name of ["present", "slide"]) url.searchParams.delete(name);
    if (widgetIndex >= 0) url.searchParams.set("present", widgetIndex + 1);
    else if (slideIndex >= 0) url.searchParams.set("slide", slideIndex + 1);
    else if (isDeck) url.searchParams.set("present", 0);
    history.replaceState(history.state, "", url);
  }

  function showSlide(index, position = "start") {
    if (!slides[index]) return;
    if (slideIndex < 0) document.body.append(pen.overlay, notesPanel, bar);
    slides[slideIndex]?.hide();
    slideIndex = index;
    html.dataset.present = "hidden";
    slides[index].show(position);
    showNumbers(slides[index].root.dataset.numbers === "revealed");
    notesPanel.hidden = true;
    pen.showLayer(index);
    writeAddress();
    updateStatus();
  }

  function advance() {
    if (slides[slideIndex]?.hasMore) slides[slideIndex].advance();
    else if (slideIndex >= 0) return showSlide(slideIndex + 1);
    updateStatus();
  }

  function retreat() {
    if (slides[slideIndex]?.retreat()) updateStatus();
    else showSlide(slideIndex - 1, "end");
  }

  function stop() {
    if (slideIndex < 0) return;
    const slide = slides[slideIndex];
    slide.hide();
    slideIndex = -1;
    writeAddress();
    if (pen.isActive) togglePen();
    for (const overlay of [pen.overlay, notesPanel, bar]) overlay.remove();
    delete html.dataset.present;
    dispatchEvent(new Event("restyle"));
    opener.focus({ preventScroll: true });
    slide.root.scrollIntoView();
    leaveFullscreen();
  }

  // Clickers send Page Down and Page Up, "b" or "." for their third button, and F5 to start the show.
  function handleKey(event) {
    if (slideIndex < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    const { target } = event;
    const key = event.key.toLowerCase();
    const isProjector = target.ownerDocument === document;
    const dialog = document.querySelector("dialog[open]");
    const isPageKey = ["pagedown", "pageup"].includes(key);
    if (dialog && !isPageKey) return;
    // Once a value is entered, the keys belong to the presentation again.
    if (key === "enter" && !event.isComposing && target.matches("input[data-box]")) target.blur();
    const actions = {
      pagedown: advance, pageup: retreat,
      ...(!target.matches(USES_ARROWS) && {
        arrowright: advance, arrowleft: retreat, home: () => showSlide(0), end: () => showSlide(slides.length - 1),
      }),
      ...(!target.matches(`${USES_ARROWS}, button, summary, [role=button]`) && { " ": advance }),
      ...(!isTyped(event) && { n: toggleNumbers, b: toggleNumbers, ".": toggleNumbers, p: togglePen, e: eraseButton.onclick }),
      ...(isProjector ? { escape: stop, f5: toggleFullscreen } : { f5: () => {} }),
      ...(isProjector && !isTyped(event) && { t: toggleNotes, s: openPresenterWindow, f: toggleFullscreen }),
    };
    if (!actions[key]) return;
    event.preventDefault();
    event.stopPropagation();
    dialog?.close();
    if (isPageKey) target.blur();
    actions[key]();
  }

  opener.onclick = () => {
    showSlide(0, isDeck ? "start" : "current");
    html.requestFullscreen?.().catch(() => {});
  };
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement && stopsWithFullscreen) stop();
    stopsWithFullscreen = true;
  });
  addEventListener("keydown", handleKey, { capture: true });
  // Some clickers send arrow keys, which a control would keep after the pointer has used it.
  addEventListener("click", ({ detail: clickCount }) => {
    if (slideIndex < 0 || !clickCount) return;
    if (document.activeElement.matches(DRAGGED_CONTROLS)) document.activeElement.blur();
  });
  const fitText = () => slides[slideIndex]?.fitText();
  for (const type of ["resize", "toggle", "submit"]) addEventListener(type, () => requestAnimationFrame(fitText), { capture: true });
  document.fonts.addEventListener("loadingdone", fitText);

  if (isDeck) {
    const printDeck = () => {
      stop();
      printHandout(slides);
    };
    document.querySelector(".print-button").onclick = printDeck;
    addEventListener("keydown", (event) => {
      if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      printDeck();
    }, { capture: true });
    slides.forEach(({ root }, index) => (root.querySelector(".slide-number").onclick = () => showSlide(index)));
  }

  const query = new URLSearchParams(location.search);
  const selectByNumber = (list, text) => list[Math.min(Math.max(parseInt(text) || 1, 1), list.length) - 1];
  if (["0", "false"].includes(query.get("present"))) return;
  if (isDeck || query.has("slide")) showSlide(slides.indexOf(selectByNumber(slides, query.get("slide"))), "current");
  else if (query.has("present")) showSlide(Math.max(slides.indexOf(selectByNumber(widgetSlides, query.get("present"))), 0), "current");
}
