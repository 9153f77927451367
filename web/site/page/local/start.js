// Runs before `main.js`, and puts workers in the server's place.

import { answerWith } from "../api.js";
import { Answerer } from "./answerer.js";
import { offlineDialog } from "./offline.js";
import { showProgress } from "./progress.js";
import { watchReleases } from "./release.js";
import { Tables } from "./tables.js";

const tables = new Tables();
const answerer = new Answerer(tables);
answerWith((route, options) => answerer.call(route, options));
showProgress(tables);
offlineDialog(tables, watchReleases(tables));
