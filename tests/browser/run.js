// `npm test -- [FILE...]` runs the browser tests, a few files at a time. Each file has its own servers and browser.
//
// Six men is solved once, into a folder that the servers only read. A file that is run with plain `node --test` has no
// such folder, and each of its servers solves six men in memory.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { PROGRAM } from "./programs.js";

/** The tests mostly wait, so this may be more than the cores. */
const FILES_AT_ONCE = 3;

function allFiles() {
  const folder = fileURLToPath(new URL(".", import.meta.url));
  const names = readdirSync(folder).filter((name) => name.endsWith(".test.js"));
  return names.map((name) => join(folder, name));
}

const files = process.argv.length > 2 ? process.argv.slice(2) : allFiles();
const tables = mkdtempSync(join(tmpdir(), "merels-"));
try {
  execFileSync(PROGRAM, ["solve", "--men", "6", "--tables", tables], { stdio: "pipe" });
  const args = ["--test", `--test-concurrency=${FILES_AT_ONCE}`, ...files];
  const env = { ...process.env, MERELS_TEST_TABLES: tables };
  process.exitCode = spawnSync(process.execPath, args, { env, stdio: "inherit" }).status ?? 1;
} finally {
  rmSync(tables, { recursive: true });
}
