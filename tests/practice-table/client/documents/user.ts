import type { Data } from "../../shared/objects";
import { hasPermission, isGM, PERMISSIONS, USER_ROLES } from "../../shared/rights";
import type { DocumentName } from "../../shared/schema";
import { connection } from "../connection";
import { CONFIG, game } from "../state";
import type { Actor } from "./actor";
import { ClientDocument } from "./document";
import type { Token } from "./scene";

class UserTargets extends Set<Token> {
  get ids(): string[] {
    return [...this].map((token) => token.id);
  }
}

export class User extends ClientDocument {
  static override documentName: DocumentName = "User";
  declare role: number;
  active = false;
  viewedScene: string | null = null;
  /** Known only for this client's own user. */
  readonly targets = Object.assign(new UserTargets(), { first: (): Token | undefined => [...this.targets][0] });

  /** An object, as in Foundry, and not the stored string. */
  get color(): { css: string; toString(): string } {
    const css = String(this._source.color);
    return { css, toString: () => css };
  }
  get character(): Actor | null {
    return game.actors.get(this._source.character as string | null) ?? null;
  }
  get isGM(): boolean {
    return isGM(this._source);
  }
  get isActiveGM(): boolean {
    return this === game.users.activeGM;
  }
  get isSelf(): boolean {
    return this.id === game.userId;
  }
  get isTrusted(): boolean {
    return this.hasRole("TRUSTED");
  }
  override getUserLevel(user: User = game.user): number {
    return user === this ? 3 : 0;
  }
  hasRole(role: string | number, { exact = false } = {}): boolean {
    const level = typeof role === "string" ? ((USER_ROLES as Record<string, number>)[role] ?? Infinity) : role;
    return exact ? this.role === level : this.role >= level;
  }
  hasPermission(permission: string): boolean {
    return hasPermission(this._source, permission);
  }
  can(action: string | number): boolean {
    return typeof action === "string" && action in PERMISSIONS ? this.hasPermission(action) : this.hasRole(action);
  }
  async query(name: string, data: unknown, { timeout }: { timeout?: number } = {}): Promise<unknown> {
    if (!(name in CONFIG.queries)) throw new Error(`User query '${name}' is not registered`);
    return connection.request((id) => ({ kind: "query", id, to: this.id, name, data, timeout }));
  }
}

export class Setting extends ClientDocument {
  static override documentName: DocumentName = "Setting";
  declare key: string;
  declare user: string | null;
  /** Parsed once and handed to every reader, so mutating it corrupts this client's copy. */
  declare value: unknown;

  override _initialize(): void {
    super._initialize();
    this.value = JSON.parse(String(this._source.value));
  }
  override _onCreate(_data: Data, options: Data, userId: string): void {
    this.#announce(options, userId);
  }
  override _onUpdate(changed: Data, options: Data, userId: string): void {
    if ("value" in changed) this.#announce(options, userId);
  }
  #announce(options: Data, userId: string): void {
    if (this.user && this.user !== game.userId) return;
    game.settings.settings.get(this.key)?.onChange?.(this.value, options, userId);
  }
}
