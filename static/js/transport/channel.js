// One view's messages to and from svd_lab.viewers.component.WidgetComponent. Each has a `type` and a `client` id.
//
//   type      to Python                            from Python
//   request   request: JSON text
//   reply                                          reply: bytes
//   chunk     chunk: part of the next upload       accepted: false once the file is over the quota
//   changed                                        id: the widget whose model was changed by other code
//   html      (asks for the component's content)   html
//   assets    (asks for scripts, styles and fonts) modules, css, fonts
//   ping      answered by pong
//   close     the view was removed
//
// A served page sends chunks, and optionally requests, as single binary messages on its Panel session's socket instead:
// "<type> <client> <payload>". The answer is the reply's bytes or, for a chunk, one byte that is 1 if it was accepted.

/**
 * @typedef {object} PanelModel
 * @property {boolean} has_content
 * @property {string | null} theme
 * @property {(message: object) => void} send_msg
 * @property {(event: string, listener: (message: any) => void) => void} on
 */

/**
 * @typedef {object} PageListener
 * @property {() => void} opened
 * @property {(notice: string) => void} waiting
 * @property {(reply: ArrayBuffer) => void} received
 * @property {(id: string) => void} changed
 * @property {(channel: Channel) => void} [connected]
 */

const CHUNK_BYTES = 2 ** 17;
// Unacknowledged chunks. More would delay other widgets' requests and the socket's pongs on a slow link.
const CHUNK_WINDOW = 4;

export class Channel {
  #model;
  #client = Math.random().toString(36).slice(2);
  #events = new EventTarget();
  #uploadQueue = Promise.resolve();
  #unansweredPingCount = 0;
  #socket;
  #binaryRequests;

  /**
   * @param {PanelModel} model
   * @param {WebSocket} [socket] Its owner passes the answers to `receiveBinary`.
   * @param {boolean} [binaryRequests] Whether requests use `socket`. Their replies can then overtake the document's changes.
   */
  constructor(model, socket, binaryRequests = false) {
    this.#model = model;
    this.#socket = socket;
    this.#binaryRequests = binaryRequests;
    model.on("msg:custom", (message) => message.client === this.#client && this.#receiveMessage(message));
  }

  /** @param {ArrayBuffer} content */
  receiveBinary(content) {
    if (content.byteLength > 1) this.#receiveMessage({ type: "reply", reply: content });
    else this.#receiveMessage({ type: "chunk", accepted: new Uint8Array(content)[0] === 1 });
  }

  /**
   * @param {string} type
   * @param {Uint8Array} payload
   */
  #sendBinary(type, payload) {
    const header = new TextEncoder().encode(`${type} ${this.#client} `);
    const content = new Uint8Array(header.length + payload.length);
    content.set(header);
    content.set(payload, header.length);
    this.#socket?.send(content);
  }

  /** @param {{ type: string, reply?: ArrayBuffer, accepted?: boolean }} message */
  #receiveMessage(message) {
    if (message.type === "pong") this.#unansweredPingCount--;
    for (const type of ["message", message.type]) this.#events.dispatchEvent(new CustomEvent(type, { detail: message }));
  }

  /**
   * @param {string} type A message type, or "message" for all.
   * @param {(message: any) => void} listener
   * @param {AddEventListenerOptions} [options]
   */
  addListener(type, listener, options) {
    this.#events.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), options);
  }

  /** @param {PageListener} page */
  forwardReplies(page) {
    this.addListener("reply", ({ reply }) => page.received(reply));
    this.addListener("changed", ({ id }) => page.changed(id));
    page.connected?.(this);
  }

  /** @returns {Promise<void>} Resolves when this ping, and not an earlier one, is answered. */
  pingServer() {
    const listening = new AbortController();
    this.sendMessage("ping");
    return new Promise((resolve) => {
      this.addListener("pong", () => {
        if (this.#unansweredPingCount) return;
        listening.abort();
        resolve();
      }, { signal: listening.signal });
    });
  }

  /** @param {string} type */
  sendMessage(type, fields = {}) {
    if (type === "ping") this.#unansweredPingCount++;
    this.#model.send_msg({ type, client: this.#client, ...fields });
  }

  /**
   * @param {object} request
   * @param {ArrayBuffer} [content] The file that an upload request names.
   * @param {(fraction: number) => void} [reportProgress]
   */
  sendRequest(request, content, reportProgress) {
    const send = () => {
      const text = JSON.stringify(request);
      if (this.#binaryRequests) this.#sendBinary("request", new TextEncoder().encode(text));
      else this.sendMessage("request", { request: text });
    };
    if (!content?.byteLength) return send();
    this.#uploadQueue = this.#uploadQueue.then(() => this.#sendChunks(content, reportProgress)).then(send);
  }

  /**
   * @param {ArrayBuffer} content
   * @param {(fraction: number) => void} [reportProgress]
   * @returns {Promise<void>} Resolves when all chunks are acknowledged, or when those sent before a rejection are.
   */
  #sendChunks(content, reportProgress) {
    const chunkCount = Math.ceil(content.byteLength / CHUNK_BYTES);
    const listening = new AbortController();
    let sentCount = 0;
    let acknowledgedCount = 0;
    const fillWindow = () => {
      for (; sentCount < Math.min(chunkCount, acknowledgedCount + CHUNK_WINDOW); sentCount++) {
        const chunk = content.slice(sentCount * CHUNK_BYTES, (sentCount + 1) * CHUNK_BYTES);
        if (this.#socket) this.#sendBinary("chunk", new Uint8Array(chunk));
        else this.sendMessage("chunk", { chunk });
      }
    };
    return new Promise((resolve) => {
      this.addListener("chunk", ({ accepted }) => {
        reportProgress?.(++acknowledgedCount / chunkCount);
        if (accepted) fillWindow();
        if (acknowledgedCount < sentCount) return;
        listening.abort();
        resolve();
      }, { signal: listening.signal });
      fillWindow();
    });
  }
}
