// The npm package, installed from its archive as users install it.

import assert from "node:assert/strict";
import { cpSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { source } from "../../bindings/wasm/module.js";
import { PROGRAM } from "../browser/programs.js";
import { startServer, visit } from "../browser/support.js";
import { hostFor, npmRun, run, scratch } from "./support.js";

const WON = "WWW/W.W/B.B./BBB/..B w 0 0";
const CROWDED = "WBW/BWW/.BWB/..B/BW. w 0 0";
const tables = join(scratch, "tables");
const installed = join(scratch, "node_modules/merels");

writeFileSync(join(scratch, "package.json"), "{}");
const archive = (await npmRun("package")).trim();
await run("npm", "install", "--offline", "--no-audit", archive);
cpSync(join(installed, "examples"), scratch, { recursive: true });
for (const metric of [[], ["--clock"]]) await run(PROGRAM, "solve", "--men", "6", ...metric, "--tables", tables);
const { open, writeList } = await import(pathToFileURL(createRequire(`${scratch}/`).resolve("merels")));

const rangesFor = async (t, folder) => Object.assign(await hostFor(t, folder), { hasRanges: true });

test("the module is under 1 MB, compressed, and has the package's version", async () => {
  assert.ok(gzipSync(readFileSync(join(installed, "merels.wasm"))).length < 1e6);
  assert.equal((await (await open()).info()).version, JSON.parse(readFileSync(`${installed}/package.json`)).version);
});

test("the example for Node.js prints what the manual says", async () => {
  const manual = readFileSync(source("docs/javascript.md"));
  const example = readFileSync(join(scratch, "node.mjs"));
  assert.ok(manual.includes(String(example).slice(example.indexOf("import"))));
  assert.ok(manual.includes(`text\n${await run(process.execPath, "node.mjs", "tables")}\`\`\``));
});

test("the example for a browser fetches its tables", async (t) => {
  for (const hasRanges of [true, false]) {
    const host = Object.assign(await hostFor(t, ""), { hasRanges });
    const page = await visit(t, `${host.url}browser.html`);
    assert.equal(await page.locator("output:not(:empty)").textContent(), "win in 7 plies, by c5-c4xe1");
  }
});

test("the types accept right use, and refuse a wrong one", async () => {
  const use = `import { type Analysis, open } from "merels";
    const merels = await open("tables");
    const analysis: Analysis = await merels.analyze({ men: "9v8", moves: "d2" });
    export const plies: number | null = analysis.moves[0].plies;
    // @ts-expect-error
    await merels.move({ level: "grandmaster" });`;
  writeFileSync(join(scratch, "use.mts"), use);
  const options = "--noEmit --strict --skipDefaultLibCheck --target es2023 --module nodenext".split(" ");
  assert.equal(await run(source("node_modules/.bin/tsc"), ...options, "use.mts"), "");
});

test("it answers as the server does, whether tables come at once, later or in ranges", async (t) => {
  const server = await startServer();
  const later = (path) => readFile(join(tables, path)).catch(() => undefined);
  const game = { men: 6, moves: "a5 c4 a3 c5 e5 c2 e1", note: "not read" };
  const questions = [
    ["replay", game],
    ["analyze", game],
    ["analyze", { position: WON, clock: true }],
    ["probe", { positions: [WON, "nonsense"] }],
    ["hint", game],
    ["review", game],
    ["why", { men: 6, moves: "a5 c4 a3 c5 e5 c2", move: "c1" }],
    ["book", game],
    ["exercise", { men: 6, course: "puzzles", today: 1, seed: 3 }],
    ["summary", { ...game, side: "black" }],
    ["pgn", { ...game, tags: { White: "Zoë" } }],
    ...["beginner", "strong", "master"].map((level) => ["move", { ...game, level, seed: 7 }]),
  ];
  const sources = [tables, later, (await hostFor(t, "tables")).url, new URL((await rangesFor(t, "tables")).url)];
  for (const merels of await Promise.all(sources.map((source) => open(source)))) {
    const answers = await Promise.all(questions.map(([route, fields]) => merels[route](fields)));
    assert.deepEqual(answers, await Promise.all(questions.map((question) => server.post(...question))));
  }
});

test("it has every route of the server that needs none", async () => {
  const merels = await open();
  const list = readFileSync(source("crates/api/src/routes.rs"), "utf8");
  const routes = list.match(/(?<=router\.add\(\s*")\w+/g);
  assert.ok(routes.includes("analyze") && routes.includes("why"));
  for (const route of routes) {
    assert.equal(typeof merels[route], "function", route);
    await assert.rejects(merels.ask(route, "no object"), /bad JSON/, route);
  }
});

test("a record is read from text or from its own bytes", async () => {
  const merels = await open();
  for (const record of ["1. a5 c4", Buffer.from("\ufeff1. a5 c4", "utf16le")]) {
    assert.deepEqual((await merels.record(record, { men: 6 })).games[0].moves, ["a5", "c4"]);
  }
});

test("games without a seed differ", async () => {
  const first = async () => (await (await open()).move({ level: "beginner" })).move;
  assert.ok(new Set(await Promise.all(Array.from({ length: 10 }, first))).size > 1);
});

test("nothing is guessed, errors have their kind, and it answers on after one", async () => {
  let file = () => undefined;
  const merels = await open((path) => file(path));
  assert.equal((await merels.analyze({ position: WON })).value, "unknown");
  assert.equal((await merels.move({ position: WON, level: "master" })).exact, false);
  await assert.rejects(merels.replay({ moves: "d2 d2" }), { name: "MerelsError", kind: "input", message: /ply 2/ });
  file = () => new Uint8Array(999);
  await assert.rejects(merels.analyze({ position: WON }), { kind: "table", message: /damaged/ });
  file = () => assert.fail("no disk");
  await assert.rejects(merels.analyze({ position: WON }), /no disk/);
  file = () => Promise.reject(new Error("no network"));
  await assert.rejects(merels.analyze({ position: WON }), /no network/);
  file = (path) => readFileSync(join(tables, path));
  assert.equal((await merels.analyze({ position: WON })).plies, 7);
});

test("from a host with ranges, it fetches a part of a table, and that once", async (t) => {
  const host = await rangesFor(t, "tables");
  const merels = await open(host.url);
  const ask = async () => (await merels.probe({ positions: [CROWDED] })).results[0].value;
  const value = await ask();
  assert.notEqual(value, "unknown");
  const fetched = host.sent.filter(({ path }) => path === "six/6v6.merels").reduce((sum, { size }) => sum + size, 0);
  assert.ok(fetched > 0 && fetched < statSync(join(tables, "six/6v6.merels")).size / 2, `${fetched}`);
  host.sent = [];
  assert.equal(await ask(), value);
  assert.deepEqual(host.sent, []);
});

test("a pocket is read in ranges too, from a host that hides lengths and has its own ways of saying no", async (t) => {
  await run(PROGRAM, "pack", "--men", "6", "--depths", "0", "--tables", tables, "--out", "pocket");
  const expected = await (await open(join(scratch, "pocket"))).analyze({ position: CROWDED });
  assert.notEqual(expected.value, "unknown");
  const refusals = [
    (response) => response.writeHead(403).end(),
    (response) => response.writeHead(200, { "content-type": "text/html" }).end("<!doctype html>"),
  ];
  for (const lacks of refusals) {
    const host = Object.assign(await rangesFor(t, "pocket"), { lacks, hidesRange: true });
    assert.deepEqual(await (await open(host.url)).analyze({ position: CROWDED }), expected);
  }
});

test("a host that fails or sends damage gives an error, and the right answer once it is mended", async (t) => {
  const host = await rangesFor(t, "tables");
  const expected = await (await open(tables)).analyze({ position: CROWDED });
  const merels = await open(host.url);
  host.tamper = (path, bytes, response) => response.writeHead(503).end();
  await assert.rejects(merels.analyze({ position: CROWDED }), /answered 503/);
  // It spares the header, so that only a block's checksum can tell.
  host.tamper = (path, bytes) => void bytes.fill(0x55, bytes.length >> 2);
  await assert.rejects(merels.analyze({ position: CROWDED }), { kind: "table", message: /damaged/ });
  host.tamper = undefined;
  assert.deepEqual(await merels.analyze({ position: CROWDED }), expected);
});

test("files that are replaced on the host are not mixed with those that were read", async (t) => {
  await run(PROGRAM, "pack", "--men", "6", "--depths", "0", "--tables", tables, "--out", "replaced");
  const host = await rangesFor(t, "tables");
  const merels = await open(host.url);
  await merels.probe({ positions: [CROWDED] });
  host.folder = join(scratch, "replaced");
  const fresh = await open(host.folder);
  const game = { men: 6, moves: "a5 c4 a3 c5 e5 c2" };
  const positions = ["BW./WBW/B.WB/WB./WB. w 0 0", "B.W/WBB/WW.B/B.W/.BW b 0 0"];
  const values = async (from) => (await from.probe({ positions })).results.map(({ value }) => value);
  assert.deepEqual(await values(merels), await values(fresh));
  assert.equal((await merels.analyze(game)).value, "win");
});

test("with a list of its files, it asks for none that the host lacks", async (t) => {
  await run(PROGRAM, "pack", "--men", "6", "--depths", "0", "--tables", tables, "--out", "listed");
  const expected = await (await open(join(scratch, "listed"))).analyze({ position: CROWDED });
  writeList(join(scratch, "listed"));
  for (const hasRanges of [true, false]) {
    const lacked = [];
    const host = Object.assign(await hostFor(t, "listed"), {
      hasRanges,
      lacks: ({ req }) => void lacked.push(req.url),
    });
    assert.deepEqual(await (await open(host.url)).analyze({ position: CROWDED }), expected);
    assert.deepEqual(lacked, []);
  }
});
