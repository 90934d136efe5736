// Moodle serves no directory, so a link to one, whether in the HTML or made by a script, must name its index.html.
// Each page of a SCORM package loads this in place of offline/register.js: a platform serves files only to a signed-in
// learner, so there is no service worker. It therefore also runs in a page that was opened in a tab of its own.
for (const type of ["click", "auxclick", "contextmenu"]) {
  addEventListener(type, ({ target }) => {
    const rootUrl = new URL(document.documentElement.dataset.root ?? "", document.baseURI).href;
    const link = /** @type {HTMLAnchorElement | undefined} */ (/** @type {Element} */ (target).closest?.("a[href]"));
    if (link?.pathname?.endsWith("/") && link.href.startsWith(rootUrl)) link.pathname += "index.html";
  }, true);
}
