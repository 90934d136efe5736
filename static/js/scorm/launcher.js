// The package's one SCO. It holds the platform's session while the learner moves between pages in its iframe.
import { fileUrl } from "../site.js";
import { Gradebook } from "./gradebook.js";
import { Platform } from "./platform.js";
import { ScormStorage } from "./storage.js";

/**
 * @typedef {object} Configuration From export/scorm_configuration.py.
 * @property {string} id
 * @property {string} start_path
 * @property {string[]} page_paths
 * @property {import("./gradebook.js").ScoredItem[]} items
 * @property {boolean} is_assignment
 * @property {boolean} shows_score
 */

const COMMIT_DELAY_MILLISECONDS = 2000; // for typing and scrolling; an answer is committed at once
const MAX_LOCATION_LENGTH = 255;

/** @param {string} selector */
const getElement = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
/** @type {Configuration} */
const configuration = JSON.parse(document.body.dataset.configuration ?? "");
const frame = /** @type {HTMLIFrameElement} */ (getElement("iframe"));

/** @param {string} text */
const showWarning = (text) => (getElement("[role=alert]").textContent = text);
/** @param {string} path */
const getPageUrl = (path) => fileUrl(path ? `${path}/index.html` : "index.html");

/** @param {Platform} platform */
function startSession(platform) {
  const student = { id: platform.getValue("cmi.core.student_id"), name: platform.getValue("cmi.core.student_name") };
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let commitTimer;
  const storage = new ScormStorage(configuration.id, student.id, () => (commitTimer ??= setTimeout(commit, COMMIT_DELAY_MILLISECONDS)));
  const gradebook = new Gradebook(configuration.items, storage, configuration.is_assignment);
  const storedPath = platform.getValue("cmi.core.lesson_location");
  const storedStatus = platform.getValue("cmi.core.lesson_status");
  let pagePath = storedPath && configuration.page_paths.includes(storedPath) ? storedPath : configuration.start_path;
  let status = ["completed", "passed", "failed"].includes(storedStatus) ? storedStatus : "incomplete";
  let bestPercentage = Number(platform.getValue("cmi.core.score.raw")) || 0;

  /** Return whether the platform has saved the current state. */
  function commit() {
    clearTimeout(commitTimer);
    commitTimer = undefined;
    if (platform.isFinished) return false;
    const { percentage, text, isComplete } = gradebook.computeState();
    bestPercentage = Math.max(bestPercentage, percentage);
    if (bestPercentage === 100 && status === "incomplete") status = "completed";
    const isSaved = platform.commitValues({
      "cmi.core.score.min": "0",
      "cmi.core.score.max": "100",
      "cmi.core.score.raw": String(bestPercentage),
      "cmi.core.lesson_status": status,
      "cmi.core.lesson_location": pagePath.slice(0, MAX_LOCATION_LENGTH),
      "cmi.suspend_data": text,
      "cmi.core.exit": "suspend", // also when complete: otherwise a platform may start a new attempt, at 0
    });
    if (configuration.shows_score) getElement("output").textContent = `Your score: ${bestPercentage}%`;
    if (!isSaved) showWarning("Your course has not received your latest work. Check your connection, then press Finish.");
    else if (!isComplete && !storage.isPersistent) showWarning("This browser blocks storage. Your score is saved, but long notes and older answers will not be.");
    else showWarning("");
    return isSaved;
  }

  const commitAfterHandlers = () => setTimeout(commit);

  /** @param {Window} page */
  function attachPage(page) {
    scormSession.scoreAnswers = undefined; // that of the previous page would never resolve
    page.addEventListener("attempt", commitAfterHandlers);
    pagePath = configuration.page_paths.find((path) => getPageUrl(path).pathname === page.location.pathname) ?? pagePath;
  }

  /** @type {import("../widget/learner-storage.js").ScormSession} */
  const scormSession = { storage, student, attachPage, commit };
  const finishButton = getElement("button");
  finishButton.hidden = false;
  finishButton.addEventListener("click", async () => {
    await scormSession.scoreAnswers?.();
    if (status === "incomplete") status = "completed";
    if (!commit()) return;
    platform.finishSession();
    frame.remove();
    finishButton.remove();
    getElement(".scorm-finished").hidden = false;
  });
  document.addEventListener("visibilitychange", () => document.hidden && commit());
  addEventListener("pagehide", () => {
    commit();
    platform.finishSession();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  gradebook.restoreState(platform.getValue("cmi.suspend_data"));
  commit();
  Object.assign(frame, { scormSession });
  const hash = gradebook.readRecord(pagePath.replace(/^lessons\//, "place/"))?.section ?? "";
  frame.src = Object.assign(getPageUrl(pagePath), { hash }).href;
}

const platform = Platform.connect();
if (platform) startSession(platform);
else {
  showWarning("No learning platform answered, so no score is being reported. Open this from your course.");
  frame.src = getPageUrl(configuration.start_path).href;
}
