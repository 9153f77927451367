// `npm run site -- OUT --tables DIR` writes the static site. `docs/site.md` says how to host it.

/** @import { Given } from "./tables.js" */

import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve, sep } from "node:path";
import { parseArgs } from "node:util";
import { LIST } from "../../bindings/wasm/js/listed.js";
import { listedOf } from "../../bindings/wasm/js/write-list.js";
import { nameRelease, pageFiles } from "./page.js";
import { offlineSet, sizeOf } from "./page/local/offline-set.js";
import { solveSmallGames } from "./small-games.js";
import { fullestWithin, givenTables, tablesOf } from "./tables.js";

const USAGE = "usage: npm run site -- OUT [--tables DIR]... [--most MEGABYTES]";
/** What is set aside for the page and the lists. */
const PAGE_BYTES = 3e6;

/** @type {(bytes: number) => string} */
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

/** @type {(out: string, path: string, bytes: Buffer | string) => void} */
function write(out, path, bytes) {
  mkdirSync(dirname(join(out, path)), { recursive: true });
  writeFileSync(join(out, path), bytes);
}

/** The files of the site that was written to `out` before. Others there, such as a `CNAME`, are left alone.
 * @type {(out: string) => string[]} */
function earlierFiles(out) {
  if (!existsSync(join(out, "site.json"))) {
    if (existsSync(join(out, "index.html"))) throw new Error(`${out} holds another site; name a new folder`);
    return [];
  }
  /** @type {{ page: string[], tables: { path: string }[] }} */
  const { page, tables } = JSON.parse(readFileSync(join(out, "site.json"), "utf8"));
  const files = [...page, ...tables.map(({ path }) => `tables/${path}`)].map((path) => join(out, path));
  return files.filter((file) => file.startsWith(out + sep));
}

/** Says what the site holds, which is what a host must take.
 * @type {(out: string, tables: Given[], leftOut: number) => void} */
function report(out, tables, leftOut) {
  const largest = megabytes(Math.max(...tables.map(({ size }) => size)));
  const offline = megabytes(sizeOf(offlineSet(tables)));
  console.log(`Wrote the site to ${out}, with ${tables.length} files of tables, ${megabytes(sizeOf(tables))}.`);
  console.log(`The largest file takes ${largest}, and keeping everything for offline ${offline}.`);
  if (leftOut) console.log(`${leftOut} files with depths did not fit. Every result is exact without them.`);
}

/** @type {(out: string, given: Given[], most: number, scratch: string) => void} */
function build(out, given, most, scratch) {
  const earlier = earlierFiles(out);
  const page = pageFiles();
  solveSmallGames(scratch);
  const all = [...new Map([...given, ...tablesOf(scratch)].map((table) => [table.path, table])).values()];
  const chosen = fullestWithin(all, most - PAGE_BYTES);
  for (const file of earlier) rmSync(file, { force: true });

  const tables = chosen.map(({ path, file }) => {
    const bytes = readFileSync(file);
    write(out, `tables/${path}`, bytes);
    return listedOf(path, bytes);
  });
  write(out, `tables/${LIST}`, JSON.stringify(tables));
  page.set("site.json", Buffer.from(JSON.stringify({ page: [...page.keys()], tables })));
  nameRelease(page);
  for (const [path, bytes] of page) write(out, path, bytes);

  report(out, chosen, all.length - chosen.length);
  if (!given.length) console.log("Only the small games are exact there. For nine men, add `--tables DIR` after `--`.");
}

const scratch = mkdtempSync(join(tmpdir(), "merels-site-"));
try {
  const { values, positionals } = parseArgs({
    options: { tables: { type: "string", multiple: true }, most: { type: "string" } },
    allowPositionals: true,
  });
  const most = Number(values.most ?? Infinity) * 1e6;
  if (positionals.length !== 1 || !positionals[0] || !(most > 0)) throw new Error(USAGE);
  // npm runs scripts at the root of the checkout, wherever it was called.
  const calledFrom = process.env.INIT_CWD ?? "";
  const out = resolve(calledFrom, positionals[0]);
  const given = (values.tables ?? []).flatMap((folder) => givenTables(resolve(calledFrom, folder), out));
  build(out, given, most, scratch);
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true });
}
