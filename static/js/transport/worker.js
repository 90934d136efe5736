// Carries widgets' requests to Python in a worker. `startWidgetWorker` works in a served page too.
import { element } from "svd-lab/dom.js";
import { fileUrl } from "svd-lab/site.js";
import { decodeImage } from "svd-lab/transport/pixels.js";

const LONGEST_SIDE = 640; // px; an SVD is several times slower here than on a server

/** @typedef {Pick<import("./channel.js").PageListener, "opened" | "waiting" | "received">} WorkerListener */

/**
 * Start Python, and return the function that sends it a request. Call that only after `listener.opened`.
 * @param {WorkerListener} listener
 * @param {Element[]} roots The widgets. One whose parent has `data-uploads` gets that file with its first request.
 * @returns {(request: any, content?: ArrayBuffer) => Promise<void>}
 */
export function startWidgetWorker(listener, roots = []) {
  const reportFailure = (/** @type {string} */ reason) => listener.waiting(`Python could not start (${reason}). Reload to try again.`);
  const worker = new Worker(fileUrl("static/js/transport/python.js"), { type: "module", name: "widgets" });
  fetch(fileUrl("python/manifest.json"), { cache: "no-cache" })
    .then(async (response) => response.ok && worker.postMessage({ manifest: await response.json() }))
    .catch(() => {}); // the worker also requests it, and reports a failure
  worker.onerror = () => reportFailure("its files did not load");
  worker.onmessage = ({ data }) => {
    if (data.reply) listener.received(data.reply);
    else if (data.ready) listener.opened();
    else if (data.failure) {
      worker.terminate();
      reportFailure(data.failure);
    } else listener.waiting(data.loaded < 1 ? `Loading Python… ${Math.round(data.loaded * 100)}%` : "Starting Python…");
  };
  const uploadUrls = new Map(roots.map((root) => [root.id, root.parentElement?.dataset.uploads]));
  return async (request, content) => {
    const uploadUrl = !content && uploadUrls.get(request.id);
    if (uploadUrl) {
      const uploads = await fetch(uploadUrl).then((response) => (response.ok ? response.arrayBuffer() : null)).catch(() => null);
      if (!uploads) return reportFailure("a figure's data did not load");
      uploadUrls.delete(request.id);
      return worker.postMessage({ request: JSON.stringify(request), content: uploads });
    }
    worker.postMessage({ request: JSON.stringify(request), content: content && (await decodeImage(new Blob([content]), LONGEST_SIDE)) });
  };
}

/** @type {Promise<void> | undefined} */
let bokehPromise;

/** Load Bokeh, at most once for each page. */
export const loadBokeh = () => (bokehPromise ??= fetchBokeh());

/** An export holds Bokeh gzipped, since a plain file server does not compress. */
async function fetchBokeh() {
  const { body } = await fetch(fileUrl("static/bokeh.min.js.bin"));
  const source = await new Response(body?.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": "text/javascript" } }).blob();
  await new Promise((onload, onerror) => document.head.append(element("script", { src: URL.createObjectURL(source), onload, onerror })));
}

/**
 * The transport of a static export. Each widget shows a precomputed first frame while Python starts.
 * @param {WorkerListener & {previewed: (reply: ArrayBuffer) => void}} page
 * @returns {ReturnType<typeof startWidgetWorker>}
 */
export function connect(page) {
  for (const chooser of document.querySelectorAll(".upload input:not([accept*='image'])")) {
    chooser.replaceWith(element("span", { className: "aside" }, "Needs the SVD Lab app; this copy has no server."));
  }
  const roots = [...document.querySelectorAll(".widget")];
  const bokehLoaded = loadBokeh();
  const workerStarted = Promise.withResolvers();
  page.waiting("Loading Python…");

  const reportFailure = () => page.waiting("The plotting library did not load. Reload to try again.");
  /** @type {WorkerListener} */
  const listener = {
    opened: () => bokehLoaded.then(page.opened, reportFailure),
    received: page.received,
    waiting(notice) {
      workerStarted.resolve(null);
      page.waiting(notice);
    },
  };
  const sender = Promise.resolve(globalThis.serviceWorkerReady).then(() => startWidgetWorker(listener, roots));

  // The runtime's download starts with the worker, which needs a free connection and an idle main thread.
  // So until then only one frame is requested, and none is drawn.
  for (const [index, { id }] of roots.entries()) {
    const fetchFrame = async () => (await fetch(`first-frame-${id}.bin`)).arrayBuffer();
    const frame = index === 0 ? fetchFrame() : workerStarted.promise.then(fetchFrame);
    Promise.all([frame, bokehLoaded, workerStarted.promise]).then(([reply]) => page.previewed(reply));
  }
  return async (request, content) => (await sender)(request, content);
}
