// Nothing that a person made is dropped: not for room, by another tab, by a failed write or by an import.

import assert from "node:assert/strict";
import { test } from "node:test";
import { exported, figure, importText, LOST, PROGRESS, released, storedBy, visitWith } from "./storage-support.js";
import {
  assertAccessible,
  download,
  fail,
  moves,
  newGame,
  openTab,
  paste,
  playAll,
  plies,
  press,
  settled,
  startServer,
  status,
  visit,
} from "./support.js";

const server = await startServer("--men", "6");
const RELEASED = storedBy("b87e69c");
const STUDY = RELEASED[`study.${RELEASED.studies[0].id}`];
const at = (fragment) => `${server.url}/#/${fragment}`;

async function pasteGameOf(page, name) {
  await settled(page);
  await paste(page, `[White "${name}"]\n\n1. a5 {by ${name}} c4 *`);
  await page.locator(".players", { hasText: name }).waitFor();
}

async function studyTitles(page) {
  await page.goto(at("analyse"));
  await settled(page);
  await press(page, "Paste a record");
  const titles = await page.locator(".kept li a").allTextContents();
  await page.keyboard.press("Escape");
  return titles;
}

async function countPlayed(page) {
  await page.goto(at("games"));
  await page.locator(".games").waitFor();
  return page.locator(".played li").count();
}

/** A game for two that Black wins with c4-d4xc5. */
const NEARLY_OVER = {
  question: { ...LOST.question, moves: LOST.question.moves.slice(0, -1) },
  side: "both",
  level: "easy",
};

async function finish(page) {
  await status(page, "Black to move");
  await playAll(page, "c4-d4xc5");
  await status(page, "Black wins");
}

for (const release of ["db4246d", "b87e69c"]) {
  test(`the game, the name and the seat that release ${release} stored open`, async (t) => {
    const stored = storedBy(release);
    const page = await visitWith(t, at("play"), stored);
    await status(page, "Black to move");
    assert.deepEqual(await moves(page), ["a5", "c4", "e1"]);
    assert.equal(await page.getByLabel("Show where I can go").isChecked(), false);
    await page.goto(at("friend"));
    // This server lacks the game, so its seat is folded away.
    await page.locator("bdi", { hasText: stored.seats[0].title }).waitFor({ state: "attached" });
    assert.equal(await page.locator("[name=name]").inputValue(), "Zoë");
  });
}

test("the studies, games and progress that release b87e69c stored open whole", async (t) => {
  const page = await visitWith(t, at("analyse"), RELEASED);
  await page.locator(".players", { hasText: "Cy – Di" }).waitFor();
  assert.match(await download(page), /1\. a5! \{a corner\} 1\.\.\. c4 \(1\.\.\. e1 2\. c5\) 2\. e1 0-1/);
  assert.deepEqual(await studyTitles(page), ["Cy – Di · 0-1 · 3 plies", "Ann – Bo · 0-1 · 3 plies"]);
  assert.equal(await countPlayed(page), 1);
  await page.goto(at("train"));
  await figure(page, "Rating", 969);
  assert.deepEqual(JSON.parse(await exported(page)).mistakes, PROGRESS.mistakes);
});

test("studies beyond a hundred, and beyond the room of local storage, are all kept", async (t) => {
  const ids = Array.from({ length: 100 }, (_, index) => `old${index}`);
  const study = (id) => ({ ...STUDY, tags: { White: id }, comments: ["", `${id} ${"word ".repeat(9000)}`, "", ""] });
  const page = await visitWith(t, at("analyse"), {
    studies: ids.map((id) => ({ id, title: id, link: `#/analyse?study=${id}`, size: 45_000 })),
    ...Object.fromEntries(ids.map((id) => [`study.${id}`, study(id)])),
  });
  await pasteGameOf(page, "Eve");
  await page.reload();
  assert.deepEqual(
    (await studyTitles(page)).slice(1),
    ids.map((id) => `${id} – ? · 3 plies`),
  );
  assert.ok((await page.evaluate(() => JSON.stringify(localStorage).length)) < 100_000);

  await page.goto(at("analyse?study=old99"));
  await page.locator(".players", { hasText: "old99" }).waitFor();
  await settled(page);
  await playAll(page, "e5");
  await page.reload();
  await settled(page);
  assert.match(await download(page), /\{old99 word[^]*e5/);
});

test("games beyond two hundred are all kept", async (t) => {
  const played = Array.from({ length: 200 }, (_, index) => ({
    ...LOST,
    question: { ...LOST.question, clock_limit: 101 + index },
  }));
  const page = await visitWith(t, at("play"), { played, match: NEARLY_OVER });
  await finish(page);
  await page.reload();
  assert.equal(await countPlayed(page), 201);
});

test("a game that is undone and lost again counts once, and the next game counts too", async (t) => {
  const page = await visitWith(t, at("play"), { match: { ...NEARLY_OVER, question: LOST.question } });
  await status(page, "Black wins");
  await press(page, "Undo");
  await status(page, "Black to move");
  await playAll(page, "c4-d4xe1");
  await status(page, "Black wins");
  await page.reload();
  await status(page, "Black wins");
  assert.equal(await countPlayed(page), 1);
  assert.match(await page.locator(".played a").getAttribute("href"), /c4-d4xe1/);

  await page.evaluate((match) => localStorage.setItem("merels.1.match", JSON.stringify(match)), NEARLY_OVER);
  await page.goto(at("play"));
  await finish(page);
  assert.equal(await countPlayed(page), 2);
});

test("two tabs that write at once keep each other's studies and games", async (t) => {
  const page = await visitWith(t, at("play"), { match: NEARLY_OVER });
  await status(page, "Black to move");
  const tab = await openTab(page, at("analyse"), { asleep: true });
  // Tabs are processes, and one may write before it has heard what the other has written.
  await tab.evaluate(() => {
    const { getItem } = Storage.prototype;
    Storage.prototype.getItem = function (key) {
      return /\.(studies|played)$/.test(key) ? null : getItem.call(this, key);
    };
  });
  await finish(page);
  await page.goto(at("analyse"));
  await pasteGameOf(page, "Ann");
  await pasteGameOf(tab, "Bo");
  const other = { ...NEARLY_OVER, question: { ...NEARLY_OVER.question, clock_limit: 50 } };
  await tab.evaluate((match) => localStorage.setItem("merels.1.match", JSON.stringify(match)), other);
  await tab.goto(at("play"));
  await finish(tab);
  assert.deepEqual(await studyTitles(page), ["Bo – ? · 2 plies", "Ann – ? · 2 plies"]);
  assert.equal(await countPlayed(page), 2);
});

/** Runs in the page. */
function fillLocalStorage() {
  let filler = "";
  for (let size = 1 << 23; size >= 1; size /= 2) {
    try {
      localStorage.setItem("another site's", filler + "x".repeat(size));
      filler += "x".repeat(size);
    } catch {
      // Try half as much.
    }
  }
}

test("what a full local storage refuses outlasts a reload all the same", async (t) => {
  const page = await visit(t, at("analyse"));
  await settled(page);
  await page.evaluate(fillLocalStorage);
  await pasteGameOf(page, "Ann");
  await page.goto(at("play"));
  await newGame(page, "Two players");
  await playAll(page, "a5 c4");
  await page.evaluate(async () => (await import("./storage.js")).saved());
  await page.reload();
  await plies(page, 2);
  assert.deepEqual(await studyTitles(page), ["Ann – ? · 2 plies"]);
  assert.equal(await page.getByText("is not saved").isVisible(), false);
});

test("where all storage fails, the page says so, exports the work, and saves it when it can", async (t) => {
  const page = await visit(t, at("analyse"));
  await settled(page);
  await page.evaluate(() => {
    const refuse = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = IDBObjectStore.prototype.put = refuse;
    window.makeRoom = () => (Storage.prototype.setItem = setItem);
  });
  await pasteGameOf(page, "Ann");
  const warning = page.getByText("your latest work is not saved");
  await warning.waitFor();
  await assertAccessible(page);
  await page.goto(at("learn"));
  assert.equal(JSON.parse(await exported(page, "Save it to a file")).studies[0].study.comments[1], "by Ann");
  assert.equal(await page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))), false);

  await page.evaluate(() => window.makeRoom());
  await page.goto(at("analyse"));
  await warning.waitFor({ state: "hidden" });
  await page.reload();
  assert.deepEqual(await studyTitles(page), ["Ann – ? · 2 plies"]);
});

test("an export brings all work to another browser, and takes nothing from it", async (t) => {
  const page = await visitWith(t, at("train"), RELEASED);
  await figure(page, "Rating", 969);
  const file = await exported(page);
  assert.ok(!file.includes(RELEASED.seats[0].token));

  const { id } = RELEASED.studies[0];
  const card = { ...PROGRESS.mistakes[0], position: "W../.../..../.../... b 5 6" };
  const other = await visitWith(t, at("train"), {
    [`study.${id}`]: { ...STUDY, tags: { White: "Eve" } },
    played: [{ ...LOST, side: "both" }],
    progress: { ...PROGRESS, rating: 1500, mistakes: [card] },
  });
  await figure(other, "Rating", 1500);
  other.once("dialog", (dialog) => dialog.dismiss());
  assert.equal(await importText(other, file), "Imported the mistakes, 2 new games and 2 new studies.");
  assert.equal(JSON.parse(await exported(other)).rating, 1500);
  other.once("dialog", (dialog) => dialog.accept());
  assert.equal(await importText(other, file), "Imported the progress, 0 new games and 0 new studies.");
  await figure(other, "Rating", 969);
  assert.deepEqual(JSON.parse(await exported(other)).mistakes, [...PROGRESS.mistakes, card]);

  await other.reload();
  assert.equal(await countPlayed(other), 2);
  const titles = ["Cy – Di · 0-1 · 3 plies", "Ann – Bo · 0-1 · 3 plies", "Eve – ? · 3 plies"];
  assert.deepEqual(await studyTitles(other), titles);
  await other.goto(at("play"));
  await plies(other, 3);
});

test("the mistakes of a played game are counted and exported at once, and outlast an old file's import", async (t) => {
  const played = [{ ...LOST, isLearned: false }];
  const page = await visitWith(t, at("train"), { played });
  await figure(page, "Mistakes due", 1);
  await importText(page, JSON.stringify({ ...PROGRESS, mistakes: [] }));
  await figure(page, "Rating", 969);
  await figure(page, "Mistakes due", 1);

  const other = await visitWith(t, at("games"), { played });
  assert.equal(JSON.parse(await exported(other)).mistakes[0].played, "e1");
});

test("the export of release b87e69c is imported, and a damaged file as far as it is sound", async (t) => {
  const page = await visit(t, at("train"));
  await figure(page, "Rating", 1000);
  await importText(page, `\uFEFF${released("page-export-b87e69c.json")}`);
  await figure(page, "Rating", 969);
  assert.deepEqual(JSON.parse(await exported(page)).mistakes, PROGRESS.mistakes);

  const report = await importText(page, JSON.stringify({ version: 2, games: [null, LOST] }));
  assert.match(report, /^Imported 1 new game and 0 new studies\. Left out.*needs a newer merels.*game 1\.$/);
});

test("an export needs no server", async (t) => {
  const page = await visitWith(t, at("games"), RELEASED);
  await page.locator(".played li").waitFor();
  await fail(page, "**/api/**");
  const { rating, games, studies } = JSON.parse(await exported(page));
  assert.deepEqual([rating, games.length, studies.length], [969, 1, 2]);
});

test("the page asks to keep its storage, and says so if the browser will not promise", async (t) => {
  for (const isGranted of [false, true]) {
    const page = await visit(t, at("analyse"));
    await settled(page);
    const notice = page.getByText("Safari does after seven days without a visit");
    assert.equal(await notice.isVisible(), false);
    await page.evaluate((isGranted) => {
      navigator.storage.persist = async () => {
        window.wasAsked = true;
        return isGranted;
      };
    }, isGranted);
    await pasteGameOf(page, "Ann");
    await page.waitForFunction(() => window.wasAsked);
    assert.equal(await notice.isVisible(), !isGranted);
  }
});

test("no stored value breaks a screen, and what cannot be read is set aside", async (t) => {
  const damaged = {
    match: { question: { men: 6, moves: "a5" }, side: "white", level: "easy" },
    played: [null, { ...LOST, question: { men: 13 } }, LOST],
    studies: { id: 1 },
    "study.bad": { ...STUDY, variations: [{ ply: 99, moves: ["a1"] }] },
    analysis: [1],
    seats: [7],
    name: Buffer.from('"cut sho'),
    progress: "none",
    "train.rules": { men: 13 },
    "result.1": { id: "1", today: 1, exercise: {} },
  };
  const page = await visitWith(t, at("play"), damaged);
  await status(page, "Your move");
  await page.getByText("It is set aside").waitFor();
  assert.deepEqual(await studyTitles(page), []);
  assert.equal(await countPlayed(page), 1);
  await page.goto(at("friend"));
  await page.locator("[name=name]").waitFor();
  await page.goto(at("train"));
  await status(page, "Your move");
  const { unread } = JSON.parse(await exported(page));
  const keys = Object.keys(unread).map((key) => key.replace(/^unread\.|\.\d+$/g, ""));
  const expected = Object.keys(damaged).filter((key) => key !== "train.rules");
  assert.deepEqual(keys.sort(), expected.sort());
  assert.ok(Object.values(unread).includes('"cut sho'));
});
