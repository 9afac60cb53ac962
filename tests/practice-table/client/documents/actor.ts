import type { Data } from "../../shared/objects";
import type { DocumentName } from "../../shared/schema";
import { sheetFor } from "../apps/sheet-registry";
import { canvas, CONFIG, game, isV14 } from "../state";
import { type Collection, worldCollections } from "./collections";
import { ClientDocument, type Sheet } from "./document";
import type { Token, TokenDocument } from "./scene";

/** Carries statuses. Its `changes` are stored but have no effect, and its `duration` does not run down by itself. */
export class ActiveEffect extends ClientDocument {
  static override documentName: DocumentName = "ActiveEffect";
  declare img: string | null;
  declare disabled: boolean;
  declare transfer: boolean;
  declare duration: Data & { expired?: boolean };
  declare statuses: Set<string>;

  static fromStatusEffect(statusId: string): Promise<ActiveEffect> {
    // A system may replace the array with an object.
    const status = Object.values(CONFIG.statusEffects).find(({ id }) => id === statusId);
    if (!status) return Promise.reject(new Error(`Invalid status ID "${statusId}"`));
    const statuses = [statusId, ...(status.statuses ?? [])];
    const data = { ...status, name: game.i18n.localize(status.name), statuses };
    return Promise.resolve(new CONFIG.ActiveEffect.documentClass(data));
  }

  override _initialize(): void {
    super._initialize();
    this.statuses = new Set(this._source.statuses as string[]);
  }
  /** v14 keeps an effect that has run out: it stays on its actor, not disabled, and no longer applies. */
  get isSuppressed(): boolean {
    return isV14() && this.duration.expired === true;
  }
  get active(): boolean {
    return !this.disabled && !this.isSuppressed;
  }
  get isTemporary(): boolean {
    return this.statuses.size > 0;
  }
}

export class Item extends ClientDocument {
  static override documentName: DocumentName = "Item";
  declare type: string;
  declare img: string;
  declare system: object;
  declare effects: Collection<ActiveEffect>;

  get actor(): Actor | null {
    return this.parent instanceof Actor ? this.parent : null;
  }
}

export class Actor extends ClientDocument {
  static override documentName: DocumentName = "Actor";
  declare type: string;
  declare img: string;
  declare system: object;
  declare ownership: Record<string, number>;
  declare prototypeToken: Data & { name: string; actorLink: boolean; disposition: number };
  declare items: Collection<Item>;
  declare effects: Collection<ActiveEffect>;
  declare statuses: Set<string>;

  override _initialize(): void {
    super._initialize();
    this.statuses = new Set();
  }
  override prepareEmbeddedDocuments(): void {
    super.prepareEmbeddedDocuments();
    this.applyActiveEffects();
  }
  applyActiveEffects(): void {
    for (const effect of this.appliedEffects) for (const status of effect.statuses) this.statuses.add(status);
  }
  *allApplicableEffects(): Generator<ActiveEffect> {
    yield* this.effects;
    for (const item of this.items) yield* item.effects.filter((effect) => effect.transfer);
  }
  get appliedEffects(): ActiveEffect[] {
    return [...this.allApplicableEffects()].filter((effect) => effect.active);
  }
  get temporaryEffects(): ActiveEffect[] {
    return this.appliedEffects.filter((effect) => effect.isTemporary);
  }
  get itemTypes(): Record<string, Item[] | undefined> {
    return Object.groupBy(this.items, (item) => item.type);
  }
  get token(): TokenDocument | null {
    return this.parent as TokenDocument | null;
  }
  get isToken(): boolean {
    return this.token !== null;
  }
  get inCombat(): boolean {
    return Boolean(game.combat?.getCombatantsByActor(this).length);
  }
  override get collection() {
    return worldCollections.get("Actor");
  }
  override get sheet(): Sheet | null {
    return sheetFor(this);
  }
  getRollData(): Data {
    return this.system as Data;
  }

  /** Only tokens on the scene that this client is viewing. */
  getActiveTokens(linked = false, document = false): (Token | TokenDocument)[] {
    const isMine = (token: TokenDocument) =>
      this.token ? token === this.token : token.actorId === this.id && (token.actorLink || !linked);
    return canvas.scene?.tokens.filter(isMine).flatMap((token) => (document ? token : (token.object ?? []))) ?? [];
  }

  async toggleStatusEffect(statusId: string, { active, overlay }: { active?: boolean; overlay?: boolean } = {}) {
    const effect = await CONFIG.ActiveEffect.documentClass.fromStatusEffect(statusId);
    const present = this.effects.filter(({ statuses }) => [...statuses][0] === statusId).map(({ id }) => id);
    if (present.length) {
      if (!active) await this.deleteEmbeddedDocuments("ActiveEffect", present);
      return Boolean(active);
    }
    if (active === false) return undefined;
    if (overlay) effect.updateSource({ "flags.core.overlay": true });
    return CONFIG.ActiveEffect.documentClass.create(effect.toObject(), { parent: this, keepId: true });
  }
}
