// The page's one worker for learners' code, apart from the widgets' worker, so that stopping it leaves figures live.
// svd_lab.runtime.in_browser.interpreter documents the requests.
import { fileUrl } from "svd-lab/site.js";

/**
 * @typedef {{stream?: string, text?: string, url?: string, description?: string}} Output
 * @typedef {{onStatus?: (text: string) => void, onOutput?: (output: Output) => void}} Listener
 * @typedef {Listener & {resolve: (reply: any) => void, reject: (error: Error) => void}} Job
 */

/** @type {Worker | null} */
let worker = null;
/** @type {Job | null} */
let currentJob = null;
/** Changes whenever a new worker replaces the old one, which loses the files that were added to it. */
export let generation = 0;

/** End the current request, which rejects with an AbortError unless `error` is given. @param {Error} [error] */
export function stopInterpreter(error = new DOMException("Stopped.", "AbortError")) {
  if (!currentJob) return;
  worker?.terminate();
  currentJob.reject(error);
  [worker, currentJob] = [null, null];
  generation++;
}

/** @param {Listener} listener @param {() => void} start @returns {Promise<any>} */
function startJob(listener, start) {
  return new Promise((resolve, reject) => {
    currentJob = { ...listener, resolve, reject };
    start();
  });
}

function createWorker() {
  const created = (worker = new Worker(fileUrl("static/js/transport/python.js"), { type: "module", name: "code" }));
  created.onerror = (event) => {
    event.preventDefault();
    const message = event.message ? "Python crashed, perhaps for lack of memory. Run starts it again." : "Python could not start: its files did not load.";
    stopInterpreter(new Error(message));
  };
  created.onmessage = ({ data }) => {
    if (created !== worker || !currentJob) return;
    if (data.output) currentJob.onOutput?.(JSON.parse(data.output));
    else if (data.failure) stopInterpreter(new Error(`Python could not start: ${data.failure}.`));
    else if ("loaded" in data) currentJob.onStatus?.(data.loaded < 1 ? `Loading Python… ${Math.round(data.loaded * 100)}%` : "Starting Python…");
    else {
      currentJob.resolve(data.reply && JSON.parse(new TextDecoder().decode(data.reply)));
      currentJob = null;
    }
  };
}

/**
 * Send a request, after stopping any that is still running. Rejects with a message for the learner.
 * @param {object} request
 * @param {ArrayBuffer | undefined} content
 * @param {Listener} listener
 */
export async function sendRequest(request, content, listener) {
  stopInterpreter();
  if (!worker) {
    listener.onStatus?.("Fetching Python. The first time can take a minute…");
    await startJob(listener, createWorker);
  }
  listener.onStatus?.("Running…");
  const reply = await startJob(listener, () => worker?.postMessage({ request: JSON.stringify(request), content }));
  if (reply.error) throw new Error(reply.error);
  return reply;
}
