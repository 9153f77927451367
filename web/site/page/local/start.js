// Runs before `main.js`, and puts workers in the server's place.

import { answerWith } from "../api.js";
import { Answerer } from "./answerer.js";
import { Host } from "./host.js";
import { offlineDialog } from "./offline.js";
import { warnOfTrouble } from "./progress.js";
import { watchReleases } from "./release.js";
import { Tables } from "./tables.js";

const tables = new Tables();
const host = new Host();
const answerer = new Answerer(tables, host);
answerWith((route, options) => answerer.call(route, options));
warnOfTrouble(tables);
offlineDialog(tables, watchReleases(tables, host));
