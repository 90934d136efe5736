// An assignment's page: identifies the student, shows the problems that Python generates, and saves the submission.
import { element, saveFile } from "svd-lab/dom.js";
import { scormSession } from "svd-lab/widget/learner-storage.js";
import { createDraft } from "svd-lab/widget/problem-drafts.js";
import { ProblemForm, sendQuery } from "svd-lab/widget/problem.js";
import { getRecordPrefix, omitBlankAnswers, parseSubmission, readRecord, serializeSubmission, updateRecord } from "./records.js";

/** @typedef {import("./records.js").Student} Student */
/** @typedef {import("./records.js").Answers} Answers */
/** @typedef {import("../widget/problem.js").ProblemMount} ProblemMount */
/** @typedef {{id: string, kind: string, points: number}} AssignedProblem */

const MAX_FILE_BYTES = 1_000_000;

/** @param {string} selector @param {ParentNode} parent */
const getElement = (selector, parent = document) => /** @type {HTMLElement} */ (parent.querySelector(selector));
/** @param {string} selector */
const getInput = (selector) => /** @type {HTMLInputElement} */ (getElement(selector));

/** @type {{name: string, problems: AssignedProblem[], hints: boolean, solutions: boolean, feedback: boolean}} */
const assignment = JSON.parse(getElement("[data-assignment]").dataset.assignment ?? "");
const sections = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".assignment-problem"))];
const [identityForm, studentLine, handIn] = ["identity", "student", "hand-in"].map((name) => getElement(`.assignment-${name}`));
const [idInput, nameInput, fileInput] = ["[name=student-id]", "[name=student-name]", ".assignment-open input"].map(getInput);
const widget = /** @type {HTMLElement & {mount?: ProblemMount}} */ (getElement(".widget"));
/** @type {Promise<ProblemMount>} */
const mountReady = new Promise((resolve) => {
  const resolveIfMounted = () => widget.mount && resolve(widget.mount);
  widget.addEventListener("mounted", resolveIfMounted);
  resolveIfMounted();
});
/** @type {{student: Student, forms: ProblemForm[]} | undefined} */
let current;
let hasUnstoredAnswers = false;

/** @param {string} text */
const showError = (text) => (getElement(".assignment-error").textContent = text);

/** @param {string} text @param {string} warning */
function showHandInStatus(text, warning = "") {
  getElement("[role=status]", handIn).replaceChildren(text, warning && element("strong", {}, warning));
}

/** @param {AssignedProblem} problem @param {Student} student */
function buildQuery({ id, kind }, student) {
  const { name, hints, solutions, feedback } = assignment;
  return { assigned: { assignment: name, id, kind, student: student.id, hints, solutions, feedback, scored: Boolean(scormSession) } };
}

/** @param {string} key The storage key. @param {number} score */
const storeBestScore = (key, score) => updateRecord(key, { score: Math.max(score, readRecord(key).score ?? 0) });

/**
 * Mark each problem's answers, without showing feedback.
 * @param {Student} student
 * @param {Answers[]} answerSets In the order of the problems.
 */
async function markAllAnswers(student, answerSets) {
  const mount = await mountReady;
  return Promise.all(assignment.problems.map((problem, index) => sendQuery(mount, { ...buildQuery(problem, student), answers: answerSets[index] })));
}

/** @param {Student | undefined} student Undefined shows the identity form. */
function showStudent(student) {
  identityForm.hidden = Boolean(student);
  studentLine.hidden = !student || Boolean(scormSession);
  getElement("span", studentLine).textContent = student ? `${student.name} (${student.id})` : "";
  for (const section of [...sections, handIn]) section.hidden = true;
  history.replaceState({ ...history.state, student }, ""); // survives a reload, but not a new tab on a shared computer
  showHandInStatus("");
  current = student && { student, forms: [] };
  return current;
}

/**
 * Attach storage and marking to the form in `sections[index]`.
 * @param {ProblemMount} mount
 * @param {number} index
 * @param {string} key The storage key.
 * @param {object} query
 * @param {Answers | undefined} fileAnswers These replace the stored answers.
 */
function createProblemForm(mount, index, key, query, fileAnswers) {
  const { kind, points } = assignment.problems[index];
  const record = readRecord(key);
  const showBestScore = () => {
    const { score } = readRecord(key);
    const isShown = score !== undefined && assignment.feedback;
    getElement(".assignment-best", sections[index]).textContent = isShown ? `Best: ${Number((score * points).toFixed(2))} of ` : "";
  };
  /** @param {{answers: Answers, hintCount?: number}} draft */
  const saveDraft = ({ answers, hintCount }) => {
    if (getElement("[role=status]", handIn).textContent) showHandInStatus("", "You have made changes since saving. Save again before you hand in.");
    if (updateRecord(key, { answers: omitBlankAnswers(answers), hintCount })) return;
    hasUnstoredAnswers = true;
    showError("This browser is not storing your answers. Save them as a file before you leave this page.");
  };
  if (fileAnswers) saveDraft({ ...record, answers: fileAnswers });
  showBestScore();
  return new ProblemForm(mount, /** @type {HTMLFormElement} */ (getElement("form", sections[index])), {
    draft: { ...createDraft(kind, 0), hintCount: record.hintCount ?? 0, answers: fileAnswers ?? record.answers },
    saveDraft,
    query,
    handleResult({ score }) {
      if (score === undefined) return;
      storeBestScore(key, score);
      scormSession?.commit();
      showBestScore();
    },
  });
}

/**
 * @param {Student} student
 * @param {Record<string, Answers>} [fileAnswers] By problem id.
 */
async function startAssignment(student, fileAnswers) {
  showError("");
  const attempt = showStudent(student);
  const mount = await mountReady;
  const queries = assignment.problems.map((problem) => buildQuery(problem, student));
  const results = await Promise.all(queries.map((query) => sendQuery(mount, query)));
  if (!attempt || attempt !== current) return;
  if (!results.every((result) => result !== undefined) || results[0].error) {
    if (!scormSession) showStudent(undefined);
    return showError(results[0]?.error ?? "The problems could not be made. Reload the page to try again.");
  }
  const keys = assignment.problems.map(({ id }) => getRecordPrefix(assignment.name, results[0].studentKey) + id);
  const answersFromFile = assignment.problems.map(({ id }) => fileAnswers?.[id]);
  const hasConflict = answersFromFile.some((answers, index) =>
    answers && Object.entries(readRecord(keys[index]).answers).some(([name, text]) => answers[name] !== text)
  );
  const usesFile = !hasConflict || confirm("This browser holds other answers of yours. Replace them with those in the file?");
  attempt.forms = results.map(({ html }, index) => {
    getElement("div", sections[index]).innerHTML = html;
    sections[index].hidden = false;
    return createProblemForm(mount, index, keys[index], queries[index], usesFile ? answersFromFile[index] : undefined);
  });
  handIn.hidden = Boolean(scormSession);
  if (!scormSession) return;
  scormSession.scoreAnswers = async () => {
    const markedResults = await markAllAnswers(student, attempt.forms.map((form) => form.readAnswers()));
    markedResults.forEach((result, index) => storeBestScore(keys[index], result?.score ?? 0));
  };
}

/** Download the file at once, even while offline, and then report the parts that would score nothing. */
async function saveSubmission() {
  if (!current) return;
  const { student, forms } = current;
  const answerSets = forms.map((form) => omitBlankAnswers(form.readAnswers()));
  const answers = Object.fromEntries(assignment.problems.map(({ id }, index) => [id, answerSets[index]]));
  const filename = `${assignment.name}-${student.id.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60)}.json`;
  saveFile(filename, new Blob([serializeSubmission({ assignment: assignment.name, student, answers })], { type: "application/json" }));
  hasUnstoredAnswers = false;
  const status = `Saved as ${filename}. Now hand that file in. `;
  showHandInStatus(status);

  const results = await markAllAnswers(student, answerSets);
  const unreadableParts = results.flatMap((result, index) =>
    Object.entries(result?.marks ?? {}).filter(([, mark]) => mark.status === "unreadable").map(([letter]) => `${index + 1}(${letter})`)
  );
  if (unreadableParts.length) showHandInStatus(status, `These parts are blank or cannot be read, and will score nothing: ${unreadableParts.join(", ")}.`);
}

async function openSubmission() {
  const file = fileInput.files?.[0];
  if (!file) return;
  const submission = file.size <= MAX_FILE_BYTES ? parseSubmission(await file.text()) : undefined;
  fileInput.value = "";
  if (!submission) showError(`“${file.name}” is damaged, or is not a file of answers.`);
  else if (submission.assignment !== assignment.name) showError(`“${file.name}” holds answers to another assignment, “${submission.assignment}”.`);
  else startAssignment(submission.student, submission.answers);
}

identityForm.addEventListener("submit", (event) => {
  event.preventDefault();
  startAssignment({ id: idInput.value.trim(), name: nameInput.value.trim() });
});
fileInput.addEventListener("change", openSubmission);
getElement("button", handIn).addEventListener("click", saveSubmission);
getElement("button", studentLine).addEventListener("click", () => {
  showStudent(undefined);
  nameInput.focus();
});
addEventListener("beforeunload", (event) => hasUnstoredAnswers && event.preventDefault());

document.body.classList.toggle("scorm-assignment", Boolean(scormSession));
getElement(".assignment-platform").hidden = !scormSession;
const knownStudent = scormSession?.student ?? history.state?.student;
if (knownStudent) startAssignment(knownStudent);
