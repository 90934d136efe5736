// Starts an exported page's modules from the bundle that svd_lab.export.module_bundle writes.
// This is a classic script, because an import map must be installed before the first module loads.
(async () => {
  const modulesUrl = new URL("../", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const { body } = await fetch(new URL("../modules.bin", modulesUrl));
  /** @type {Record<string, string>} */
  const sources = await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).json();

  /** @type {Record<string, string>} */
  const imports = {};
  for (const [path, source] of Object.entries(sources)) {
    const blob = new Blob([source, `\n//# sourceURL=${modulesUrl}${path}`], { type: "text/javascript" });
    imports[`svd-lab/${path}`] = URL.createObjectURL(blob);
  }
  const appendScript = (/** @type {object} */ properties) => document.head.append(Object.assign(document.createElement("script"), properties));
  appendScript({ type: "importmap", textContent: JSON.stringify({ imports }) });

  const { content } = /** @type {HTMLTemplateElement} */ (document.getElementById("entry-modules"));
  for (const entry of content.querySelectorAll("script")) {
    const path = new URL(entry.getAttribute("src") ?? "", document.baseURI).href.slice(modulesUrl.href.length);
    appendScript({ type: "module", async: false, src: imports[`svd-lab/${path}`] });
  }
})();
