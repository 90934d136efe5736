// Draws each thumbnail as it nears the viewport.
import { fileUrl } from "svd-lab/site.js";
import { Stage } from "svd-lab/widget/stage.js";
import { unpack } from "svd-lab/widget/wire.js";

// Only an exported page with widgets has no script element for Bokeh. It shares the widgets' download.
const bokehLoaded = "Bokeh" in globalThis || import("svd-lab/transport/worker.js").then(({ loadBokeh }) => loadBokeh());

/** @param {HTMLElement} holder */
async function drawThumbnail(holder) {
  const response = await fetch(fileUrl(`thumbnails/${holder.dataset.thumbnail}.bin`));
  const { html, drawings } = unpack(await response.arrayBuffer());
  await bokehLoaded;
  const stage = new Stage(holder);
  stage.show(html, drawings);
  addEventListener("restyle", () => stage.redraw());
}

const observer = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    observer.unobserve(target);
    drawThumbnail(/** @type {HTMLElement} */ (target));
  }
}, { rootMargin: "400px" });

for (const holder of document.querySelectorAll("[data-thumbnail]")) observer.observe(holder);
