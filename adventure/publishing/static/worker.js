// Starts Python from the bytes that the page carries, and then passes each request to it.
const TYPES = { wasm: "application/wasm", mjs: "text/javascript" };

function unpacked(name, base64) {
  const bytes = Uint8Array.fromBase64?.(base64) ?? Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "content-type": TYPES[name.split(".").pop()] ?? "" } });
}

async function start({ payload, lock, stored }) {
  const parts = JSON.parse(payload);
  const part = (name) => unpacked(name, parts[name]);
  const module = async (name) => import(`data:text/javascript,${encodeURIComponent(await part(name).text())}`);
  // The loader takes no bytes, so its requests are answered from here.
  self.fetch = async (url) => part(String(url).split("/").pop());
  const warn = console.warn;
  console.warn = (problem) => postMessage({ error: String(problem) }); // that is all it does if it cannot start
  const [loader, wasm] = await Promise.all([module("pyodide.mjs"), module("pyodide.asm.mjs")]);
  const python = await loader.loadPyodide({
    createPyodideModule: wasm.default,
    indexURL: "https://page.invalid/",
    packageBaseUrl: "https://page.invalid/",
    lockFileContents: lock,
    env: { ADVENTURE_DATA: "/data" },
  });
  console.warn = warn;
  const world = python.toPy(new Uint8Array(await part("world").arrayBuffer()));
  return python.pyimport("adventure.publishing.console").open_console(world, JSON.stringify(stored));
}

let game;
onmessage = async ({ data }) => {
  try {
    postMessage(game ? { answer: game.answer(data) } : ((game = await start(data)), {}));
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
