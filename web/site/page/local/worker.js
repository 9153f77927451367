// Holds an instance of the module, and answers one question at a time from the files that it has been given.

/** @import { Order, Report } from "./lane.js" */

import { COMING, Instance } from "../instance.js";

/** @type {Instance | undefined} */
let instance;
/** @type {Map<string, Blob>} */
const blobs = new Map();
/** The paths that could be fetched for the question at hand.
 * @type {Set<string>} */
let coming;
/** Those among them that it has asked for.
 * @type {Set<string>} */
let wanted;
/** The files that were given, but can no longer be read.
 * @type {Set<string>} */
let lost;

/** The file that was read last.
 * @type {ArrayBuffer | undefined} */
let lent;

/** Frees `lent`, which the module has copied. The garbage collector is so slow that memory use would double. */
function release() {
  lent?.transfer(0);
  lent = undefined;
}

/** @param {string} path */
function read(path) {
  release();
  const blob = blobs.get(path);
  try {
    if (blob) {
      lent = new FileReaderSync().readAsArrayBuffer(blob);
      return new Uint8Array(lent);
    }
  } catch {
    // The browser has cleared its storage.
    blobs.delete(path);
    lost.add(path);
    coming.add(path);
  }
  if (!coming.has(path)) return undefined;
  wanted.add(path);
  return COMING;
}

/** @type {(order: Order & { module: WebAssembly.Module, given: [string, Blob][] }) => Promise<Report>} */
async function answer({ module, given, route, fields, record, obtainable }) {
  instance ??= new Instance(module, read);
  for (const [path, blob] of given) blobs.set(path, blob);
  coming = new Set(obtainable);
  wanted = new Set();
  lost = new Set();
  const reply = await instance.ask(route, fields, record && new Uint8Array(await record.arrayBuffer()));
  release();
  return { ...reply, wanted: [...wanted], lost: [...lost], bytes: instance.bytes };
}

onmessage = ({ data }) => answer(data).then(postMessage, reportError);
