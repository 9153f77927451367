// `npm run package -- [FOLDER]` writes the npm package, as `merels-VERSION.tgz`.

import { execFileSync, execSync } from "node:child_process";
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { buildModule, catalogues, source } from "./module.js";

const out = resolve(process.env.INIT_CWD ?? "", process.argv[2] ?? "");
const staged = mkdtempSync(join(tmpdir(), "merels-package-"));
try {
  cpSync(buildModule(), join(staged, "merels.wasm"));
  cpSync(source("bindings/wasm/js"), staged, { recursive: true });
  cpSync(source("bindings/wasm/examples"), join(staged, "examples"), { recursive: true });
  for (const types of ["types.d.ts", "answers.d.ts"]) cpSync(source(`web/page/${types}`), join(staged, types));
  cpSync(source("web/page/catalogue.js"), join(staged, "catalogue.js"));
  const english = JSON.stringify(catalogues().find(({ tag }) => tag === "en"));
  writeFileSync(join(staged, "english.js"), `export default ${english};\n`);
  cpSync(source("docs/javascript.md"), join(staged, "README.md"));
  for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) cpSync(source(licence), join(staged, licence));

  const declare = "index.js --allowJs --declaration --emitDeclarationOnly --strict --target es2023 --module nodenext";
  execFileSync(process.execPath, [source("node_modules/typescript/bin/tsc"), ...declare.split(" ")], {
    cwd: staged,
    stdio: "inherit",
  });

  appendFileSync(join(staged, "index.d.ts"), 'export type * from "./types.js";\n');

  const name = String(execSync("npm pack --silent", { cwd: staged })).trim();
  mkdirSync(out, { recursive: true });
  cpSync(join(staged, name), join(out, name));
  console.log(join(out, name));
} finally {
  rmSync(staged, { recursive: true });
}
