// The tree of side lines, which needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Tree } from "../../web/page/analyse/tree.js";

const branchesOf = (branch) => [branch, ...branch.children.flatMap(branchesOf)];
const contents = (tree) => branchesOf(tree.root).map(({ moves, comment, glyphs }) => [moves, comment, glyphs]);

test("whatever is added, promoted and deleted, a tree comes back whole from its saved form", () => {
  let seed = 1;
  function pick(items) {
    seed = (seed * 48271) % 2147483647;
    return items[seed % items.length];
  }
  for (let round = 0; round < 50; round++) {
    const tree = new Tree({ moves: ["a", "b"], comments: ["preface"] });
    for (let step = 0; step < 40; step++) {
      const branch = pick(branchesOf(tree.root));
      const action = pick(["grow", "grow", "grow", "grow", "promote", "prune"]);
      const game = tree.end.moves;
      if (action === "grow") Object.assign(branch.grow(pick(["a", "b", "c"])), { comment: `${step}`, glyphs: [step] });
      else tree[action](branch);
      if (action !== "promote") assert.equal(tree.follow(game), tree.end);

      const again = new Tree(JSON.parse(JSON.stringify(tree.toLine())));
      assert.deepEqual([again.end.moves, contents(again)], [tree.end.moves, contents(tree)]);
    }
  }
});
