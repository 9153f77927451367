// The files of the page: those of `merels serve`, and what takes the server's place.

import { readFileSync, readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { deflateSync } from "node:zlib";
import { buildModule, source } from "../../bindings/wasm/module.js";

/** The files in and under `folder`, by their paths within it as a URL has them.
 * @type {(folder: string) => [string, string][]} */
export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(folder, path)).isFile())
    .sort()
    .map((path) => [path.replaceAll(sep, "/"), join(folder, path)]);

/** @type {(page: string, templates: string[]) => string} */
function indexOf(page, templates) {
  const [, ...parts] = readFileSync(source("web/site/additions.html"), "utf8").split(/<!-- before (.*) -->/);
  for (let part = 0; part < parts.length; part += 2) {
    const [tag, addition] = parts.slice(part);
    if (!page.includes(tag)) throw new Error(`index.html lacks ${tag}`);
    page = page.replace(tag, () => `${addition.trim()}\n${tag}`);
  }
  return page.replace("<!-- screens -->", () => templates.join(""));
}

/** By their paths in the site.
 * @type {() => Map<string, Buffer>} */
export function pageFiles() {
  const sources = [...filesIn(source("web/page")), ...filesIn(source("web/site/page"))];
  sources.push(["instance.js", source("bindings/wasm/js/instance.js")]);
  const isTemplate = (/** @type {string} */ path) => path.startsWith("screens/");
  const templates = sources.filter(([path]) => isTemplate(path)).map(([, file]) => readFileSync(file, "utf8"));
  const served = sources.filter(([path]) => !isTemplate(path) && !/(tsconfig\.json|\.d\.ts)$/.test(path));
  const files = new Map(served.map(([path, file]) => [path, readFileSync(file)]));
  files.set("merels.wasm.deflate", deflateSync(readFileSync(buildModule()), { level: 9 }));
  return files.set("index.html", Buffer.from(indexOf(String(files.get("index.html")), templates)));
}
