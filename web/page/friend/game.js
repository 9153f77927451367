// A game between friends, as one of them or a watcher sees it.

/** @import { ApiError } from "../api.js" */
/** @import { FriendGame, Ticket, Visit } from "../types.js" */

import { call } from "../api.js";
import { Table } from "../board/table.js";
import { bind, copyLink, enable, field, find, isSecondClick, onSubmit, reveal, say } from "../dom.js";
import { t } from "../language.js";
import { analysisLink, downloadRecord, link, questionOf, sharedLink, tagsOf } from "../links.js";
import { guideSwitch, showMoves, showStatus } from "../panel.js";
import { recall, remember } from "../storage.js";
import { Action } from "../task.js";
import { keepPlayed } from "../train/played.js";
import { other, rulesName } from "../words.js";
import { follow, isRefusal } from "./follow.js";
import { carrySeat, seatLink, takeLinkedSeat } from "./moving.js";
import { keepSeat, seatIn, seats, titleOf, tokenFor } from "./seats.js";
import { answerText, freeSeat, offerText, statusText } from "./status.js";

class FriendScreen {
  #visit;
  #id;
  #route;
  #table;
  #guides;
  /** Moves have a task of their own, so that neither they nor the other actions cut each other short. */
  #moving;
  #acting;
  /** @type {FriendGame | undefined} */
  #state;
  /** @type {Ticket | undefined} */
  #ticket;

  /** @param {Visit} visit */
  constructor(visit) {
    const { root, params, info, signal } = visit;
    this.#visit = visit;
    this.#id = params.get("id") || "none";
    this.#route = `games/${encodeURIComponent(this.#id)}`;
    this.#table = new Table(find(root, ".table"), info, {
      move: (move) => this.#move(move),
      picked: () => this.#show(),
    });
    this.#guides = guideSwitch(root, () => this.#show());
    this.#moving = new Action(find(root, ".task.moving"), signal);
    this.#acting = new Action(find(root, ".task.acting"), signal);

    const { url, onlyHere } = sharedLink(info, link("game", { id: this.#id }));
    find(root, "[name=link]", HTMLInputElement).value = url;
    reveal(root, { ".only-here": onlyHere });
    const form = find(root, "form.join", HTMLFormElement);
    field(form, "name").value = recall("name", "");
    onSubmit(form, () => this.#acting.once(t("doing-join"), (signal) => this.#join(field(form, "name").value, signal)));
    // A click on Decline puts "Offer a draw" in its place, and one on Accept puts Rematch. A double click would hit those.
    /** @param {MouseEvent} event */
    const dropSecondClick = (event) => {
      if (isSecondClick(event)) event.stopPropagation();
    };
    find(root, ".lead").addEventListener("click", dropSecondClick, { capture: true });
    bind(root, {
      copy: () => copyLink(url),
      "copy-seat": () => {
        if (this.#ticket) copyLink(seatLink(info, this.#ticket));
      },
      resign: () => {
        if (confirm(t("friend-confirm-resign"))) this.#act(t("doing-resign"), "resign");
      },
      draw: () => this.#act(t("doing-offer-draw"), "draw"),
      rematch: () => this.#act(t("doing-offer-rematch"), "rematch"),
      accept: () => this.#act(t("doing-accept"), this.#state?.game.result ? "rematch" : "draw"),
      decline: () => this.#act(t("doing-decline"), "offer", "DELETE"),
      download: () => this.#download(),
    });
  }

  follow() {
    follow(this.#route, this.#visit.signal, {
      prepare: () => this.#findSeat(),
      update: (state) => this.#update(state),
      trouble: (error) => this.#showTrouble(error),
    });
  }

  /** This comes before the game is shown, so that a player is never offered the other's seat. */
  async #findSeat() {
    if (this.#ticket) return;
    const { params, info, signal } = this.#visit;
    const cameByLink = await takeLinkedSeat(params, signal);
    const ticket = await seatIn(this.#id, signal);
    if (!ticket || this.#ticket) return;
    if (ticket.opponent === null && !cameByLink) await carrySeat(info, ticket, signal);
    this.#ticket = ticket;
    // It may be the seat of a request to join whose reply was lost.
    if (this.#acting.state !== "idle") this.#table.focus();
    this.#acting.cancel();
    this.#show();
  }

  /** @type {(name: string, signal: AbortSignal) => Promise<void>} */
  #join = async (name, signal) => {
    remember("name", name);
    this.#ticket = await call(`${this.#route}/seat`, { body: { name }, token: tokenFor(this.#id), signal });
    this.#update(await call(this.#route, { signal }));
    this.#show();
    this.#table.focus();
  };

  /** @type {(action: string, request: { method?: string, body?: object, signal: AbortSignal }) => Promise<void>} */
  #send = async (action, request) =>
    this.#update(await call(`${this.#route}/${action}`, { ...request, token: this.#ticket?.token }));

  /** @type {(doing: string, action: string, method?: string) => Promise<void>} */
  #act = (doing, action, method = "POST") =>
    this.#acting.run(doing, (signal) => this.#send(action, { method, signal }));

  /** @param {string} move */
  #move(move) {
    // With its ply, a move counts once however often it is sent.
    const body = { move, ply: (this.#state?.game.moves.length ?? 0) + 1 };
    return this.#moving.run(t("doing-send", { move }), (signal) =>
      this.#send("moves", { body, signal }).catch((error) => {
        if (!signal.aborted) this.#table.retract();
        this.#show();
        throw error;
      }),
    );
  }

  #download() {
    const state = this.#state;
    if (!state) return;
    this.#acting.once(t("doing-save"), () => downloadRecord(questionOf(state.game), tagsOf(state.game, state)));
  }

  /** @param {FriendGame} state */
  #update(state) {
    const before = this.#state;
    if (before && state.revision <= before.revision) return;
    // An offer must not cost the other player the move that he is half way through.
    const samePosition = before?.game.moves.length === state.game.moves.length && !state.game.result;
    this.#state = samePosition ? { ...state, game: before.game } : state;
    this.#table.showTime(state.time);
    // What seemed to fail has arrived after all, or can no longer be tried.
    if (!samePosition) this.#moving.cancel();
    const isSettled = state.offer !== before?.offer || state.game.result;
    if (this.#acting.state === "failed" && isSettled) this.#acting.cancel();
    this.#show();
    if (before && freeSeat(before) && !freeSeat(state)) this.#findSeat();
    if (state.rematch && before && !before.rematch) location.hash = link("game", { id: state.rematch });
  }

  /** @param {ApiError} [error] why the game cannot be followed */
  #showTrouble(error) {
    const { root } = this.#visit;
    const isRefused = error !== undefined && isRefusal(error);
    reveal(root, { ".offline": error && !isRefused });
    root.classList.toggle("gone", isRefused);
    if (!isRefused) return this.#show();
    if (error.status !== 404) return showStatus(root, t("friend-refused"), error.message);
    const hint = seats().some(({ id }) => id === this.#id) ? t("friend-gone-seat") : t("friend-gone-link");
    showStatus(root, t("friend-gone"), hint);
  }

  /** @type {(state: FriendGame, ticket: Ticket) => void} */
  #showSeat = (state, ticket) => {
    keepSeat({ ...ticket, title: titleOf({ ...ticket, opponent: state[other(ticket.colour)] }) });
    find(this.#visit.root, "[name=seat]", HTMLInputElement).value = seatLink(this.#visit.info, ticket);
  };

  #show() {
    const { root } = this.#visit;
    const state = this.#state;
    const own = this.#ticket?.colour;
    if (!state) return;
    const { game } = state;
    const free = freeSeat(state);
    const playing = Boolean(own) && !free && !game.result;
    const active = playing && game.turn === own;
    const names = { white: state.white ?? t("friend-free-seat"), black: state.black ?? t("friend-free-seat") };
    this.#table.show({ game, active, names, near: own ?? free, guides: this.#guides.checked });
    if (this.#ticket) this.#showSeat(state, this.#ticket);

    document.title = `${active ? t("your-move") : t("nav-friend")} · merels`;
    if (own) keepPlayed(game, tagsOf(game, state), own);
    root.classList.toggle("over", Boolean(game.result));
    root.classList.toggle("inviting", Boolean(free));
    showStatus(root, ...statusText(state, own, this.#table.instruction()));
    say(find(root, ".rules"), rulesName(game.rules));
    showMoves(find(root, ".moves"), game);
    say(find(root, ".offer p"), offerText(state, own));
    say(find(root, ".answer"), answerText(state, own));
    reveal(root, {
      ".invitation": free && own,
      ".join": free && !own,
      ".offer": offerText(state, own),
      ".playing": playing,
      ".afterwards": game.result,
      "[data-do=rematch]": own && !state.rematch,
      ".next-game": state.rematch,
      ".seat": own,
    });
    enable(root, { draw: !state.offer, rematch: !state.offer });
    find(root, ".review", HTMLAnchorElement).href = game.result ? analysisLink(game, tagsOf(game, state)) : "";
    find(root, ".next-game", HTMLAnchorElement).href = link("game", { id: state.rematch ?? "" });
  }
}

/** @param {Visit} visit */
export function friendGame(visit) {
  new FriendScreen(visit).follow();
}
