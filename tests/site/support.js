// Builds the site as users do, and hosts it.

import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { promisify } from "node:util";
import { source } from "../../bindings/wasm/module.js";
import { PROGRAM } from "../browser/programs.js";
import { startHost } from "./host.js";

/** A folder that lasts until the file's tests are done. */
export const scratch = mkdtempSync(join(tmpdir(), "merels-"));
after(() => rmSync(scratch, { recursive: true }));

/** Runs a program in `scratch`, and gives its output. It must not block, as other tests' hosts share this thread. */
export async function run(program, ...args) {
  const env = { ...process.env, MERELS: PROGRAM };
  const { stdout } = await promisify(execFile)(program, args, { cwd: scratch, env });
  return stdout;
}

export const npmRun = (script, ...args) => run("npm", "--prefix", source(""), "run", "--silent", script, "--", ...args);

export async function hostFor(t, folder) {
  const host = await startHost(join(scratch, folder));
  t.after(host.stop);
  return host;
}
