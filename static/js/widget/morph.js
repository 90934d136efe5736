/** Make `live` match `fresh` in place, so that focus, pointer capture and canvases survive a frame. Overlays stay. */
export function morphChildren(live, fresh) {
  const wanted = [...fresh.childNodes];
  const existing = [...live.childNodes].filter((node) => !node.dataset?.overlay);
  wanted.forEach((node, index) => {
    const old = existing[index];
    if (!old) live.append(node);
    else if (old.isEqualNode(node)) return;
    else if (old.nodeName !== node.nodeName || role(old) !== role(node)) old.replaceWith(node);
    else if (old.dataset?.morphKey !== node.dataset?.morphKey) old.replaceWith(node);
    else if (old.dataset?.morphKey) return; // a script owns this element for as long as its key is unchanged
    else if (old.nodeType === Node.ELEMENT_NODE) morph(old, node);
    else if (old.data !== node.data) old.data = node.data;
  });
  for (const node of existing.slice(wanted.length)) node.remove();
}

const role = (node) => node.classList?.[0];

function morph(live, fresh) {
  for (const { name } of [...live.attributes]) {
    const placedByPainter = name === "style" && role(live) === "handle";
    if (!fresh.hasAttribute(name) && !placedByPainter) live.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) if (live.getAttribute(name) !== value) live.setAttribute(name, value);
  if (role(live) !== "canvas") morphChildren(live, fresh);
}
