import type { Data } from "../../shared/objects";
import { type DocumentName, GRID, syntheticSource } from "../../shared/schema";
import { connection } from "../connection";
import { Hooks } from "../hooks";
import { canvas, CONFIG, game, hasNoCanvas } from "../state";
import { centerOfToken, type Point } from "../ui/scrolling-text";
import type { Actor } from "./actor";
import type { Collection } from "./collections";
import type { Combatant } from "./combat";
import { ClientDocument } from "./document";
import { type ElevatedPoint, Grid, type Measurement } from "./grid";
import { announceMovement, type MoveOptions, noteMovement, type Position } from "./movement";
import type { User } from "./user";

const syntheticActors = new WeakMap<TokenDocument, Actor>();
const placeables = new WeakMap<TokenDocument, Token>();

/** A token as the canvas would hold it: only selection and targeting. */
export class Token {
  controlled = false;

  constructor(readonly document: TokenDocument) {}

  get id(): string {
    return this.document.id;
  }
  get name(): string {
    return this.document.name;
  }
  get actor(): Actor | null {
    return this.document.actor;
  }
  get isOwner(): boolean {
    return this.document.isOwner;
  }
  get center(): Point {
    return centerOfToken(this.id);
  }
  get isVisible(): boolean {
    return game.user.isGM || !this.document.hidden;
  }
  get isTargeted(): boolean {
    return game.user.targets.has(this);
  }
  control({ releaseOthers = true } = {}): boolean {
    if (!this.isOwner) return false;
    if (releaseOthers) for (const other of canvas.tokens.controlled) if (other !== this) other.release();
    if (!this.controlled) Hooks.callAll("controlToken", this, (this.controlled = true));
    return true;
  }
  release(): boolean {
    if (this.controlled) Hooks.callAll("controlToken", this, (this.controlled = false));
    return true;
  }
  setTarget(targeted = true, { releaseOthers = true } = {}): void {
    const { targets } = game.user;
    if (releaseOthers)
      for (const other of targets) if (other !== this) other.setTarget(false, { releaseOthers: false });
    if (targeted === this.isTargeted) return;
    if (targeted) targets.add(this);
    else targets.delete(this);
    Hooks.callAll("targetToken", game.user, this, targeted);
  }
}

export class TokenDocument extends ClientDocument {
  static override documentName: DocumentName = "Token";
  declare readonly parent: Scene | null;
  declare actorId: string | null;
  declare actorLink: boolean;
  declare disposition: number;
  declare displayName: number;
  declare hidden: boolean;
  declare texture: { src: string };
  declare x: number;
  declare y: number;
  declare elevation: number;
  declare width: number;
  declare height: number;

  get baseActor(): Actor | undefined {
    return game.actors.get(this.actorId);
  }
  get isLinked(): boolean {
    return this.actorLink;
  }
  get actor(): Actor | null {
    const base = this.baseActor;
    if (!base || this.actorLink) return base ?? null;
    let actor = syntheticActors.get(this);
    if (!actor) {
      const source = syntheticSource(base._source, this._source);
      syntheticActors.set(this, (actor = new CONFIG.Actor.documentClass(source, { parent: this, adopt: true })));
      actor.prepareData();
    }
    return actor;
  }
  /** `null` unless this client is viewing the token's scene. */
  get object(): Token | null {
    if (this.parent !== canvas.scene) return null;
    if (!placeables.has(this)) placeables.set(this, new Token(this));
    return placeables.get(this) ?? null;
  }
  get combatant(): Combatant | null {
    return game.combat?.getCombatantsByToken(this)[0] ?? null;
  }
  get inCombat(): boolean {
    return this.combatant !== null;
  }
  hasStatusEffect(statusId: string): boolean {
    return this.actor?.statuses.has(statusId) ?? false;
  }
  getCenterPoint(position: Partial<Position> = {}): ElevatedPoint {
    const { x = this.x, y = this.y, elevation = this.elevation, width = this.width, height = this.height } = position;
    const size = this.parent?.grid.size ?? GRID.size;
    return { x: x + (width * size) / 2, y: y + (height * size) / 2, elevation };
  }
  /** A token of any size goes as far as its top left space does. */
  measureMovementPath(waypoints: ElevatedPoint[]): Measurement {
    return (this.parent?.grid ?? new Grid(GRID)).measurePath(waypoints);
  }
  async move(
    waypoints: Partial<Position> | Partial<Position>[],
    { method = "api" }: MoveOptions = {},
  ): Promise<boolean> {
    const route = [waypoints].flat();
    return !!(await this.update(Object.assign({}, ...route) as Data, { _route: { waypoints: route, method } }));
  }
  override _preUpdate(changes: Data, options: Data): unknown {
    return noteMovement(this, changes, options);
  }
  override _onUpdate(changed: Data, options: Data, userId: string): void {
    super._onUpdate(changed, options, userId);
    announceMovement(this, options, userId);
  }
  override getUserLevel(user: User = game.user): number {
    return this.baseActor?.getUserLevel(user) ?? 0;
  }
  override getEmbeddedDocument(name: string, id: string): ClientDocument | undefined {
    return name === "Actor" && this.actorId === id ? (this.actor ?? undefined) : undefined;
  }
  override prepareBaseData(): void {
    // A world that was saved before the table had a map.
    for (const [key, value] of Object.entries({ elevation: 0, width: 1, height: 1 })) {
      if (!(key in this._source)) Reflect.set(this, key, value);
    }
  }
  override prepareDerivedData(): void {
    const [actor, base] = [syntheticActors.get(this), this.baseActor];
    if (!actor || !base) return;
    actor._source = syntheticSource(base._source, this._source);
    actor.reset();
  }
  override _onDelete(options: Data, userId: string): void {
    super._onDelete(options, userId);
    this.object?.setTarget(false, { releaseOthers: false });
  }
}

export class Scene extends ClientDocument {
  static override documentName: DocumentName = "Scene";
  declare active: boolean;
  declare tokens: Collection<TokenDocument>;
  declare grid: Grid;

  override prepareBaseData(): void {
    this.grid = new Grid({ ...GRID, ...(this._source.grid as Data | undefined) });
  }
  get isView(): boolean {
    return canvas.scene === this;
  }
  view(): Promise<this> {
    if (hasNoCanvas) return Promise.resolve(this);
    canvas.tokens.releaseAll();
    game.user.targets.clear();
    canvas.scene = this;
    canvas.ready = true;
    game.user.viewedScene = this.id;
    connection.send({ kind: "view", sceneId: this.id });
    Hooks.callAll("canvasReady", canvas);
    return Promise.resolve(this);
  }
  async activate(): Promise<this> {
    await Scene.updateDocuments(game.scenes.map((scene) => ({ _id: scene.id, active: scene === this })));
    return this;
  }
  override _onUpdate(changed: Data): void {
    if (changed.active) void this.view();
  }
}
