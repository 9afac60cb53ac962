// A game that remembers all that happened in it, dice included, so that it can be played again with a part left out.
import { dropLapsedEffects } from "../../../src/rules/combat/lasting-effects";
import type { Command } from "../../../src/rules/decide";
import { type Campaign, characterIds } from "../../../src/rules/import/campaign";
import { decideImport } from "../../../src/rules/import/import";
import type { Entry } from "../../../src/rules/model/entry";
import type { Armed } from "../../../src/rules/model/table";
import { applyWrite, newActor } from "../documents";
import { Game, seeded, stored } from "../game";

/** A command, or an import, which is asked for with a file. */
export type Request = Command | { type: "import"; file: Campaign; matches: Record<string, string> };

/** What happens at the table with no command: a roll, a hit, a new level. It gets the same dice in every history. */
export interface Event {
  type: "event";
  name: string;
  happen(game: Table): unknown;
}

/** One thing that happened, with what chance and the player's free choices made of it. */
export interface Step {
  action: Request | Event;
  user: string;
  serial: number;
  /** The dice thrown and the shards drawn, in order. */
  thrown: number[];
  drawn: unknown[];
  /** The ready effect that it paid for. */
  armed?: Armed;
  entry?: Entry;
}

export interface Start {
  carry: number;
  immediateLock: boolean;
  /** The level of the characters. */
  level: number;
  /** How many of the lowest shards there are. With few, deals run short. */
  stock: number;
  seed: number;
}

/** A game in which imports can be asked for, and settings written. */
export class Table extends Game {
  /** Why it cannot be compared: something that it was to repeat could not happen here in the same way. */
  incomparable?: string;

  constructor({ level, stock, seed, ...settings }: Start, isChecked: boolean) {
    super(settings, seed);
    this.isChecked = isChecked;
    this.table = { ...this.table, stock: { minor: stock, moderate: stock, major: stock, miraculous: 0 } };
    this.actors.pregen = newActor("pregen", "party", { hero: [] });
    for (const actor of Object.values(this.actors))
      Object.assign(actor, { level, conditions: { stunned: { dc: 12 } } });
  }

  /** The players' characters, whichever actors they are now. */
  get heroes() {
    return Object.keys(this.actors).filter((id) => this.actors[id].player);
  }

  override record(entry: Entry) {
    super.record(entry);
    for (const write of entry.writes) if (write.type === "settings") this.settings = { ...this.settings, ...write.to };
  }

  exported(): Campaign {
    const everyone = Object.values(this.actors).filter(({ hero }) => hero);
    const characters = everyone.map(({ id, level }) => ({ id, name: id, level }));
    const heroes = everyone.map(({ id, hero }) => ({ id, name: id, record: { events: hero } }));
    const ledger = this.ledger.map(({ id }) => ({ id }));
    return stored({ table: this.table, ledger, heroes, characters, settings: this.settings });
  }

  ask(request: Request, user = "gm") {
    if (request.type !== "import") return this.send(request, user);
    const { file, matches } = request;
    const ids = characterIds(file, new Map(Object.entries(matches)), (id) => id in this.actors);
    const id = `e${++this.serial}`;
    const decision = decideImport(this.context(), file, { id, time: 0, book: "", settings: { ...this.settings }, ids });
    if (typeof decision === "string") return decision;
    const { table, entry } = stored(decision);
    this.table = table;
    this.record(entry);
    for (const write of entry.writes) applyWrite(this.documents, write, id);
    return entry;
  }
}

/** What a law is told as a history is played. */
export interface Watcher {
  /** Called before each action. What it returns is called after it, with the entry if there is one. */
  step?(game: History, action: Request | Event): ((entry?: Entry) => void) | undefined;
  end?(game: History): void;
}

/** The history that is played first. Its choices come from `random`, and it notes each step. */
export class History extends Table {
  steps: Step[] = [];
  /** The files that have been exported. */
  files: Campaign[] = [];
  random = seeded(0);
  #step?: Step;

  constructor(
    readonly opening: Start,
    isChecked: boolean,
    readonly watchers: Watcher[] = [],
    /** How often each thing happened, by name. */
    readonly counts: Record<string, number> = {},
  ) {
    super(opening, isChecked);
  }

  upTo = (most: number) => Math.floor(this.random() * (most + 1));
  pick = <T>(list: readonly T[]) => list[this.upTo(list.length - 1)];
  sometimes = <T>(chance: number, value: T) => (this.random() < chance ? value : undefined);
  recent = <T>(list: readonly T[]) => this.pick(list.slice(-3));
  someOf = <T>(list: readonly T[]) => list.filter(() => this.random() < 0.7);
  /** Most things happen to the first character, so that they meet. */
  someHero = () => this.sometimes(0.5, this.heroes[0]) ?? this.pick(this.heroes) ?? "pregen";
  someone = () => this.sometimes(0.7, this.someHero()) ?? this.pick(Object.keys(this.actors));

  count(key: string) {
    this.counts[key] = (this.counts[key] ?? 0) + 1;
  }

  override pickFrom(list: readonly unknown[]) {
    const place = super.pickFrom(list);
    this.#step?.drawn.push(typeof list[place] === "string" ? list[place] : place);
    return place;
  }

  override throwDie(faces: number) {
    const face = super.throwDie(faces);
    this.#step?.thrown.push(face);
    return face;
  }

  /** Takes one step. A request that is refused is no part of the history. */
  take(action: Request | Event, user = "gm") {
    const afterwards = this.watchers.map((watcher) => watcher.step?.(this, action));
    const armed = action.type === "fire" ? this.table.armed.find(({ id }) => id === action.id) : undefined;
    const step: Step = (this.#step = { action, user, serial: this.serial, thrown: [], drawn: [], armed });
    const answer = action.type === "event" ? void action.happen(this) : this.ask(action, user);
    this.#step = undefined;
    if (typeof answer === "object") step.entry = answer;
    if (typeof answer !== "string") this.steps.push(step);
    if (answer) this.count(step.entry ? action.type : `${action.type} refused`);
    if (action.type === "undo" && !step.entry) this.count(`undo refused: ${answer}`);
    if (step.entry?.type === "use") this.count(step.entry.effect);
    for (const after of afterwards) after?.(step.entry);
    return step.entry;
  }

  happen(name: string, happen: Event["happen"]) {
    this.take({ type: "event", name, happen });
  }

  /** The steps in words, for the report of a failure. */
  toString() {
    const words = ({ action, entry }: Step) =>
      action.type === "event" ? action.name : `${entry!.id} ${JSON.stringify({ ...action, file: undefined })}`;
    return this.steps.map(words).join("\n");
  }
}

const deedsMovedBy = ({ returned = [], moves = [], restock, was, deedHolder }) =>
  [...returned, ...moves]
    .flatMap(({ deeds = [] }) => deeds)
    .concat(restock?.removed ?? [], was === undefined ? [] : `${was} of ${deedHolder}`);

/** A history that takes the steps of another, with the same ids, dice and draws. */
export class OtherHistory extends Table {
  #drawn: unknown[] = [];

  override pickFrom(list: readonly unknown[]) {
    const drawn = this.#drawn.shift() ?? 0;
    return typeof drawn === "number" ? Math.min(drawn, list.length - 1) : Math.max(0, list.indexOf(drawn));
  }

  /** In place of a command that is left out. Any command forgets the moves that are over, even one that does no more. */
  skip() {
    if (!this.table.lastingEffects.length) return;
    const context = this.context();
    dropLapsedEffects({ ...context, table: (this.table = { ...this.table }) });
  }

  /** Saying that a loss was a roll's is one click, but it is named for whatever fate has made of that roll. */
  #sameClick(request: Request): Request {
    if (request.type !== "settleDamage" || !this.documents.messages[request.message]) return request;
    const asTie = (choice: string) => choice.replace(/^(reduced|missed):/, "tie:");
    const same = this.choices(request).find(({ id }) => asTie(id) === asTie(request.choice));
    return same ? { ...request, choice: same.id } : request;
  }

  take({ action, user, serial, thrown, drawn, armed, entry }: Step) {
    this.serial = serial;
    if (action.type === "event") return void action.happen(this);
    // Such a file could not have been made here. With it the reduction stands again, and so did happen after all.
    const reductions = action.type === "import" ? action.file.table.pendingReductions : [];
    if (reductions.some(({ id }) => !this.context().history.get(id)))
      this.incomparable = "a file brings back a reduction that was undone";
    // Readying is free, and so is cancelling. So here an effect is ready just for the roll that it fired on.
    this.table = { ...this.table, armed: armed ? [armed] : [] };
    [this.dice, this.#drawn] = [[...thrown], [...drawn]];
    const [first, again] = [entry, this.ask(this.#sameClick(action), user)].map(deedsMovedBy);
    // With no lower shard left in this pouch, the GM's Miraculous one went straight back. There it waits for a trade.
    const [moved, movedAgain] = [entry, this.ledger.at(-1)].map((one) => one?.["moves"] ?? []);
    const wentBack = (moves) => moves.some(({ who, by }) => who.id === "gm" && by.miraculous < 0);
    if (this.ledger.at(-1)?.id === entry?.id && wentBack(movedAgain) && !wentBack(moved))
      this.incomparable = "the GM has no shard to trade for";
    // The oldest Miraculous shard is drawn and paid first. If that is another one here, the draws were not the same.
    if (first.length === again.length && String(first) !== String(again))
      this.incomparable = "another deed is drawn or paid";
  }
}
