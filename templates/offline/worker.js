// Runs offline/device/ under Pyodide. It is served with a Content-Security-Policy of its own.

const PATHS = ["/lib/python311.zip", "/libraries.zip", "/site.zip"];
const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

let pyodide;
let answers;

const CALLS = {
  /** `archives` has an address for each of PATHS. */
  async start({ folder, archives: [standardLibrary, ...others] }) {
    // Where WebAssembly is not allowed, this fails, and Pyodide would wait for ever.
    await WebAssembly.compile(EMPTY_MODULE);
    importScripts(`${folder}pyodide.js`);
    const fetching = Promise.all(others.map(async (address) => (await fetch(address)).arrayBuffer()));
    pyodide = await loadPyodide({ indexURL: folder, stdLibURL: standardLibrary });
    (await fetching).forEach((content, index) => {
      pyodide.FS.writeFile(PATHS[index + 1], new Uint8Array(content));
      pyodide.pyimport("sys").path.append(PATHS[index + 1]);
    });
    const load = pyodide.pyimport("importlib").import_module;
    load("offline.device.importing").speed_up();
    load("offline.device.setup").start(PATHS.at(-1));
    answers = load("offline.device.answers");
  },

  answer: (question) => JSON.parse(answers.answer(JSON.stringify(question))),

  compile: (index) => pyodide.pyimport("importlib").import_module("offline.device.compiling").compiled(PATHS[index]).toJs(),
};

addEventListener("message", async ({ data: [name, argument], ports: [port] }) => {
  try {
    port.postMessage({ value: await CALLS[name](argument) });
  } catch (error) {
    port.postMessage({ error: String(error) });
  }
});
