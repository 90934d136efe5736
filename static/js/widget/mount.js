// One widget's update loop: the latest value wins. On a distant server, several steps of a drag are in flight at once.
import { alone, flushAddress, readAddress, readOpeningAddress, writeAddress } from "svd-lab/widget/address.js";
import { animateValues } from "svd-lab/widget/animation.js";
import { CommitTimer } from "svd-lab/widget/commit-timer.js";
import { Controls } from "svd-lab/widget/controls.js";
import { followGestures } from "svd-lab/widget/gestures.js";
import { PointPicker } from "svd-lab/widget/point-picker.js";
import { Stage } from "svd-lab/widget/stage.js";
import { Uploads } from "svd-lab/widget/uploads.js";

const SETTLE_MS = 200; // of stillness, before a lossy picture is replaced by the exact one
const HELD_SETTLE_MS = 700; // the same during a drag on a distant server, where the exact picture would delay the next step
const FRAME_ACTIONS = ["show", "more", "settle"];

export class Mount {
  #online = false;
  #flights = []; // the requests in flight, oldest first, each with the function that its reply resolves
  #errands = []; // requests that must each be sent, unlike values, which overwrite one another
  #stale = true;
  #unsent = new Set(); // names of the values that the model has not been told of
  #dragging = false;
  #draggedFrame = false; // whether the last frame was asked for during a drag
  #gesture = null;
  #more = false;
  #rough = false;
  #sendTimer;
  #touched = false; // whether the learner has acted since the last message, which can then be cleared
  #learnerState = false; // whether the learner, and not `animateTo`, made the latest change
  #frame = null; // the latest reply that held a frame
  #animation = null;
  #commitTimer;
  #picker;
  #connection = 0; // counts pauses, so that `open` can tell that it was interrupted

  /** The values and HTML of the latest final frame that depends on neither a drag nor an upload. */
  settledState = null;

  /** A route is `{ runtime, pacer, send }`: where requests go. `homeRoute` is that of the page's transport. */
  constructor(root, route) {
    this.root = root;
    this.route = this.homeRoute = route;
    root.dataset.runtime = route.runtime;
    this.name = root.dataset.widget;
    this.defaults = JSON.parse(root.dataset.defaults);
    this.initial = JSON.parse(root.dataset.values);
    this.values = { ...this.initial, ...readAddress(this) };
    // The state of the link or bookmark that opened the page.
    this.opening = { ...(alone ? this.defaults : this.initial), ...readOpeningAddress(this) };
    // Until the first reply, the page's numbers are those of another state.
    root.toggleAttribute("data-unconfirmed", Object.keys(this.initial).some((name) => this.values[name] !== this.initial[name]));
    this.stage = new Stage(root.querySelector(".frame"));
    this.controls = new Controls(root, (values) => this.set(values), (playing) => (this.dragging = playing), () => this.#changed());
    this.#commitTimer = new CommitTimer(root, () => this.#commit());
    this.#picker = new PointPicker(this.stage);
    this.controls.boxes.commitEarlyEdits();
    this.controls.show(this.values);
    this.uploads = new Uploads(this);
    followGestures(this);
    root.ariaBusy = true;
  }

  /** How far the widget is from the screen, in pixels. */
  get distance() {
    const { top, bottom, height } = this.root.getBoundingClientRect();
    return height ? Math.max(top - innerHeight, -bottom, 0) : 1e9;
  }

  get online() {
    return this.#online;
  }

  get runtime() {
    return this.route.runtime;
  }

  /** Whether the final frame is on screen, and nothing is being changed or requested. */
  get isAtRest() {
    return this.#online && !(this.#flights.length || this.#stale || this.#rough || this.#dragging || this.#animation);
  }

  /** Whether the widget has an uploaded file, or is sending one. */
  get needsServer() {
    if (this.root.closest("[data-uploads]")) return true; // the lesson's own file
    return Boolean(this.uploads.file) || [...this.#flights, ...this.#errands].some(({ content }) => content);
  }

  /** Take the values that the page had before a reload, except those that the learner has set since. */
  restoreValues(values) {
    this.#assign(Object.fromEntries(Object.entries(values).filter(([name]) => name in this.initial && !this.#unsent.has(name))));
    this.root.dataset.unconfirmed = "";
  }

  restyle() {
    this.stage.restyle();
    if (this.#frame) this.controls.adapt(this.#frame.limits, this.#frame.inactive);
  }

  /** Set serialized values as the learner's action. */
  set(values) {
    this.#assign(values, () => this.#changed());
  }

  #assign(values, sendStep) {
    Object.assign(this.values, values);
    for (const name of Object.keys(values)) this.#unsent.add(name);
    sendStep?.(); // first, so that Python computes while the controls are updated
    this.controls.show(this.values);
  }

  /** Hide the named parts that are not in `names`. With null, show all. */
  showParts(names) {
    this.stage.parts.shownNames = names && new Set(names);
    this.stage.applyParts();
  }

  /** Emphasise these parts and dim the rest. With null or no names, dim nothing. */
  highlightParts(names) {
    this.stage.parts.highlightedNames = new Set(names);
    this.stage.applyParts();
  }

  /** Move to `values` on the page's behalf. Resolves with false if the learner or another call interrupts. */
  async animateTo(values, milliseconds = 700) {
    this.#animation?.abort();
    this.controls.stop();
    flushAddress();
    this.controls.boxes.discardEntries(Object.keys(values));
    this.#learnerState = false;
    const animation = (this.#animation = new AbortController());
    return await animateValues(this, values, milliseconds, animation.signal, (step, last) => {
      if (last) this.#animation = null;
      this.#assign(step);
      this.refresh();
    });
  }

  /** Resolves with the [x, y] that the learner places on a plot, or with null if `clearGuess` or another call cancels. */
  pickPoint(canvasIndex = 0, options = {}) {
    return this.#picker.pickPoint(canvasIndex, options);
  }

  showGuess(canvasIndex, point) {
    this.#picker.showGuess(canvasIndex, point);
  }

  clearGuess() {
    this.#picker.clearGuess();
  }

  /** Whether the widget is in another app's page, where the state belongs to the Python model and not to the URL. */
  get composed() {
    return this.root.getRootNode() !== document;
  }

  get dragging() {
    return this.#dragging;
  }

  /** A frame may depend on the one before it during a drag, so the end of a drag asks for one that does not. */
  set dragging(dragging) {
    this.#dragging = dragging;
    if (dragging) return;
    this.#commitTimer.restart();
    if (this.#draggedFrame) this.refresh();
  }

  refresh() {
    this.#stale = true;
    this.root.dataset.stale = "";
    this.#next();
  }

  drag(subject, point) {
    this.#gesture = { subject, point };
    this.#changed();
  }

  /** Send a request of its own, and resolve with the reply, or with null if the connection drops first. */
  ask(request, content, isOpening = false) {
    if (!this.#online && ["download", "qr"].includes(request.action)) return Promise.resolve(null);
    return new Promise((resolve) => {
      // The earlier file is restored before one that was chosen while disconnected replaces it.
      this.#errands[request.action === "restore" ? "unshift" : "push"]({ request, content, resolve, isOpening });
      this.#next();
    });
  }

  /** Start on a new connection, which knows nothing of this widget. Resolves once it is drawn. */
  async open() {
    const connection = this.#connection;
    await this.uploads.loaded;
    if (connection !== this.#connection) return;
    if (!this.composed) this.#unsent = new Set(Object.keys(this.values));
    this.#online = true;
    this.#stale = Boolean(this.#gesture);
    await this.uploads.restore();
    if (connection !== this.#connection) return;
    if (await this.ask({ action: "show" }, undefined, true)) await this.stage.drawn;
  }

  /** Go on with another runtime, and repeat there what is unanswered. With a `notice`, that runtime is disconnected. */
  switchRoute(route, notice = null) {
    this.#stale ||= !this.#online || this.#more || this.#rough || this.#flights.some(({ stale }) => stale);
    const unanswered = this.#abandonFlights().filter(({ resolve }) => resolve);
    this.#errands.unshift(...unanswered.map((flight) => flight.errand));
    this.route = route;
    this.root.dataset.runtime = route.runtime;
    if (notice !== null) return this.pause(notice);
    this.#connection++;
    this.#online = true;
    this.#unsent = new Set(Object.keys(this.values));
    this.#errands.unshift({ request: { action: "sync" } });
    this.#next();
  }

  /** Forget the requests in flight, and return them. Their typed text and last gesture will be sent again. */
  #abandonFlights() {
    const { subject, point } = this.#flights.at(-1)?.request ?? {};
    if (point && !this.#unsent.size) this.#gesture ??= { subject, point };
    this.controls.boxes.requeueSentEntries();
    return this.#flights.splice(0);
  }

  /** Show a frame that was made in advance, if it is the right one and nothing better has come. */
  preview({ html, drawings }) {
    if (!this.#online && !("unconfirmed" in this.root.dataset)) this.stage.show(html, drawings);
  }

  pause(notice) {
    this.#online = false;
    this.#connection++;
    const isUpload = ({ request }) => request.action === "upload";
    for (const errand of [...this.#abandonFlights(), ...this.#errands.filter((errand) => !isUpload(errand))]) errand.resolve?.(null);
    this.#errands = this.#errands.filter(isUpload);
    this.root.dataset.state = "waiting";
    this.status = notice;
  }

  set status(text) {
    const status = this.root.querySelector(".status");
    if (status.textContent !== text) status.textContent = text;
  }

  /** The message stays until the learner's next action or, with `untilReply`, until the next frame. */
  complain(text, untilReply = false) {
    this.root.querySelector(".problems").textContent = text;
    this.#touched = untilReply;
  }

  receive(reply, byteCount = 0) {
    const answered = this.#flights.splice(0, 1 + reply.superseded_count);
    const { request, errand, sendTime } = answered.at(-1);
    const sentValues = Object.assign({}, ...answered.map((flight) => flight.request.values));
    if (reply.html) this.route.pacer.recordReply({ action: request.action, sendTime, isOpening: errand.isOpening }, { computeMs: reply.compute_ms, byteCount });
    if (reply.problems?.length) this.complain(reply.problems.join(" "));
    else if (reply.problems && this.#touched) this.complain("");
    for (const [name, text] of Object.entries(reply.corrections ?? {})) {
      const isSuperseded = this.#unsent.has(name) || this.#flights.some((flight) => name in flight.request.values);
      if (!isSuperseded) this.values[name] = text;
    }
    for (const name of reply.problems?.length ? Object.keys(reply.corrections ?? {}) : []) {
      if (sentValues[name] === this.opening[name]) this.opening[name] = reply.corrections[name]; // a bad value in the link
    }
    if (hasEntries(request)) this.controls.boxes.applyResults(reply.entries ?? {});
    for (const name of Object.keys(sentValues)) if (!(name in this.initial)) delete this.values[name];
    if (reply.html || reply.refused) [this.#more, this.#rough] = [reply.more, reply.rough];
    if (reply.html || reply.refused) this.#frame = reply.html ? reply : null;
    if (reply.refused && request.action === "upload") this.#stale = true;
    if (reply.refused && ["show", "more"].includes(request.action)) this.root.dataset.state = "failed";
    this.#next(request.action === "upload" ? 0 : SETTLE_MS); // an upload is no drag, so there is no stillness to wait for
    if (reply.html) this.#present(reply);
    else if (request.action === "sync") this.#commit();
    for (const { resolve } of answered) resolve?.(reply);
  }

  async #present(reply) {
    this.stage.show(reply.html, reply.drawings);
    this.controls.adapt(reply.limits, reply.inactive);
    this.controls.show(this.values);
    this.root.removeAttribute("data-unconfirmed");
    this.root.toggleAttribute("data-stale", this.#stale || this.#flights.some(({ stale }) => stale));
    if (!(this.#computing || this.#draggedFrame || this.needsServer)) this.settledState = { values: { ...this.values }, html: reply.html };
    this.root.dispatchEvent(new CustomEvent("frame", { bubbles: true, detail: { ...reply, committed: false } }));
    this.#commit();
    await this.stage.drawn;
    if (!this.#online) return;
    this.root.dataset.state = "live";
    this.status = "";
    this.#markBusy();
  }

  get #computing() {
    return this.#stale || this.#more || this.#flights.some(({ request }) => request.action !== "settle");
  }

  /** Announce the current frame again, as committed, if it is final and the learner has stopped at it. */
  #commit() {
    if (!this.#learnerState || !this.#online || !this.#frame || this.#dragging || this.#computing) return;
    if (!this.#commitTimer.takeCommit()) return;
    this.root.dispatchEvent(new CustomEvent("frame", { bubbles: true, detail: { ...this.#frame, committed: true } }));
  }

  /** Record an action of the learner's, who takes over from any animation. */
  reportAction() {
    this.#animation?.abort();
    this.#animation = null;
    this.#touched = this.#learnerState = true;
    this.root.dataset.used = "";
    this.#commitTimer.recordChange();
    this.root.dispatchEvent(new CustomEvent("acted", { bubbles: true }));
  }

  #changed() {
    this.#stale = true;
    this.reportAction();
    this.refresh();
  }

  #next(stillness = SETTLE_MS) {
    clearTimeout(this.#sendTimer);
    if (this.#online && !this.#flights.length) {
      if (this.#errands.length) this.#fly(this.#errands.shift());
      else if (this.#stale) this.#sendStep();
      else if (this.#more) this.#fly({ request: { action: "more" } });
      else if (this.#rough) {
        const delay = this.#dragging && this.route.pacer.isDistant ? HELD_SETTLE_MS : stillness;
        this.#sendTimer = setTimeout(() => this.#online && this.#fly({ request: { action: "settle" } }), delay);
      }
    } else if (this.#online && this.#stale && this.#canPipeline) {
      const delay = this.route.pacer.computeDelayMs(this.#flights.length);
      if (!delay) this.#sendStep();
      else if (delay < Infinity) this.#sendTimer = setTimeout(() => this.#next(), Math.ceil(delay));
    }
    if (this.#learnerState) writeAddress(this);
    if (this.#flights.length || this.root.dataset.state === "failed") this.#markBusy();
  }

  /** A file travels apart from its request, and `Boxes` tracks one set of typed entries, so no step follows either. */
  get #canPipeline() {
    return !this.#errands.length && this.#flights.every(({ request }) => FRAME_ACTIONS.includes(request.action) && !hasEntries(request));
  }

  #sendStep() {
    const request = { action: "show", ...this.#gesture };
    [this.#stale, this.#gesture] = [false, null];
    this.#fly({ request });
  }

  #fly(errand) {
    const { request, content, resolve } = errand;
    const values = {};
    const dragging = this.#dragging || Boolean(this.#animation);
    if (!["more", "settle", "qr"].includes(request.action)) {
      for (const name of this.#unsent) values[name] = this.values[name];
      this.#unsent.clear();
      this.#draggedFrame = dragging;
    }
    const entries = request.action === "show" ? this.controls.boxes.takePendingEntries() : undefined;
    const stale = request.action === "show"; // whether the frame on screen is out of date until the reply
    const message = { id: this.root.id, widget: this.name, values, entries, dragging, picture_width: this.stage.pictureWidth, ...this.route.pacer.recordRequest(), ...request };
    this.#flights.push({ request: message, errand, content, resolve, stale, sendTime: performance.now() });
    this.route.send(message, content, (fraction) => {
      this.status = fraction < 1 ? `Sending “${request.filename}”… ${Math.round(fraction * 100)}%` : `Reading “${request.filename}”…`;
    });
  }

  #markBusy() {
    const isBusy = this.#flights.some(({ request }) => !["download", "query", "qr", "sync"].includes(request.action));
    this.root.ariaBusy = Boolean(this.#rough || isBusy || (this.#online && this.#stale));
  }
}

const hasEntries = ({ entries = {} }) => Object.keys(entries).length > 0;
