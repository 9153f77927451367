// Building and finding elements. Text only ever enters the page as text, never as markup.

import { t } from "./language.js";

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {(event: MouseEvent) => unknown} action
 * @param {(Node | string)[]} children
 */
export function button(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/** A text of the catalogue, with what stands between backticks as code, and between stars in bold.
 * @type {(text: string) => (Node | string)[]} */
export const marked = (text) =>
  text.split(/(`.+?`|\*.+?\*)/).flatMap((part, index) => {
    if (index % 2 === 0) return part || [];
    return html(part.startsWith("`") ? "code" : "b", {}, part.slice(1, -1));
  });

/** The second click of a double click falls on whatever the first has brought there, so it must make no move.
 * @type {(event: MouseEvent) => boolean} */
export const isSecondClick = ({ detail }) => detail > 0 && detail % 2 === 0;

/**
 * @template {Element} [E=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => E} [type]
 * @returns {E}
 */
export function find(root, selector, type) {
  const element = root.querySelector(selector);
  if (!element || (type && !(element instanceof type))) throw new Error(`the page lacks ${selector}`);
  return /** @type {E} */ (element);
}

/** @param {string} id */
export function template(id) {
  return document.importNode(find(document, `template#${id}`, HTMLTemplateElement).content, true);
}

/**
 * Runs `actions[name]` when an element with `data-do="name"` is clicked.
 * @param {ParentNode} root
 * @param {Record<string, () => unknown>} actions
 */
export function bind(root, actions) {
  for (const [name, action] of Object.entries(actions)) {
    for (const element of root.querySelectorAll(`[data-do="${name}"]`)) {
      element.addEventListener("click", () => {
        if (element.ariaDisabled !== "true") action();
      });
    }
  }
}

/**
 * Enables or disables buttons, by their `data-do`.
 * Unlike `disabled`, this leaves the keyboard's focus on a button that has just been used.
 * @param {ParentNode} root
 * @param {Record<string, boolean>} actions
 */
export function enable(root, actions) {
  for (const [name, enabled] of Object.entries(actions)) {
    find(root, `[data-do="${name}"]`).ariaDisabled = String(!enabled);
  }
}

/**
 * Gives the keyboard's focus to an element that Tab does not stop at, so that Tab goes on from there.
 * @param {HTMLElement} element
 */
export function focusOn(element) {
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/**
 * Shows or hides an element. If it hides the keyboard's focus, that goes to the card or form around it.
 * @param {HTMLElement} element
 * @param {unknown} shown
 */
export function show(element, shown) {
  const hidesFocus = !shown && element.contains(document.activeElement);
  element.hidden = !shown;
  if (!hidesFocus) return;
  const around = element.parentElement?.closest(":is(.card, form, .panel, main):not([hidden], [hidden] *)");
  if (around instanceof HTMLElement) focusOn(around);
}

/**
 * Shows or hides elements, by selector.
 * @param {ParentNode} root
 * @param {Record<string, unknown>} parts
 */
export function reveal(root, parts) {
  for (const [selector, shown] of Object.entries(parts)) show(find(root, selector), shown);
}

/**
 * Sets text only if it differs, so that a screen reader does not repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Replaces a list's items, and keeps the keyboard's focus inside it.
 * @param {HTMLElement} list
 * @param {(Node | string)[]} items
 */
export function refill(list, items) {
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...items);
  const next = list.querySelector("[aria-current]") ?? list.querySelector("button");
  if (hadFocus && next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function field(form, name) {
  // A group of radio buttons has a `value` just as an input has.
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/**
 * @param {HTMLFormElement} form
 * @param {() => unknown} action
 */
export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

let toastTimer = 0;

/** @param {string} message */
export function toast(message) {
  const element = find(document, "#toast");
  element.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), 6000);
}

/**
 * @param {string} link
 */
export async function copyLink(link) {
  try {
    await navigator.clipboard.writeText(link);
    toast(t("link-copied"));
  } catch {
    // Browsers allow no clipboard on plain HTTP, which is what a home network has.
    prompt(t("copy-by-hand"), link);
  }
}
