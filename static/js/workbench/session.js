// Sends the workbench's requests to svd_lab.workbench.client one at a time, and replays its state after a reconnection.
//
//   action           subject         other content
//   open                             (renders the state that Python has)
//   restore                          attachment: a state and its uploads
//   upload           the upload key  attachment: its files
//   set                              values: controls by name
//   role, transform  a column name   values.value
//   toggle           a row index
//   answer           an index into the prompt's alternatives
//   cancel                           (closes the prompt)
//   reset                            (removes all options)
//   remove                           (drops the upload)
//   download         its kind
//   more                             (continues the computation and the drawing; a busy server may defer it)
//
// Every request also has `values.visible_plots`, which are drawn first.
import { unpack } from "svd-lab/widget/wire.js";

/**
 * @typedef {Record<string, { name: string, content: Uint8Array }[]>} Uploads Files by upload key.
 * @typedef {{ values: Record<string, string>, upload?: { key: string } | null, prompt?: { key: string } | null }} State
 * @typedef {{ action: string, subject?: string, values?: Record<string, string>, resolve?: (reply: any) => void }} Request
 */

const RESTORE_RETRY_DELAY_MS = 5000;
const DEFERRAL_MS = 700;
const VIEWPORT_MARGIN_PX = 300;
const INTERNAL_ACTIONS = ["open", "restore", "more"];

export class Session {
  /** @type {import("svd-lab/transport/channel.js").Channel["sendRequest"]} */
  sendRequest = () => {};
  handleState = () => {};
  /** @type {Uploads} */
  uploads = {};
  #view;
  #ownsState;
  /** @type {Request[]} */
  #queue = [];
  /** @type {Request | null} */
  #pending = null;
  #isConnected = false;
  #isComplete = true;
  #isDeferred = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retryTimer;

  /**
   * @param {import("svd-lab/workbench/view.js").View} view
   * @param {State | null} state Null if Python owns the state.
   */
  constructor(view, state) {
    this.#view = view;
    this.state = state;
    this.#ownsState = state !== null;
  }

  /** The uploads that the state names. */
  get acceptedUploads() {
    return this.#selectUploads([this.state?.upload?.key, this.state?.prompt?.key]);
  }

  /** @param {(string | undefined)[]} keys */
  #selectUploads(keys) {
    return Object.fromEntries(Object.entries(this.uploads).filter(([key]) => keys.includes(key)));
  }

  /**
   * @param {Request} request It replaces a queued value of the same control, so that the latest wins.
   * @returns {Promise<any>} The reply; unsettled if the request is replaced.
   */
  enqueueRequest(request) {
    const last = this.#queue.at(-1);
    if (last?.action === "set" && request.action === "set") {
      if (String(Object.keys(last.values ?? {})) === String(Object.keys(request.values ?? {}))) this.#queue.pop();
    }
    return new Promise((resolve) => {
      this.#queue.push({ ...request, resolve });
      this.#sendNextRequest();
    });
  }

  /** @param {File[]} files */
  async uploadFiles(files) {
    const key = `upload-${Math.random().toString(36).slice(2)}`;
    this.#view.showActivity(true, "Reading…");
    const read = async (/** @type {File} */ file) => ({ name: file.name, content: new Uint8Array(await file.arrayBuffer()) });
    try {
      this.uploads[key] = await Promise.all(files.map(read));
    } catch {
      const problem = "That could not be opened. Choose files, not a folder.";
      this.#view.showProblem(problem);
      this.#sendNextRequest();
      return { problems: [problem] };
    }
    return this.enqueueRequest({ action: "upload", subject: key });
  }

  opened() {
    if (this.#pending && !INTERNAL_ACTIONS.includes(this.#pending.action)) this.#queue.unshift(this.#pending);
    this.#pending = null;
    this.#isConnected = true;
    this.#queue.unshift({ action: this.#ownsState ? "restore" : "open" });
    this.#view.root.dataset.state = "live";
    this.#sendNextRequest();
  }

  /** @param {string} notice */
  waiting(notice) {
    clearTimeout(this.#retryTimer);
    this.#isConnected = false;
    this.#view.root.dataset.state = "waiting";
    this.#view.showActivity(true, notice);
  }

  changed() {
    this.enqueueRequest({ action: "open" });
  }

  /** @param {ArrayBuffer} buffer */
  received(buffer) {
    const reply = unpack(buffer);
    const request = /** @type {Request} */ (this.#pending);
    this.#pending = null;
    if (reply.refused && request.action === "restore") {
      this.waiting(`${reply.problems[0]} Trying again…`);
      this.#retryTimer = setTimeout(() => this.opened(), RESTORE_RETRY_DELAY_MS);
      return;
    }
    if (reply.is_deferred) {
      this.#isDeferred = true;
      setTimeout(() => {
        this.#isDeferred = false;
        this.#sendNextRequest();
      }, DEFERRAL_MS);
      return this.#sendNextRequest();
    }
    if (reply.problems.length || !INTERNAL_ACTIONS.includes(request.action)) this.#view.showProblem(reply.problems.join(" "));
    this.#isComplete = reply.refused || reply.progress >= 1;
    if (reply.state) {
      this.state = reply.state;
      this.#view.showReply(reply, { resetsControls: !this.#queue.length && request.action !== "more" });
      this.handleState();
    }
    const acceptedKeys = this.#ownsState ? Object.keys(this.acceptedUploads) : [];
    this.uploads = this.#selectUploads([...acceptedKeys, ...this.#queue.map(({ subject }) => subject)]);
    request.resolve?.(reply);
    this.#sendNextRequest();
  }

  #sendNextRequest() {
    if (!this.#isConnected || this.#pending) return;
    // The report copies the plots, so it waits for them.
    const index = this.#queue.findIndex(({ action, subject }) => this.#isComplete || action !== "download" || subject !== "report");
    if (index < 0 && !this.#isComplete && this.#isDeferred) return;
    this.#pending = index >= 0 ? this.#queue.splice(index, 1)[0] : this.#isComplete ? null : { action: "more" };
    if (!this.#pending) return this.#view.showActivity(false, "");
    const { action, subject = "" } = this.#pending;
    const awaitsReport = index < 0 && this.#queue.length > 0;
    const values = { ...this.#pending.values, visible_plots: this.#view.panes.listPlotNames(awaitsReport ? Infinity : VIEWPORT_MARGIN_PX).join(" ") };
    let attachment;
    if (action === "restore") attachment = packMessage({ state: this.state }, this.acceptedUploads);
    if (action === "upload") attachment = packMessage({}, this.#selectUploads([subject]));
    this.#view.showActivity(true, attachment ? "Reading…" : action === "download" ? "Preparing the file…" : "");
    this.sendRequest({ id: "workbench", widget: "workbench", action, subject, values }, attachment, (fraction) => {
      this.#view.showActivity(true, fraction < 1 ? `Sending… ${Math.round(100 * fraction)}%` : "Reading…");
    });
  }
}

/**
 * Encode `fields` and `uploads` in the format of svd_lab.kit.protocol.encoding.
 * @param {object} fields
 * @param {Uploads} uploads
 */
export function packMessage(fields, uploads) {
  /** @type {[Uint8Array, number][]} */
  const parts = [];
  let byteCount = 0;
  const header = new TextEncoder().encode(JSON.stringify({ ...fields, uploads }, (_, value) => {
    if (!(value instanceof Uint8Array)) return value;
    parts.push([value, byteCount]);
    byteCount += value.length;
    return { $array: [1, byteCount - value.length, value.length] };
  }));
  const message = new Uint8Array(4 + header.length + byteCount);
  new DataView(message.buffer).setUint32(0, header.length, true);
  message.set(header, 4);
  for (const [content, offset] of parts) message.set(content, 4 + header.length + offset);
  return message.buffer;
}
