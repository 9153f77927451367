// The static site, from a plain file server under a path. The suites share one build.

import "./suites/playing.js";
import "./suites/ranges.js";
import "./suites/whole-files.js";
import "./suites/recovery.js";
import "./suites/releases.js";
