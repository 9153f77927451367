// A game between friends, as one of them or a watcher sees it.

/** @import { Colour, FriendGame, Ticket, Visit } from "../types.js" */

import { ApiError, call } from "../api.js";
import { Table } from "../board/table.js";
import { bind, copyLink, enable, field, find, onSubmit, reveal, say } from "../dom.js";
import { downloadRecord, link, questionOf, sharedLink } from "../links.js";
import { guideSwitch, remarks, showMoves, showStatus } from "../panel.js";
import { recall, remember } from "../storage.js";
import { capital, other, resultText, rulesName, sentence } from "../words.js";
import { follow } from "./follow.js";
import { forgetSeat, keepSeat, newToken, seatIn } from "./seats.js";

/** @type {(state: FriendGame) => Colour | undefined} */
const freeSeat = (state) => (state.white === null ? "white" : state.black === null ? "black" : undefined);

/** @type {(state: FriendGame, colour: Colour) => string} */
const nameOf = (state, colour) => state[colour] || capital(colour);

class FriendScreen {
  #root;
  #id;
  #route;
  #signal;
  #table;
  #guides;
  /** @type {FriendGame | undefined} */
  #state;
  /** @type {Ticket | undefined} */
  #ticket;

  /** @param {Visit} visit */
  constructor({ root, params, info, signal }) {
    this.#root = root;
    this.#id = params.get("id") || "none";
    this.#signal = signal;
    this.#route = `games/${encodeURIComponent(this.#id)}`;
    this.#table = new Table(find(root, ".table"), info, {
      move: (move) => this.#move(move),
      picked: () => this.#show(),
    });
    this.#guides = guideSwitch(root, () => this.#show());

    const { url, onlyHere } = sharedLink(info, link("game", { id: this.#id }));
    find(root, "[name=link]", HTMLInputElement).value = url;
    reveal(root, { ".only-here": onlyHere });
    const form = find(root, "form.join", HTMLFormElement);
    field(form, "name").value = recall("name", "");
    onSubmit(form, () => this.#join(field(form, "name").value));
    bind(root, {
      copy: () => copyLink(url),
      resign: () => confirm("Resign this game?") && this.#act("resign"),
      draw: () => this.#act("draw"),
      rematch: () => this.#act("rematch"),
      accept: () => this.#act(this.#state?.game.result ? "rematch" : "draw"),
      decline: () => this.#act("offer", { method: "DELETE" }),
      download: () => this.#download(),
    });
  }

  async follow() {
    await this.#findSeat();
    follow(this.#route, this.#signal, {
      update: (state) => {
        this.#update(state);
        this.#findSeat();
      },
      online: (online) => reveal(this.#root, { ".offline": !online }),
      gone: () => {
        forgetSeat(this.#id);
        this.#root.classList.add("gone");
        showStatus(this.#root, "There is no such game", "The link may be incomplete, or the game has expired.");
      },
    });
  }

  /** Asks which seat this browser's token holds, if it has one. */
  async #findSeat() {
    const token = seatIn(this.#id)?.token;
    if (this.#ticket || !token) return;
    try {
      this.#ticket = await call(`${this.#route}/seat`, { token, signal: this.#signal });
      this.#show();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
    }
  }

  /** @param {string} name */
  async #join(name) {
    // The token is stored before it is sent, so that the seat is ours even if the reply is lost.
    const token = seatIn(this.#id)?.token ?? newToken();
    keepSeat({ id: this.#id, token });
    remember("name", name);
    this.#ticket = await call(`${this.#route}/seat`, { body: { name }, token });
    this.#show();
    this.#table.focus();
  }

  /**
   * @param {string} action
   * @param {{ method?: string, body?: object }} request
   */
  async #act(action, request = { method: "POST" }) {
    this.#update(
      await call(`${this.#route}/${action}`, { ...request, token: this.#ticket?.token, signal: this.#signal }),
    );
  }

  /** @param {string} move */
  async #move(move) {
    try {
      await this.#act("moves", { body: { move, ply: (this.#state?.game.moves.length ?? 0) + 1 } });
    } catch (error) {
      this.#table.retract();
      throw error;
    }
  }

  /** @param {FriendGame} state */
  #update(state) {
    const before = this.#state;
    if (before && state.revision <= before.revision) return;
    // An offer must not cost the other player the move that he is half way through.
    const samePosition = before?.game.moves.length === state.game.moves.length && !state.game.result;
    this.#state = samePosition ? { ...state, game: before.game } : state;
    this.#show();
    if (state.rematch && before && !before.rematch) location.hash = link("game", { id: state.rematch });
  }

  #download() {
    const state = this.#state;
    if (!state?.game.result) return;
    const tags = { White: nameOf(state, "white"), Black: nameOf(state, "black"), Result: state.game.result.score };
    return downloadRecord(questionOf(state.game), tags);
  }

  /** @type {(state: FriendGame, own?: Colour) => [string, string]} */
  #status = (state, own) => {
    const [{ game }, free] = [state, freeSeat(state)];
    if (free && own) return ["Invite your friend", "The first to join by this link plays against you."];
    if (free) return ["You are invited", `${state[other(free)] || "A friend"} offers you ${capital(free)}.`];
    const offered = own && state.offer === own ? ` You have offered a ${game.result ? "rematch" : "draw"}.` : "";
    if (game.result) return [resultText(game.result, own), sentence(game.result.reason) + offered];
    if (game.turn === own) return ["Your move", this.#table.instruction() + remarks(game) + offered];
    const role = own ? `You play ${capital(own)}.` : "You are watching.";
    return [`${nameOf(state, game.turn)} to move`, role + remarks(game) + offered];
  };

  /** @type {(state: FriendGame, ticket: Ticket) => void} */
  #rememberSeat = (state, { id, token, colour }) => {
    const rival = freeSeat(state) ? "An invitation" : `Against ${nameOf(state, other(colour))}`;
    const progress = state.game.result ? resultText(state.game.result, colour) : rulesName(state.game.rules);
    keepSeat({ id, token, title: `${rival} · ${progress}` });
    if (state.rematch && !seatIn(state.rematch)) keepSeat({ id: state.rematch, token });
  };

  #show() {
    const [root, state, own] = [this.#root, this.#state, this.#ticket?.colour];
    if (!state) return;
    const [{ game }, free] = [state, freeSeat(state)];
    const playing = Boolean(own) && !free && !game.result;
    const active = playing && game.turn === own;
    const names = { white: state.white ?? "Free seat", black: state.black ?? "Free seat" };
    this.#table.show({ game, active, names, near: own ?? free, guides: this.#guides.checked });
    if (this.#ticket) this.#rememberSeat(state, this.#ticket);

    document.title = `${active ? "Your move" : "Friend"} · merels`;
    root.classList.toggle("over", Boolean(game.result));
    showStatus(root, ...this.#status(state, own));
    say(find(root, ".rules"), rulesName(game.rules));
    showMoves(find(root, ".moves"), game);
    const offer = own && state.offer === other(own) && `${nameOf(state, other(own))} offers a`;
    say(find(root, ".offer p"), offer ? `${offer} ${game.result ? "rematch" : "draw"}.` : "");
    reveal(root, {
      ".invitation": free && own,
      ".join": free && !own,
      ".offer": offer,
      ".playing": playing,
      ".afterwards": game.result,
      "[data-do=rematch]": own && !state.rematch,
      ".next-game": state.rematch,
    });
    enable(root, { draw: !state.offer, rematch: !state.offer });
    find(root, ".review", HTMLAnchorElement).href = game.result
      ? link("analyse", { ...questionOf(game), review: true })
      : "";
    find(root, ".next-game", HTMLAnchorElement).href = link("game", { id: state.rematch ?? "" });
  }
}

/** @param {Visit} visit */
export function friendGame(visit) {
  new FriendScreen(visit).follow();
}
