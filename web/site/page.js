// The files of the page: those of `merels serve`, and what takes the server's place.

import { createHash } from "node:crypto";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { deflateSync } from "node:zlib";
import { buildModule, catalogues, source } from "../../bindings/wasm/module.js";

/** What the site shares with the npm package. */
const REMOTE = ["instance.js", "listed.js", "pieces.js", "remote-file.js", "remote-folder.js", "request.js"];

/** @type {(bytes: Buffer | string) => string} */
const hashOf = (bytes) => createHash("sha256").update(bytes).digest("base64");

/** The files in and under `folder`, by their paths within it as a URL has them.
 * @type {(folder: string) => [string, string][]} */
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(folder, path)).isFile())
    .sort()
    .map((path) => [path.replaceAll(sep, "/"), join(folder, path)]);

/** @type {(text: string, words: Record<string, string>) => string} */
const filledIn = (text, words) => text.replace(/\{([\w-]+)\}/g, (whole, word) => words[word] ?? whole);

/** @type {(page: string, templates: string[], boot: string, scripts: string[]) => string} */
function indexOf(page, templates, boot, scripts) {
  // Without these, a browser would find each level of imports only after a round trip.
  const preloads = scripts.map((path) => `<link rel="modulepreload" href="${path}" />`).join("\n");
  const words = { boot: `<script>${boot}</script>`, "boot-hash": hashOf(boot), preloads };
  const [, ...parts] = readFileSync(source("web/site/additions.html"), "utf8").split(/<!-- before (.*) -->/);
  for (let part = 0; part < parts.length; part += 2) {
    const [tag, addition] = parts.slice(part);
    if (!page.includes(tag)) throw new Error(`index.html lacks ${tag}`);
    page = page.replace(tag, () => `${filledIn(addition.trim(), words)}\n${tag}`);
  }
  return page.replace("<!-- screens -->", () => templates.join(""));
}

/** By their paths in the site.
 * @type {() => Map<string, Buffer>} */
export function pageFiles() {
  const sources = new Map([...filesIn(source("web/page")), ...filesIn(source("web/site/page"))]);
  for (const name of REMOTE) sources.set(name, source(`bindings/wasm/js/${name}`));
  const files = new Map([...sources].map(([path, file]) => [path, readFileSync(file)]));
  /** @param {string} path of a file that is not served by itself */
  const takeOut = (path) => {
    // A browser hashes an inline script after it has changed the ends of its lines.
    const text = String(files.get(path)).replaceAll("\r\n", "\n");
    files.delete(path);
    return text;
  };
  const paths = [...files.keys()];
  paths.filter((path) => /(tsconfig\.json|\.d\.ts)$/.test(path)).forEach(takeOut);
  const templates = paths.filter((path) => path.startsWith("screens/")).map(takeOut);
  const boot = takeOut("boot.js");
  const scripts = [...files.keys()].filter((path) => path.endsWith(".js") && !/(^sw|\/worker)\.js$/.test(path));
  let options = "";
  for (const catalogue of catalogues()) {
    const { tag, entries } = catalogue;
    files.set(`languages/${tag}.json.deflate`, deflateSync(JSON.stringify(catalogue), { level: 9 }));
    options += `<option value="${tag}" lang="${tag}">${entries["language-name"]}</option>`;
  }
  const page = String(files.get("index.html")).replace("<!-- languages -->", () => options);
  files.set("merels.wasm.deflate", deflateSync(readFileSync(buildModule()), { level: 9 }));
  return files.set("index.html", Buffer.from(indexOf(page, templates, boot, scripts)));
}

/** Names the release after all its `files`, and tells the service worker and the page that name.
 * @param {Map<string, Buffer>} files */
export function nameRelease(files) {
  const hashes = Object.fromEntries([...files].map(([path, bytes]) => [path, hashOf(bytes)]));
  const name = createHash("sha256").update(JSON.stringify(hashes)).digest("hex");
  for (const path of ["sw.js", "index.html"]) delete hashes[path];
  const release = JSON.stringify({ name, hashes });
  const worker = String(files.get("sw.js")).replace(/(?<=^const RELEASE = ).*(?=;)/m, () => release);
  files.set("sw.js", Buffer.from(worker));
  files.set("index.html", Buffer.from(String(files.get("index.html")).replace("{release}", name)));
}
