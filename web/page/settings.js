// Chooses the language and puts the page's HTML into it, and ties the footer's settings to what the browser remembers.

import { find, marked, show, toast } from "./dom.js";
import { fetchLanguage } from "./language-file.js";
import { catalogue, speak, t } from "./language.js";
import { hasSounds } from "./sounds.js";
import { isSaved, recall, remember } from "./storage.js";
import { sleep } from "./task.js";

/** In the HTML, a text or an attribute that is only this stands for that entry of the catalogue. */
const PLACEHOLDER = /^(\s*)\{([\w-]+)\}(\s*)$/;
/** The waits before each try to fetch the catalogue. */
const WAITS_MS = [0, 700, 1400];
const PATIENCE_MS = 12_000;

const chooser = find(document, "#settings [name=language]", HTMLSelectElement);

/** That of the address, or the one that was chosen here, or else the first of the browser's that merels has. */
function wantedLanguage() {
  const known = [...chooser.options].map(({ value }) => value);
  const wanted = [new URLSearchParams(location.search).get("language"), recall("language", ""), ...navigator.languages];
  return wanted.map((tag) => tag?.toLowerCase().split("-")[0] ?? "").find((tag) => known.includes(tag)) ?? "en";
}

/** @param {string} tag */
async function fetchCatalogue(tag) {
  for (const wait of WAITS_MS) {
    if (wait) await sleep(wait);
    const fetched = await fetchLanguage(tag, AbortSignal.timeout(PATIENCE_MS)).catch(() => undefined);
    if (fetched?.entries) return fetched;
  }
  return undefined;
}

/** @param {Document | DocumentFragment} root */
function wordAll(root) {
  for (const element of root.querySelectorAll("*")) {
    if (element instanceof HTMLTemplateElement) wordAll(element.content);
    for (const attribute of element.attributes) {
      const id = PLACEHOLDER.exec(attribute.value)?.[2];
      if (id) attribute.value = t(id);
    }
    for (const node of [...element.childNodes]) {
      const [, before, id, after] = (node instanceof Text && PLACEHOLDER.exec(node.data)) || [];
      if (id) node.replaceWith(...marked(before + t(id) + after));
    }
  }
}

/** Every screen is built in one language, so another takes a reload.
 * @param {string} tag */
async function changeLanguage(tag) {
  // Offline, a language that is not at hand would leave the page with no words at all.
  if (!(await fetchCatalogue(tag))) {
    chooser.value = catalogue.tag;
    return toast(t("settings-unfetched"));
  }
  remember("language", tag);
  const address = new URL(location.href);
  if (isSaved("language")) address.searchParams.delete("language");
  else address.searchParams.set("language", tag);
  history.replaceState(history.state, "", address);
  location.reload();
}

/** Says whether the page has its words. If not, it shows the one notice that needs none. */
export async function loadSettings() {
  const fetched = await fetchCatalogue(wantedLanguage());
  if (!fetched) {
    show(find(document, "#unloaded"), true);
    find(document, "#unloaded button").addEventListener("click", () => location.reload());
    return false;
  }
  speak(fetched);
  wordAll(document);
  document.documentElement.lang = catalogue.tag;
  document.body.classList.remove("unworded");
  chooser.value = catalogue.tag;
  chooser.addEventListener("change", () => changeLanguage(chooser.value));
  const sounds = find(document, "#settings [name=sounds]", HTMLInputElement);
  sounds.checked = hasSounds();
  sounds.addEventListener("change", () => remember("sounds", sounds.checked));
  return true;
}
