// Registers an export's service worker, and has it store this page and then the rest of the course.
// The root element's `data-offline` becomes "page" and then "course".
// It imports nothing, so that it can run as a classic script while the page's modules download.
(() => {
  const CONTROL_TIMEOUT_MILLISECONDS = 1500;
  const COURSE_DELAY_MILLISECONDS = 15_000; // so that a visitor who leaves at once downloads one page only

  /** @param {number} milliseconds */
  const sleepMilliseconds = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

  /** @param {string[] | null} urls Null means the whole course. @param {string} state */
  async function storeFiles(urls, state) {
    const { port1, port2 } = new MessageChannel();
    navigator.serviceWorker.controller?.postMessage(urls, [port2]);
    const { data: isStored } = await new Promise((resolve) => (port1.onmessage = resolve));
    if (isStored) document.documentElement.dataset.offline = state;
  }

  async function storeCourse() {
    while (document.readyState !== "complete" || document.querySelector(".widget:not([data-state=live], [data-state=failed])")) await sleepMilliseconds(300);
    await storeFiles([location.href, ...performance.getEntriesByType("resource").map((entry) => entry.name)], "page");
    const isSavingData = /** @type {any} */ (navigator).connection?.saveData;
    if (isSavingData || document.body.classList.contains("alone")) return;
    await sleepMilliseconds(COURSE_DELAY_MILLISECONDS);
    await storeFiles(null, "course");
  }

  async function registerServiceWorker() {
    const container = navigator.serviceWorker;
    if (!container) return; // plain HTTP, other than localhost
    const controllerChange = new Promise((resolve) => container.addEventListener("controllerchange", resolve));
    container.addEventListener("controllerchange", storeCourse);
    const registration = container.register(`${document.documentElement.dataset.root}service-worker.js`, { updateViaCache: "none" });
    if (container.controller) {
      registration.then((current) => current.update()).catch(() => {}); // fails while offline
      storeCourse();
    } else await registration.then(() => controllerChange);
  }

  // Resolves once large downloads will pass through the service worker, or once it is clear that they will not.
  globalThis.serviceWorkerReady = Promise.race([registerServiceWorker().catch(() => {}), sleepMilliseconds(CONTROL_TIMEOUT_MILLISECONDS)]);
})();
