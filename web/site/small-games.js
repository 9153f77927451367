// The games that are so small that every site has their tables.

import { execFileSync } from "node:child_process";
import { cargo } from "../../bindings/wasm/module.js";

/** Solves three to six men, with and without flying.
 * @param {string} folder */
export function solveSmallGames(folder) {
  const program = process.env.MERELS ?? cargo("build --release --package merels").executable;
  for (const men of ["6", "5", "4", "3"]) {
    for (const flying of ["--no-flying", "--flying"]) {
      execFileSync(program, ["solve", "--men", men, flying, "--tables", folder], { stdio: "pipe" });
    }
  }
}
