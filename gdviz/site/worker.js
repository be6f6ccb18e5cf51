// Runs the engine under Pyodide. It asks for no file: the page sends each bundle as it arrives.

const BASE = "https://gdviz.invalid/"; // where Pyodide believes that its files are
const arrivals = {};
const arrived = (name) => new Promise((resolve) => (arrivals[name] = resolve)).then(unpacked);
const [python, packages, course] = ["python", "packages", "course"].map(arrived);

function decoded(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

// `runtime/bundles.py` has the format.
async function unpacked(parts) {
  const packed = new ReadableStream({
    pull: (stream) => (parts.length ? stream.enqueue(decoded(parts.shift())) : stream.close()),
  });
  const bytes = new Uint8Array(await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return Object.fromEntries(Object.entries(sizes).map(([name, size]) => [name, bytes.subarray(end, (end += size))]));
}

async function start(state) {
  const files = await python;
  const text = (name) => new TextDecoder().decode(files[name]);
  const imported = (name) => import(`data:text/javascript,${encodeURIComponent(text(name))}`);
  const [{ loadPyodide }, { default: createPyodideModule }, module] = await Promise.all([
    imported("pyodide.mjs"),
    imported("pyodide.asm.mjs"),
    WebAssembly.compile(files["pyodide.asm.wasm"]),
  ]);
  self.fetch = async () => new Response(files["python_stdlib.zip"]);
  // If this fails, Pyodide only logs that and waits for ever.
  WebAssembly.instantiateStreaming = (_response, imports) =>
    WebAssembly.instantiate(module, imports).then((instance) => ({ instance, module }), failed);
  const pyodide = await loadPyodide({ indexURL: BASE, createPyodideModule, lockFileContents: text("pyodide-lock.json") });

  for (const [name, bytes] of Object.entries({ ...(await packages), ...(await course) })) {
    pyodide.FS.mkdirTree(`/packages/${name}`.replace(/\/[^/]*$/, ""));
    pyodide.FS.writeFile(`/packages/${name}`, bytes, { canOwn: true });
  }
  const make = pyodide.runPython(`
import sys
sys.path.insert(0, "/packages")
from gdviz.in_browser.worker import Worker
lambda state, keep_link: Worker(open("/packages/site", "rb").read(), state, keep_link)`);
  return make(JSON.stringify(state), (link) => postMessage({ link }));
}

function failed(error) {
  postMessage({ failure: `${error.message ?? error}`.trim().split("\n").at(-1).slice(0, 200) });
}

let worker;
onmessage = async ({ data: { bundle, parts, state, request } }) => {
  try {
    if (bundle) return arrivals[bundle](parts);
    if (request) return postMessage({ reply: worker.reply(JSON.stringify(request)) });
    worker = await start(state);
    postMessage({ isReady: true });
  } catch (error) {
    failed(error);
  }
};
