// Entry point of /workbench. The page owns the state: it keeps the files and the options, across Back and a reload too.
import { connect } from "svd-lab/transport/panel-session.js";
import { UploadStore, deleteExpiredContent } from "svd-lab/widget/upload-store.js";
import { unpack } from "svd-lab/widget/wire.js";
import { listenForInput } from "svd-lab/workbench/input.js";
import { Session, packMessage } from "svd-lab/workbench/session.js";
import { View } from "svd-lab/workbench/view.js";

const URL_PREFIX = "workbench.";
const URL_WRITE_DELAY_MS = 350; // browsers limit how often the URL may be replaced
const DEFAULT_SAMPLE = "large-stocks";

const view = new View(/** @type {HTMLElement} */ (document.querySelector("#workbench")));
const session = new Session(view, { values: readUrlValues() });
const store = new UploadStore(`${location.pathname} workbench`);
/** @type {string | null} */
let storedKeys = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let urlTimer;

function readUrlValues() {
  const entries = [...new URLSearchParams(location.search)].filter(([key]) => key.startsWith(URL_PREFIX));
  return Object.fromEntries(entries.slice(0, 50).map(([key, value]) => [key.slice(URL_PREFIX.length), value]));
}

/** Put a bundled table's options in the URL. An upload's, such as its column names, stay out of the history. */
function writeUrl() {
  const url = new URL(location.href);
  const { selection: _selection, toggled: _toggled, ...values } = session.state?.values ?? {};
  for (const name of Object.keys(readUrlValues())) url.searchParams.delete(URL_PREFIX + name);
  for (const [name, value] of values.sample === "own" ? [] : Object.entries(values)) {
    if (name !== "sample" || value !== DEFAULT_SAMPLE) url.searchParams.set(URL_PREFIX + name, value);
  }
  if (url.href !== location.href) history.replaceState(history.state, "", url);
  saveState();
}

function saveState() {
  const uploads = session.acceptedUploads;
  const values = { state: JSON.stringify(session.state), url: JSON.stringify(readUrlValues()) };
  const keys = Object.keys(uploads).join();
  if (keys === storedKeys) return store.saveValues(values);
  storedKeys = keys;
  const name = Object.values(uploads)[0]?.[0].name ?? "";
  store.saveFile({ name, content: packMessage({}, uploads), previousValues: {} }, values);
}

async function loadState() {
  const record = await store.loadFile();
  if (record?.content) {
    const state = JSON.parse(record.values.state);
    const urlValues = readUrlValues();
    // A link with other options was opened since. It takes precedence, and the upload stays in the menu of tables.
    session.state = record.values.url === JSON.stringify(urlValues) ? state : { values: urlValues, upload: state.upload };
    session.uploads = unpack(record.content).uploads;
    storedKeys = Object.keys(session.uploads).join();
  } else if (record?.name) view.showProblem(`This browser could not keep “${record.name}”. Choose it again.`);
}

session.handleState = () => {
  saveState();
  clearTimeout(urlTimer);
  urlTimer = setTimeout(writeUrl, URL_WRITE_DELAY_MS);
};
addEventListener("pagehide", () => storedKeys !== null && saveState());
addEventListener("svd-lab-component", (event) => (view.model = /** @type {CustomEvent} */ (event).detail));
listenForInput(view, session, window, Number(document.querySelector("[data-max-upload-bytes]")?.getAttribute("data-max-upload-bytes")));
await loadState();
session.sendRequest = connect(session);
deleteExpiredContent().catch(() => {});
