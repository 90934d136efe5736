// Runs the workbench in a notebook or another Panel app, where Python owns the state.
import { Channel } from "svd-lab/transport/channel.js";
import { listenForInput } from "svd-lab/workbench/input.js";
import { Session } from "svd-lab/workbench/session.js";
import { View } from "svd-lab/workbench/view.js";

/**
 * @param {any} model
 * @param {HTMLElement} host Its shadow root has the site's styles.
 */
export async function renderWorkbench(model, host) {
  const channel = new Channel(model);
  model.on("remove", () => channel.sendMessage("close"));
  const { css, layout, tabulator, maxUploadBytes } = await new Promise((resolve) => {
    channel.addListener("workbench-assets", resolve);
    channel.sendMessage("workbench-assets");
  });
  if (!("Tabulator" in globalThis)) await importShim(URL.createObjectURL(new Blob([tabulator], { type: "text/javascript" })));

  const shadowRoot = /** @type {ShadowRoot} */ (host.shadowRoot);
  const stylesheet = new CSSStyleSheet();
  stylesheet.replaceSync(css);
  shadowRoot.adoptedStyleSheets = [...shadowRoot.adoptedStyleSheets, stylesheet];
  /** @type {HTMLElement} */ (shadowRoot.querySelector(".placement")).innerHTML = layout;

  const view = new View(/** @type {HTMLElement} */ (shadowRoot.querySelector("#workbench")));
  const session = new Session(view, null);
  view.model = model;
  listenForInput(view, session, view.root, maxUploadBytes);
  channel.forwardReplies(session);
  session.sendRequest = channel.sendRequest.bind(channel);
  session.opened();
}
