// Shows the replies of svd_lab.workbench.client in the layout, beside Panel's panes.
import { morphChildren } from "svd-lab/widget/morph.js";
import { Panes } from "svd-lab/workbench/panes.js";

export class View {
  /** @type {any} The Panel component of the current session. */
  model = null;
  #isBusy = true;
  #hadPrompt = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.panes = new Panes(root);
  }

  /** @param {string} selector */
  findElement(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
  }

  /**
   * @param {{ sections: Record<string, string>, pending_plots: string[], progress: number, state: any }} reply
   * @param {{ resetsControls: boolean }} options Whether no newer input is waiting to be sent.
   */
  showReply({ sections, pending_plots: pendingPlotNames, progress, state }, { resetsControls }) {
    for (const [name, innerHTML] of Object.entries(sections)) {
      const { content } = Object.assign(document.createElement("template"), { innerHTML });
      morphChildren(this.findElement(`[data-section="${name}"]`), content);
    }
    this.findElement("progress").setAttribute("value", String(progress));
    this.panes.mountPanes(this.model.data.panes, pendingPlotNames);
    if (resetsControls) resetControls(this.root);
    if (resetsControls && !state.prompt) {
      for (const pane of this.root.querySelectorAll(".bench-table > *")) resetControls(/** @type {ShadowRoot} */ (pane.shadowRoot));
    }
    if (state.prompt && !this.#hadPrompt) this.findElement(".bench-prompt").scrollIntoView({ block: "nearest" });
    this.#hadPrompt = Boolean(state.prompt);
  }

  /** @param {string} message Empty to clear it. */
  showProblem(message) {
    const element = this.findElement(".problems");
    element.textContent = message;
    if (message) element.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {boolean} isBusy
   * @param {string} status
   */
  showActivity(isBusy, status) {
    this.#isBusy = isBusy;
    this.findElement(".bench-status").textContent = status;
    if (isBusy) this.root.ariaBusy = "true";
    else this.waitUntilDrawn().then(() => (this.root.ariaBusy = String(this.#isBusy)));
  }

  async waitUntilDrawn() {
    await this.panes.mounted;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 50))); // Tabulator debounces by 20 ms
  }
}

/**
 * A control that the user has changed no longer follows its attributes, so copy them, except while it is being typed in.
 * @param {ParentNode} root
 */
function resetControls(root) {
  for (const option of root.querySelectorAll("option[selected]")) /** @type {HTMLOptionElement} */ (option).selected = true;
  for (const input of root.querySelectorAll("input")) {
    if (input.type === "checkbox") input.checked = input.defaultChecked;
    else if (input.type !== "file" && !input.matches(":focus:not([type=number])")) input.value = input.defaultValue;
  }
}
