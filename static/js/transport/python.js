// A worker that runs Pyodide. Its name selects its role: "widgets" answers requests with svd_lab's own Session, and
// "code" runs a learner's code. It posts {loaded: fraction}, then {ready} or {failure: reason}, then {reply} for each
// {request, content}. Code also posts {output} while it runs. A page may send {manifest}, to save it a round trip.
const RUNTIME_URL = new URL("../../../python/", import.meta.url);
const ROLES = {
  widgets: { module: "worker", archives: ["base", "libraries", "svd_lab"] },
  code: { module: "interpreter", archives: ["code", "base", "libraries", "svd_lab"] },
};
const LOADER_FILES = ["xz", "settings", "pyodide", "emscripten", "boot"];
const PIPELINING_BYTES = 400_000; // how much of one group of files remains when the next is requested

const role = ROLES[/** @type {keyof ROLES} */ (self.name)];
const nativeFetch = fetch;
/** @type {Record<string, {filename: string, size: number}>} */
let manifest;

/** @param {string} filename @param {RequestInit} [options] */
async function fetchFile(filename, options) {
  const response = await nativeFetch(new URL(filename, RUNTIME_URL), options).catch(() => {
    throw new Error("its files could not be downloaded");
  });
  if (response.ok) return response;
  const { reason } = await response.json().catch(() => ({ reason: `${filename} is missing` }));
  throw new Error(reason);
}

/** Python imports modules and reads data in the middle of its work, so this blocks. @param {string} name */
function downloadSynchronously(name) {
  if (!manifest[name]) throw new Error(`this copy of the course does not include ${name}`);
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", new URL(manifest[name].filename, RUNTIME_URL), false);
  request.send();
  if (request.status !== 200) throw new Error(`${name} could not be downloaded`);
  return request.response;
}

/**
 * Return a stream for each file, by name. Each group is requested shortly before the groups ahead of it have arrived,
 * so that the link stays busy, and a group is processed while the next one downloads.
 */
function startDownloads() {
  const sumSizes = (/** @type {string[]} */ names) => names.reduce((sum, name) => sum + manifest[name].size, 0);
  const [firstArchive, ...laterArchives] = role.archives;
  const bootBytes = sumSizes([...LOADER_FILES, "wasm"]);
  const totalBytes = bootBytes + sumSizes(role.archives);
  const groups = [
    { names: LOADER_FILES, startBytes: 0 },
    { names: ["wasm"], startBytes: sumSizes(LOADER_FILES) - PIPELINING_BYTES },
    { names: [firstArchive], startBytes: bootBytes - PIPELINING_BYTES },
    { names: laterArchives, startBytes: bootBytes - PIPELINING_BYTES / 4 }, // no request can be sent while Python boots
  ].map((group) => ({ ...group, started: Promise.withResolvers() }));
  let loadedBytes = 0;
  const recordProgress = (/** @type {number} */ byteCount) => {
    loadedBytes += byteCount;
    for (const { startBytes, started } of groups) if (loadedBytes >= startBytes) started.resolve(null);
    postMessage({ loaded: loadedBytes / totalBytes });
  };
  const openStream = async (/** @type {string} */ name) => {
    let remainingBytes = manifest[name].size;
    const counter = new TransformStream({
      transform(chunk, controller) {
        controller.enqueue(chunk);
        remainingBytes -= chunk.length;
        recordProgress(chunk.length);
      },
      flush() {
        if (remainingBytes) throw new Error(`${manifest[name].filename} is incomplete`);
      },
    }, {}, { highWaterMark: Infinity });
    return /** @type {ReadableStream} */ ((await fetchFile(manifest[name].filename)).body).pipeThrough(counter);
  };
  recordProgress(0);
  return Object.fromEntries(groups.flatMap(({ names, started }) => names.map((name) => [name, started.promise.then(() => openStream(name))])));
}

/** @param {ReadableStream} stream @param {string} type */
const createResponse = (stream, type) => new Response(stream, { headers: { "Content-Type": type } });

/** @param {ReadableStream} stream */
const importModule = async (stream) => import(URL.createObjectURL(await createResponse(stream, "text/javascript").blob()));

async function startPython() {
  const sentManifest = new Promise((resolve) => addEventListener("message", ({ data }) => data.manifest && resolve(data.manifest)));
  manifest = await Promise.race([sentManifest, fetchFile("manifest.json", { cache: "no-cache" }).then((response) => response.json())]);
  const streams = startDownloads();
  const { XzReadableStream } = (await importModule(await streams.xz)).default;
  // The decoder handles one stream at a time, so each must be read to its end before a later one is awaited.
  const decompressFile = async (/** @type {string} */ name) => new XzReadableStream(await streams[name]);
  const settings = await new Response(await decompressFile("settings")).json();
  const { loadPyodide } = await importModule(await decompressFile("pyodide"));
  const { default: createPyodideModule } = await importModule(await decompressFile("emscripten"));
  const bootArchive = await new Response(await decompressFile("boot")).blob();
  const wasmResponse = createResponse(await decompressFile("wasm"), "application/wasm");
  // Pyodide fetches its two large files by name, and has no option that takes a response.
  globalThis.fetch = (url) => Promise.resolve(String(url).endsWith(".wasm") ? wasmResponse : new Response(bootArchive));
  const options = { indexURL: RUNTIME_URL.href, packageBaseUrl: RUNTIME_URL.href, createPyodideModule, lockFileContents: settings.lock };
  // Pyodide only logs a download that breaks off, and never settles; reading a clone reports it.
  const [pyodide] = await Promise.all([loadPyodide(options), wasmResponse.clone().body?.pipeTo(new WritableStream())]);
  globalThis.fetch = nativeFetch;
  const finder = pyodide.pyimport("svd_lab_loader").ArchiveFinder(settings.moduleIndex, downloadSynchronously);
  finder.register_finder();
  for (const name of role.archives) {
    finder.unpack_archive(name, await new Response(await decompressFile(name)).arrayBuffer());
    if (name === "base") pyodide.runPython("import numpy"); // while the later archives download
  }
  const module = pyodide.pyimport(`svd_lab.runtime.in_browser.${role.module}`);
  if (role === ROLES.widgets) return module.create_request_handler(downloadSynchronously);
  return module.create_request_handler(downloadSynchronously, (/** @type {string} */ output) => postMessage({ output }));
}

startPython().then(
  (handleRequest) => {
    onmessage = ({ data }) => {
      if (data.manifest) return;
      const bytes = handleRequest(data.request, data.content ?? new ArrayBuffer(0));
      const { buffer } = bytes.toJs();
      bytes.destroy();
      postMessage({ reply: buffer }, { transfer: [buffer] });
    };
    postMessage({ ready: true });
  },
  (error) => postMessage({ failure: error.message.trim().split("\n").at(-1) }),
);
