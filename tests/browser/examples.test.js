// Runs each example of docs/api.md, and compares what it prints with the block that follows it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { startServer } from "./support.js";

const server = await startServer();
const manual = readFileSync(new URL("../../docs/api.md", import.meta.url), "utf8");

for (const [language, program, ...args] of [
  ["python", "python3", "-"],
  ["js", process.execPath, "--input-type=module"],
]) {
  test(`the ${language} examples print what the manual says`, () => {
    const examples = [...manual.matchAll(new RegExp("```" + language + "\n([^]*?)```\\s*```text\n([^]*?)```", "g"))];
    assert.ok(examples.length > 0);
    for (const [, code, printed] of examples) {
      const input = code.replaceAll("http://127.0.0.1:9624", server.url);
      const env = { ...process.env, no_proxy: "127.0.0.1" };
      assert.equal(execFileSync(program, args, { input, env, encoding: "utf8" }), printed);
    }
  });
}
