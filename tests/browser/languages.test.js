// The page in German and Hungarian.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { wordsOf } from "../../web/page/catalogue.js";
import { assertAccessible, click, PHONE, plies, press, settled, startServer, status, visit } from "./support.js";
import { solveBy } from "./train-support.js";

const server = await startServer("--men", "6");
const OPEN_MILL = ".W./BB./..../.../.W. w 4 4";
/** Black closes a mill at his next move whatever White does, and White is down to two men. */
const LOST = "BB./.B./...W/W../.W. w 0 0";
const NAMES = ["deutsch", "english", "magyar", "merels"];

/** Captures, and the rows of a position. */
const NOTATION = /x[a-g]\d|[WB.]{3,}/g;

const wordsIn = (text) => text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];

/** Runs in the page. All that can be read or heard, also in what is hidden now. */
function allText() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [document.title];
  while (walker.nextNode()) {
    if (!walker.currentNode.parentElement.closest("[lang=en], noscript")) texts.push(walker.currentNode.data);
  }
  for (const name of ["aria-label", "title", "placeholder", "data-empty"]) {
    texts.push(...[...document.querySelectorAll(`[${name}]`)].map((element) => element.getAttribute(name)));
  }
  return texts.join("\n");
}

/** Opens the page in a browser of that `locale`. `check` fails at any word that its catalogue does not have. */
async function visitIn(t, locale, fragment) {
  const tag = locale.split("-")[0];
  const source = readFileSync(new URL(`../../crates/language/catalogues/${tag}.ftl`, import.meta.url), "utf8");
  // The names of messages, variables and cases are English.
  const texts = source.replaceAll(/^#.*|^[\w-]+ =|\{ \$?[\w-]+|\[[\w-]+\]/gm, "");
  const known = new Set([...wordsIn(texts), ...NAMES]);
  const say = wordsOf(await (await fetch(`${server.url}/languages/${tag}.json`)).json());
  const page = await visit(t, `${server.url}/#/${fragment}`, { ...PHONE, locale });
  async function check() {
    const text = await page.evaluate(allText);
    const strange = wordsIn(text.replaceAll(NOTATION, "")).filter((word) => !known.has(word));
    assert.deepEqual([...new Set(strange)], [], page.url());
    assert.doesNotMatch(text, /[{}]/);
    await assertAccessible(page);
  }
  return { page, say, check };
}

for (const [locale, cause] of [
  ["de-AT", "Eine offene Mühle"],
  ["hu", "Nyitva hagyott malom"],
]) {
  test(`in ${locale}, a game is played to its end and reviewed`, async (t) => {
    const { page, say, check } = await visitIn(t, locale, `play?men=6&position=${LOST}`);
    await page.locator("[name=level][value=master]").check();
    await check();
    await press(page, say("start"));
    await status(page, say("your-move"));
    await check();
    await click(page, "c1-a1");
    await plies(page, 2);
    await solveBy(server, page);
    await check();
    await page.getByRole("link", { name: say("play-review") }).click();
    await page.locator(".screen:not(.waiting) .chart svg").waitFor();
    await check();
  });

  test(`in ${locale}, a puzzle is solved and an explanation is read`, async (t) => {
    const { page, say, check } = await visitIn(t, locale, "train?seed=1&theme=combination");
    await status(page, say("your-move"));
    await check();
    await solveBy(server, page);
    await check();

    await page.goto(`${server.url}/#/analyse?position=${OPEN_MILL}`);
    await settled(page);
    await press(page, say("why-not", { move: "e1" }));
    await page.getByRole("dialog").getByText(cause).waitFor();
    await check();
  });

  test(`in ${locale}, the other screens have no English either`, async (t) => {
    const { page, check } = await visitIn(t, locale, "learn");
    for (const [fragment, sign] of [
      ["learn", ".lesson a"],
      ["friend", "[name=time]"],
      ["train?course=lessons", ".method p:not(:empty)"],
      ["book", ".replies li"],
      ["games", ".own"],
      ["class?seed=1", ".sheet svg"],
      ["analyse?men=6&moves=a1+a1", ".lead .note:visible"],
    ]) {
      await page.goto(`${server.url}/#/${fragment}`);
      await page.locator(sign).first().waitFor();
      await check();
    }
  });
}

test("a browser whose language merels lacks gets English, and a choice outlasts a visit", async (t) => {
  const page = await visit(t, server.url, { locale: "fr-FR" });
  await status(page, "Your move");
  await click(page, "a1");
  await plies(page, 2);
  await page.getByLabel("Language").selectOption("Deutsch");
  await status(page, "Du bist am Zug");
  await plies(page, 2);
  await page.goto(server.url);
  await status(page, "Du bist am Zug");
  assert.equal(await page.locator("html").getAttribute("lang"), "de");
});
