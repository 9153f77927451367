import js from "@eslint/js";
import globals from "globals";

/** Text must stay text, so nothing may hand the page markup. */
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-restricted-properties": ["error", ...markup],
    },
  },
  {
    files: ["web/page/**", "web/site/page/**"],
    languageOptions: { globals: { ...globals.browser, ...globals.worker } },
  },
  { files: ["web/site/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["tests/**", "benches/**", "bindings/wasm/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
