import { applyChanges, type Data, getProperty, mergeObject } from "../../shared/objects";
import type { Write } from "../../shared/protocol";
import type { DocumentName } from "../../shared/schema";
import { DialogV2 } from "../apps/dialog";
import { Roll } from "../dice/roll";
import { Hooks } from "../hooks";
import { track } from "../pending";
import { CONFIG, game, isV14 } from "../state";
import type { Actor } from "./actor";
import type { Collection } from "./collections";
import { ClientDocument } from "./document";
import type { Scene, TokenDocument } from "./scene";
import type { User } from "./user";

export interface TurnState {
  round: number;
  turn: number | null;
  tokenId: string | null;
  combatantId: string | null;
}

export interface InitiativeOptions extends Data {
  formula?: string | null;
  updateTurn?: boolean;
  messageOptions?: Data;
}

export class Combatant extends ClientDocument {
  static override documentName: DocumentName = "Combatant";
  declare readonly parent: Combat | null;
  declare actorId: string | null;
  declare tokenId: string | null;
  declare sceneId: string | null;
  declare img: string | null;
  declare initiative: number | null;
  declare hidden: boolean;
  declare defeated: boolean;

  get combat(): Combat | null {
    return this.parent;
  }
  get token(): TokenDocument | null {
    return (game.scenes.get(this.sceneId) ?? this.parent?.scene)?.tokens.get(this.tokenId) ?? null;
  }
  get actor(): Actor | null {
    return this.token?.actor ?? game.actors.get(this.actorId) ?? null;
  }
  get players(): User[] {
    return game.users.players.filter((user) => this.testUserPermission(user, "OWNER"));
  }
  get isNPC(): boolean {
    return !this.actor || !this.hasPlayerOwner;
  }
  get isDefeated(): boolean {
    return this.defeated || Boolean(this.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED));
  }
  override get visible(): boolean {
    return this.isOwner || !this.hidden;
  }
  override getUserLevel(user: User = game.user): number {
    return this.actor?.getUserLevel(user) ?? 0;
  }
  override prepareDerivedData(): void {
    this.name ||= (this.token ?? this.actor)?.name ?? "Unknown";
    this.img ??= this.token?.texture.src ?? this.actor?.img ?? "icons/svg/mystery-man.svg";
  }
  getInitiativeRoll(formula?: string | null): Roll {
    return Roll.create(formula ?? CONFIG.Combat.initiative.formula, this.actor?.getRollData());
  }
  async rollInitiative(formula?: string): Promise<this | undefined> {
    return this.update({ initiative: (await this.getInitiativeRoll(formula).evaluate()).total });
  }
  override _preCreate(...args: [data: Data, options: Data, user: User]): unknown {
    if (!this.actorId && this.token) this.updateSource({ actorId: this.token.actorId });
    return super._preCreate(...args);
  }
}

export class Combat extends ClientDocument {
  static override documentName: DocumentName = "Combat";
  declare active: boolean;
  declare round: number;
  /** An index into `turns`. */
  declare turn: number | null;
  declare combatants: Collection<Combatant>;
  /** Sorted anew only after the hooks of a write to a combatant have run. */
  declare turns: Combatant[];
  declare current: TurnState | undefined;
  declare previous: TurnState | undefined;

  get scene(): Scene | null {
    return game.scenes.get(this._source.scene as string | null) ?? null;
  }
  get started(): boolean {
    return this.round > 0;
  }
  get isActive(): boolean {
    return this.active && game.combats.combats.includes(this);
  }
  get combatant(): Combatant | undefined {
    return this.turn === null ? undefined : this.turns[this.turn];
  }
  get nextCombatant(): Combatant | undefined {
    return this.turns[((this.turn ?? -1) + 1) % this.turns.length];
  }
  get settings(): Data {
    return game.settings.get("core", "combatTrackerConfig") as Data;
  }
  override get visible(): boolean {
    return true;
  }

  override prepareDerivedData(): void {
    if (!("turns" in this) || !this.turns.length) this.setupTurns();
    this.current ??= this._getCurrentState();
  }
  setupTurns(): Combatant[] {
    return (this.turns = this.combatants.contents.sort((a, b) => this._sortCombatants(a, b)));
  }
  _sortCombatants(a: Combatant, b: Combatant): number {
    return (b.initiative ?? -Infinity) - (a.initiative ?? -Infinity) || (a.id > b.id ? 1 : -1);
  }
  _getCurrentState(): TurnState {
    const { round, turn, combatant } = this;
    return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
  }

  getCombatantsByToken(token: TokenDocument | string): Combatant[] {
    return this.combatants.filter(({ tokenId }) => tokenId === (typeof token === "string" ? token : token.id));
  }
  getCombatantsByActor(actor: Actor | string): Combatant[] {
    if (typeof actor !== "string" && actor.token) return this.getCombatantsByToken(actor.token);
    return this.combatants.filter(({ actorId }) => actorId === (typeof actor === "string" ? actor : actor.id));
  }

  async activate(): Promise<this> {
    await this.update({ active: true });
    return this;
  }
  async startCombat(): Promise<this> {
    const changes = { round: 1, turn: 0 };
    Hooks.callAll("combatStart", this, changes);
    await this.update(changes);
    return this;
  }
  async nextTurn(): Promise<this> {
    const turn = this.#firstToAct((this.turn ?? -1) + 1);
    return !this.started || turn < 0 ? this.nextRound() : this.#move("combatTurn", this.round, turn, 1);
  }
  async previousTurn(): Promise<this> {
    if (!this.started) return this;
    return this.turn ? this.#move("combatTurn", this.round, this.turn - 1, -1) : this.previousRound();
  }
  async nextRound(): Promise<this> {
    return this.#move("combatRound", this.round + 1, this.turns.length ? Math.max(this.#firstToAct(0), 0) : null, 1);
  }
  async previousRound(): Promise<this> {
    if (!this.started) return this;
    const turn = this.round === 1 || !this.turns.length ? null : this.turns.length - 1;
    return this.#move("combatRound", this.round - 1, turn, -1);
  }
  async endCombat(): Promise<this> {
    const question = { window: { title: "End Encounter?" }, content: "<p>End this encounter?</p>" };
    if (await DialogV2.confirm(question)) await this.delete();
    return this;
  }
  #firstToAct(from: number): number {
    return this.turns.findIndex((entry, i) => i >= from && !(this.settings.skipDefeated && entry.isDefeated));
  }
  async #move(hook: string, round: number, turn: number | null, direction: number): Promise<this> {
    const [changes, options] = [{ round, turn }, { direction }];
    Hooks.callAll(hook, this, changes, options);
    await this.update(changes, options);
    return this;
  }

  async setInitiative(id: string, value: number | null): Promise<void> {
    await this.combatants.get(id, { strict: true })?.update({ initiative: value });
  }
  async rollInitiative(ids: string | string[], options: InitiativeOptions = {}): Promise<this> {
    const { formula, updateTurn = true, messageOptions = {} } = options;
    const [updates, messages]: [Data[], Data[]] = [[], []];
    for (const id of [ids].flat()) {
      const combatant = this.combatants.get(id);
      if (!combatant?.isOwner) continue;
      const roll = await combatant.getInitiativeRoll(formula).evaluate();
      const data = {
        speaker: CONFIG.ChatMessage.documentClass.getSpeaker({ actor: combatant.actor, token: combatant.token }),
        flavor: `${combatant.name} rolls for Initiative!`,
        flags: { core: { initiativeRoll: true } },
      };
      const mode = combatant.hidden ? (isV14() ? { messageMode: "gm" } : { rollMode: "gmroll" }) : {};
      updates.push({ _id: id, initiative: roll.total });
      messages.push((await roll.toMessage(mergeObject(data, messageOptions), { ...mode, create: false })) as Data);
    }
    const combatTurn = updateTurn ? undefined : this.turn;
    await this.updateEmbeddedDocuments("Combatant", updates, { turnEvents: false, combatTurn });
    await CONFIG.ChatMessage.documentClass.createDocuments(messages);
    return this;
  }
  rollAll(options?: InitiativeOptions): Promise<this> {
    const ids = this.combatants.filter((entry) => entry.initiative === null).map(({ id }) => id);
    return this.rollInitiative(ids, options);
  }
  rollNPC(options?: InitiativeOptions): Promise<this> {
    const ids = this.combatants.filter((entry) => entry.isNPC && entry.initiative === null).map(({ id }) => id);
    return this.rollInitiative(ids, options);
  }

  override _onCreate(): void {
    for (const combat of game.combats) combat.reset();
  }
  override _onUpdate(...[changed, options]: [changed: Data, options: Data, userId: string]): void {
    if (changed.active) for (const combat of game.combats) combat.reset();
    if (changed.combatants) this.setupTurns();
    this._noteTurn(options);
    // Whatever the update, and whatever its option `render` says.
    for (const { actor } of this.combatants) actor?.render();
    if (isV14() && options.render && !this.active && game.combat !== this) {
      throw new TypeError("CombatTracker#_onRender: the updated combat is not the one that is viewed");
    }
  }

  /** Every write to a combatant carries the place that the acting combatant, or its successor, will then have. */
  override _preEmbeddedWrite(action: Write["action"], data: Data[], options: Data): void {
    if (!this.combatant) return;
    const sources = this.combatants.map((combatant) => combatant.toObject());
    const changesTo = ({ _id }: Data) => data.find((entry) => entry._id === _id);
    const after = {
      create: () => [...sources, ...data.map((entry, i) => ({ ...entry, _id: entry._id ?? `new${String(i)}` }))],
      update: () => sources.map((source) => applyChanges(source, changesTo(source) ?? {})),
      delete: () => sources.filter((source) => !changesTo(source)),
    }[action]();
    const order = after.map((source) => new Combatant(source, { parent: this, adopt: true }));
    const ids = order.sort((a, b) => this._sortCombatants(a, b)).map(({ id }) => id);
    const heirs = [...this.turns.slice(this.turn ?? 0), ...this.turns.slice(0, this.turn ?? 0).reverse()];
    options.combatTurn ??= heirs.map(({ id }) => ids.indexOf(id)).find((place) => place >= 0);
  }
  override _onEmbeddedWrite(options: Data): void {
    this.setupTurns();
    this._noteTurn(options);
  }

  /** Runs the turn events if a write has changed the round, the turn or whose turn it is. */
  _noteTurn(options: Data): void {
    const [previous, current] = [this.current, this._getCurrentState()];
    if (!previous || Object.entries(current).every(([key, value]) => getProperty(previous, key) === value)) return;
    Object.assign(this, { previous, current });
    if (options.turnEvents !== false && this.started) void track(this.#turnEvents(previous, current));
  }
  async #turnEvents(previous: TurnState, current: TurnState): Promise<void> {
    const newRound = current.round > previous.round;
    const forward = newRound || (current.round === previous.round && (current.turn ?? 0) > (previous.turn ?? -1));
    // The active GM awaits these, so there combatTurnChange follows updateCombat; elsewhere it comes first.
    if (game.user.isActiveGM) {
      const [prior, next] = [this.combatants.get(previous.combatantId), this.combatant];
      await (forward && prior ? this._onEndTurn(prior, previous) : undefined);
      if (newRound && previous.round) await this._onEndRound(previous);
      if (newRound) await this._onStartRound(current);
      if (forward && next) await this._onStartTurn(next, current);
    }
    Hooks.callAll("combatTurnChange", this, previous, current);
  }

  // For systems to override. They run on the active GM's clients, and only when the combat moves forward.
  _onEndTurn(...args: [combatant: Combatant, context: TurnState]): unknown;
  _onEndTurn(): unknown {
    return undefined;
  }
  _onEndRound(...args: [context: TurnState]): unknown;
  _onEndRound(): unknown {
    return undefined;
  }
  _onStartRound(...args: [context: TurnState]): unknown;
  _onStartRound(): unknown {
    return undefined;
  }
  _onStartTurn(...args: [combatant: Combatant, context: TurnState]): unknown;
  _onStartTurn(): unknown {
    return undefined;
  }
}
