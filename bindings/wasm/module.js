// Compiles the module.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** The path of a file of the checkout.
 * @type {(path: string) => string} */
export const source = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/**
 * Runs Cargo, which tells of its own progress and errors, and gives the files of the last thing that it built.
 * @param {string} command
 * @returns {{ filenames: string[], executable: string }}
 */
export function cargo(command) {
  const words = [...command.split(" "), "--locked", "--message-format=json-render-diagnostics"];
  const report = execFileSync("cargo", words, { cwd: source(""), stdio: ["ignore", "pipe", "inherit"] });
  const messages = String(report).trim().split("\n");
  return messages.map((line) => JSON.parse(line)).findLast(({ reason }) => reason === "compiler-artifact");
}

/** The path of `merels.wasm`. */
export const buildModule = () =>
  cargo("rustc --package merels-wasm --target wasm32-unknown-unknown --profile wasm --crate-type cdylib").filenames[0];

/** The catalogue of each language, as `web/page/catalogue.js` reads it.
 * @type {() => { tag: string, entries: Record<string, unknown> }[]} */
export function catalogues() {
  const { executable } = cargo("build --package merels-language --example for_page");
  const lines = String(execFileSync(executable)).trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}
