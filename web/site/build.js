// `npm run site -- OUT --tables DIR` writes the static site. `docs/site.md` says how to host it.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve, sep } from "node:path";
import { parseArgs } from "node:util";
import { filesIn, pageFiles } from "./page.js";
import { solveSmallGames } from "./small-games.js";

const USAGE = "usage: npm run site -- OUT [--tables DIR]";
/** Some hosts take no larger file. */
const LARGE_BYTES = 24e6;

/** @type {(bytes: Buffer | string) => string} */
const hashOf = (bytes) => createHash("sha256").update(bytes).digest("base64");

/** @type {(folder: string) => [string, string][]} */
const tablesIn = (folder) =>
  filesIn(folder).filter(([path]) => /^[\w-]+\/\w[\w+.]*\.(merels|clock|pocket)$/.test(path));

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

/** @type {(out: string, folder: string) => [string, string][]} */
function givenTables(out, folder) {
  if ((folder + sep).startsWith(out + sep)) throw new Error("the tables must lie outside the site, which is rewritten");
  const tables = existsSync(folder) ? tablesIn(folder) : [];
  if (!tables.length) throw new Error(`there are no tables in ${folder}; \`merels pack --out DIR\` writes them`);
  const large = tables.filter(([, file]) => statSync(file).size > LARGE_BYTES).length;
  if (large) console.warn(`warning: ${large} files are over 24 MB; \`merels pack\` makes tables that suit the web`);
  return tables;
}

/** @type {(out: string, given: [string, string][], scratch: string) => void} */
function build(out, given, scratch) {
  const earlier = earlierFiles(out);
  const page = pageFiles();
  solveSmallGames(scratch);
  for (const file of earlier) rmSync(file, { force: true });

  const tables = [...new Map([...given, ...tablesIn(scratch)])].map(([path, file]) => {
    const bytes = readFileSync(file);
    write(out, `tables/${path}`, bytes);
    return { path, size: bytes.length, hash: hashOf(bytes) };
  });
  page.set("site.json", Buffer.from(JSON.stringify({ page: [...page.keys()], tables })));

  const hashes = Object.fromEntries([...page].map(([path, bytes]) => [path, hashOf(bytes)]));
  const name = hashOf(JSON.stringify(hashes));
  for (const path of ["sw.js", "index.html"]) delete hashes[path];
  const release = JSON.stringify({ name, hashes });
  const worker = String(page.get("sw.js")).replace(/(?<=^const RELEASE = ).*(?=;)/m, () => release);
  page.set("sw.js", Buffer.from(worker));
  for (const [path, bytes] of page) write(out, path, bytes);

  const megabytes = tables.reduce((sum, { size }) => sum + size, 0) / 1e6;
  console.log(`Wrote the site to ${out}, with ${tables.length} files of tables, ${megabytes.toFixed(1)} MB.`);
  if (!given.length) console.log("Only the small games are exact there. For nine men, add `--tables DIR` after `--`.");
}

const scratch = mkdtempSync(join(tmpdir(), "merels-site-"));
try {
  const { values, positionals } = parseArgs({ options: { tables: { type: "string" } }, allowPositionals: true });
  if (positionals.length !== 1 || !positionals[0]) throw new Error(USAGE);
  // npm runs scripts at the root of the checkout, wherever it was called.
  const calledFrom = process.env.INIT_CWD ?? "";
  const out = resolve(calledFrom, positionals[0]);
  const given = values.tables ? givenTables(out, resolve(calledFrom, values.tables)) : [];
  build(out, given, scratch);
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true });
}
