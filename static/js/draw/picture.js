import { element } from "svd-lab/dom.js";

export class Painter {
  #canvas = element("canvas");
  #shown;

  constructor(holder) {
    holder.append(this.#canvas);
  }

  async draw(drawing) {
    if (drawing === this.#shown) return;
    this.#shown = drawing;
    const [height, width] = drawing.shape;
    const decoded = drawing.file && (await decodeImage(drawing.file));
    const canvas = this.#canvas;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.style.imageRendering = Math.max(width, height) <= 128 ? "pixelated" : "";
    if (decoded) canvas.getContext("2d").drawImage(decoded, 0, 0);
    else canvas.getContext("2d").putImageData(opaque(drawing), 0, 0);
    decoded?.close();
  }

  copyTo(pen) {
    const { width, height } = this.#canvas;
    const box = this.#canvas.getBoundingClientRect();
    const fit = Math.min(box.width / width, box.height / height);
    pen.imageSmoothingEnabled = !this.#canvas.style.imageRendering;
    pen.drawImage(this.#canvas, box.left + (box.width - width * fit) / 2, box.top, width * fit, height * fit);
    pen.imageSmoothingEnabled = true;
  }

  remove() {
    this.#canvas.remove();
  }
}

async function decodeImage(bytes) {
  // Reading a Blob costs a round trip to the browser's main process. ImageDecoder does not, but needs a secure context.
  if (!globalThis.ImageDecoder || bytes[0] !== 0xff) return createImageBitmap(new Blob([bytes]));
  const decoder = new ImageDecoder({ data: bytes, type: "image/jpeg" });
  return (await decoder.decode().finally(() => decoder.close())).image;
}

function opaque({ shape: [height, width, channels = 1], pixels }) {
  const image = new ImageData(width, height);
  const { data } = image;
  const step = channels === 1 ? 0 : 1;
  for (let from = 0, to = 0; from < pixels.length; from += channels, to += 4) {
    data[to] = pixels[from];
    data[to + 1] = pixels[from + step];
    data[to + 2] = pixels[from + 2 * step];
    data[to + 3] = 255;
  }
  return image;
}
