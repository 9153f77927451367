// The card of the player's progress.

/** @import { Standing, Tally, Visit } from "../types.js" */

import { hasServer } from "../api.js";
import { bind, find, html, reveal } from "../dom.js";
import { t } from "../language.js";
import { Task } from "../task.js";
import { backupTools } from "./frame.js";
import { learnFromPlayed, unlearnPlayed } from "./played.js";
import { setRefusedAside, UnreadableProgress, update, waitingResults } from "./progress.js";

/** @type {(tally: Tally) => string} */
const share = ({ solved, tried }) => t("share", { part: solved, whole: tried });

/** @type {(standing: Standing) => [string, string | number][]} */
const figures = (standing) => [
  [t("standing-rating"), standing.rating],
  [t("tab-puzzles"), share(standing.puzzles)],
  [t("standing-streak"), standing.daily_streak],
  [t("tab-endings"), share(standing.endings)],
  [t("tab-openings"), share(standing.openings)],
  [t("standing-due"), standing.mistakes_due],
];

export class StandingCard {
  #card;
  #saving;
  #learning;
  #changed;
  /** The last that is known.
   * @type {Standing | undefined} */
  standing;

  /**
   * @param {Visit} visit
   * @param {() => void} changed
   */
  constructor({ root, signal }, changed) {
    this.#card = find(root, ".standing");
    this.#saving = new Task(find(this.#card, ".task.saving"), signal);
    this.#learning = new Task(find(this.#card, ".task.learning"), signal);
    this.#changed = changed;
    backupTools(this.#card, signal, () => this.update());
    bind(this.#card, {
      afresh: () => {
        if (setRefusedAside()) unlearnPlayed();
        this.update();
      },
    });
  }

  /** Counts the results that wait, and shows the progress. The mistakes of new games follow, as they take longer. */
  update() {
    return this.#saving.run(waitingResults().length ? t("doing-save-progress") : t("doing-read-progress"), async () => {
      await this.#show();
      // Without a server each review fetches megabytes, so those wait until the player asks for his mistakes.
      if (!hasServer()) return;
      this.#learning.once(t("doing-find-mistakes"), async (signal) => {
        await learnFromPlayed(signal);
        await this.#show();
      });
    });
  }

  async #show() {
    this.standing = await update().catch((error) => {
      reveal(this.#card, { "[data-do=afresh]": error instanceof UnreadableProgress });
      throw error;
    });
    reveal(this.#card, { "[data-do=afresh]": false });
    const rows = figures(this.standing).map(([name, figure]) =>
      html("div", {}, html("dt", {}, name), html("dd", {}, String(figure))),
    );
    find(this.#card, "dl").replaceChildren(...rows);
    this.#changed();
  }
}
