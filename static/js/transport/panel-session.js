// Connects a served page to its Panel session. Panel's own reconnection gives up after five attempts and reuses an
// expired token, so after a disconnection this module fetches a new token and opens a new session, on any process.
import { Channel } from "svd-lab/transport/channel.js";

const PING_INTERVAL_MS = 10_000;
const RESPONSE_TIMEOUT_MS = 15_000;
const MAX_RETRY_DELAY_MS = 3000;
const FULL_RETRY_DELAY_MS = 10_000;

/** @param {Document} page */
const findSessionTag = (page) => /** @type {HTMLMetaElement} */ (page.querySelector("meta[name=svd-lab-session]"));

/**
 * @param {import("svd-lab/transport/channel.js").PageListener} page
 * @param {{ binaryRequests?: boolean }} [options] Whether requests and replies bypass Bokeh's multipart messages.
 * @returns {Channel["sendRequest"]}
 */
export function connect(page, { binaryRequests = false } = {}) {
  const { content: firstToken, dataset: { version } } = findSessionTag(document);
  /** @type {Channel | null} */
  let channel = null;
  let failureCount = 0;
  let removeStaleViews = () => {};

  /** @param {string} token */
  async function runSession(token) {
    const removeViews = await holdSession(token, binaryRequests, (openChannel) => {
      failureCount = 0;
      channel = openChannel;
      channel.forwardReplies(page);
      page.opened();
    });
    // The views of the last session that opened stay on show until the page replaces them.
    if (channel) {
      removeStaleViews();
      removeStaleViews = removeViews;
    } else removeViews();
    channel = null;
    scheduleRetry("Reconnecting…");
  }

  /** @param {string} notice */
  function scheduleRetry(notice, delay = Math.min(250 * 2 ** failureCount++, MAX_RETRY_DELAY_MS)) {
    page.waiting(notice);
    setTimeout(renewSession, delay * (0.5 + Math.random())); // jitter spreads a whole room's requests
  }

  async function renewSession() {
    const response = await fetch(location.pathname, { signal: AbortSignal.timeout(RESPONSE_TIMEOUT_MS) }).catch(() => null);
    if (response?.status === 503) return scheduleRetry("The server is full. Waiting for a place…", FULL_RETRY_DELAY_MS);
    const html = await response?.text().catch(() => "");
    const tag = findSessionTag(new DOMParser().parseFromString(html ?? "", "text/html"));
    if (!tag) scheduleRetry("Reconnecting…");
    else if (tag.dataset.version !== version) page.waiting("The course was updated. Reload the page.");
    else runSession(tag.content);
  }

  runSession(firstToken);
  return (...request) => channel?.sendRequest(...request);
}

/**
 * @param {string} token
 * @param {boolean} binaryRequests
 * @param {(channel: Channel) => void} handleOpen
 * @returns {Promise<() => void>} Resolves when the connection fails, closes or stops answering, to a function that
 *   removes the session's views.
 */
async function holdSession(token, binaryRequests, handleOpen) {
  const url = new URL(`${location.pathname.replace(/\/$/, "")}/ws`, location.href.replace("http", "ws"));
  const connection = new (Bokeh.require("client/connection").ClientConnection)(url.href, token);
  const connected = connection.connect();
  const { socket } = connection;
  const listening = new AbortController();
  const host = Object.assign(document.createElement("div"), { hidden: true });
  document.body.append(host);
  /** @type {any} */
  let views;
  let pingTimer;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let responseTimer;

  await new Promise((resolve) => {
    // After a laptop sleeps, or when a link drops, a socket can appear open and deliver nothing.
    const expectResponse = () => (responseTimer ??= setTimeout(resolve, RESPONSE_TIMEOUT_MS));
    expectResponse();
    socket.addEventListener("close", resolve);
    socket.addEventListener("message", () => {
      clearTimeout(responseTimer);
      responseTimer = undefined;
    });
    addEventListener("svd-lab-component", (event) => {
      const channel = new Channel(/** @type {CustomEvent} */ (event).detail, socket, binaryRequests);
      socket.onmessage = (/** @type {MessageEvent} */ message) => {
        const { _receiver: receiver } = connection;
        const isForChannel = typeof message.data !== "string" && receiver._current_consumer !== receiver._BUFFER_PAYLOAD;
        if (isForChannel) channel.receiveBinary(message.data);
        else connection._on_message(message);
      };
      pingTimer = setInterval(() => {
        expectResponse();
        channel.sendMessage("ping");
      }, PING_INTERVAL_MS);
      handleOpen(channel);
    }, { signal: listening.signal });
    connected.then(async (/** @type {any} */ session) => {
      session.document.config.setv({ reconnect_session: false, notify_connection_status: false }, { sync: false });
      views = await Bokeh.require("embed/standalone").add_document_standalone(session.document, host);
    }).catch(resolve);
  });

  listening.abort();
  clearInterval(pingTimer);
  clearTimeout(responseTimer);
  connection.closed_permanently = true;
  socket.onmessage = null;
  socket.close();
  connection.session?._connection_closed(); // stops the document from sending its changes
  return () => {
    views?.clear();
    host.remove();
  };
}
