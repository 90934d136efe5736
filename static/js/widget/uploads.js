// The visitor's own file: chosen, dropped or pasted. The page keeps it, so it can be sent again after a reconnection.
import { writeAddress } from "svd-lab/widget/address.js";
import { UploadStore, deleteExpiredContent } from "svd-lab/widget/upload-store.js";

export class Uploads {
  #mount;
  #chooser;
  #forget;
  #store = null;
  #keptStore = null;
  #keptFile = null; // the file on show, with its `values`, while a newer one awaits an answer
  file = null;

  /** Resolves once the file from before a reload, if there was one, is in `file`. */
  loaded = Promise.resolve();

  constructor(mount) {
    const { root } = (this.#mount = mount);
    this.#chooser = root.querySelector("input[type=file]");
    // A browser opens a dropped file in place of the page, so a figure that takes none must still refuse it.
    for (const type of ["dragover", "drop"]) {
      root.addEventListener(type, (event) => {
        if (!event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        if (!this.#offered) event.dataTransfer.dropEffect = "none";
        else if (type === "drop") this.take(event.dataTransfer.files[0]);
      });
    }
    if (!this.#chooser) return;
    this.#forget = root.querySelector(".forget");
    this.#forget.onclick = () => {
      if (this.#forget.matches(":focus")) this.#chooser.focus();
      this.clear();
    };
    this.#chooser.onchange = () => this.take(this.#chooser.files[0]);
    root.addEventListener("click", ({ target }) => target.matches("[data-declines-file]") && this.#restoreKeptFile());
    root.addEventListener("frame", () => "reading" in root.dataset || this.#asksAboutNewFile || this.#keepFile(null));
    root.addEventListener("paste", ({ clipboardData }) => this.take(clipboardData.files[0]));
    if (mount.composed) return;
    const identifier = JSON.stringify([location.pathname, root.id, mount.opening]);
    this.#store = new UploadStore(identifier);
    this.#keptStore = new UploadStore(`${identifier} kept`);
    this.loaded = this.#load();
    addEventListener("pagehide", () => {
      if (this.file) this.#store.saveValues(mount.values);
      if (this.#keptFile) this.#keptStore.saveValues(this.#keptFile.values);
    });
    deleteExpiredContent().catch(() => {});
  }

  get #offered() {
    return Boolean(this.#chooser?.isConnected && !this.#chooser.closest("[hidden]"));
  }

  get #asksAboutNewFile() {
    return Boolean(this.#mount.root.querySelector("[data-declines-file]"));
  }

  async take(chosen) {
    if (!chosen || !this.#offered) return;
    const limit = this.#chooser.dataset.megabytes;
    const tooLarge = chosen.size > limit * 1e6;
    // A copy, because the file on disk may change or go before it is needed again.
    const content = tooLarge ? null : await chosen.arrayBuffer().catch(() => null);
    this.#chooser.value = "";
    if (tooLarge) return this.#complain(`“${chosen.name}” is larger than the limit of ${limit} MB.`);
    if (!content) return this.#complain(`“${chosen.name}” could not be opened.`);
    this.#mount.complain("");
    this.#mount.reportAction();
    const file = { name: chosen.name, content, previousValues: this.file?.previousValues ?? { ...this.#mount.values } };
    const shownFile = this.#asksAboutNewFile ? this.#keptFile : this.file && { ...this.file, values: { ...this.#mount.values } };
    const reply = await this.#send(file, { action: "upload" });
    if (!reply) return this.#complain(`The connection dropped before “${file.name}” arrived. Please choose it again.`);
    if (reply.refused) return this.#complain(reply.problems.join(" "));
    this.#keepFile(this.#asksAboutNewFile ? shownFile : null);
    this.#remember(file);
    this.#store?.saveFile(file, this.#mount.values);
    this.#mount.root.querySelector(".plan-question")?.scrollIntoView({ block: "nearest" });
  }

  #keepFile(file) {
    if (file === this.#keptFile) return;
    this.#keptFile = file;
    if (file) this.#keptStore?.saveFile(file, file.values);
    else this.#keptStore?.deleteFile();
  }

  #restoreKeptFile() {
    this.#remember(this.#keptFile);
    if (this.file) this.#store?.saveFile(this.file, this.#mount.values);
  }

  clear() {
    if (!this.file) return;
    this.#keepFile(null);
    this.#remember(null);
    this.#mount.complain("");
    this.#mount.reportAction();
    this.#mount.ask({ action: "forget" });
  }

  async restore() {
    const { file } = this;
    if (!file) return;
    const request = { action: "restore", previous_values: file.previousValues };
    const keptFile = this.#keptFile;
    if (keptFile && keptFile !== file) {
      // Replay both uploads, so that the question opens over the earlier file, and Cancel returns to it.
      const reply = await this.#send(keptFile, { ...request, values: keptFile.values });
      if (!reply) return;
      request.values = { ...this.#mount.values };
      if (reply.refused) this.#keepFile(null);
      else request.previous_values = keptFile.values;
    }
    if (!(await this.#send(file, request))?.refused) return;
    if (this.#keptFile && this.#keptFile !== file) {
      this.#mount.complain(`“${file.name}” could not be restored. Choose it again.`);
      return this.#restoreKeptFile();
    }
    this.#mount.complain(`“${file.name}” could not be restored, so this is the built-in data again.`);
    this.#remember(null);
  }

  async #load() {
    let [stored, kept] = await Promise.all([this.#store.loadFile(), this.#keptStore.loadFile()]);
    if (kept?.content && stored?.content) this.#keptFile = kept;
    else this.#keptStore.deleteFile();
    if (kept?.content && !stored?.content) {
      this.#store.saveFile(kept, kept.values); // the page was left before the newer file was stored
      stored = kept;
    }
    if (!stored) return;
    const { name, content, previousValues, values } = stored;
    if (content) {
      this.#remember({ name, content, previousValues });
      this.#mount.restoreValues(values);
    } else {
      this.#store.deleteFile();
      this.#mount.complain(`${name ? `“${name}”` : "Your file"} was not kept, so this is the built-in data. Choose the file again.`);
    }
  }

  /** On a phone, the top of the widget may be far from the chooser. */
  #complain(text) {
    this.#mount.complain(text);
    this.#mount.root.querySelector(".problems").scrollIntoView({ block: "nearest" });
  }

  async #send({ name, content }, request) {
    const { root } = this.#mount;
    if (this.#mount.online) this.#mount.status = `Reading “${name}”…`;
    root.dataset.reading = "";
    const reply = await this.#mount.ask({ ...request, subject: this.#chooser.name, filename: name }, content);
    delete root.dataset.reading;
    if (reply) this.#mount.status = "";
    return reply;
  }

  #remember(file) {
    this.file = file;
    if (!file) this.#store?.deleteFile();
    writeAddress(this.#mount);
    this.#forget.hidden = !file;
    this.#forget.textContent = file ? `Remove “${file.name}”` : "";
  }
}
