/** What stands in for the canvas: a strip of tokens, the buttons that roll, and links to packs and journals. */
import { type Data, escapeHTML } from "../../shared/objects";
import { MarkupApplication } from "../apps/application";
import type { Token } from "../documents/scene";
import { iconButton } from "../helpers/html";
import { canvas, game, ui } from "../state";
import type { ActionContext, SystemClient } from "../system";
import { SettingsConfig } from "./settings-window";

const tokenAt = (node: HTMLElement) =>
  canvas.tokens.get(node.closest<HTMLElement>("[data-token-id]")?.dataset.tokenId ?? "");

const BUTTONS = [
  ["attack", "khanda", "Attack"],
  ["save", "shield", "Save"],
  ["skill", "person-running", "Skill"],
  ["damage", "burst", "Damage"],
] as const;

/** The selected token, or else that of the user's character. */
const actingToken = () =>
  canvas.tokens.controlled[0] ?? (game.user.character?.getActiveTokens()[0] as Token | undefined);

function contextFor(token: Token | undefined): ActionContext | undefined {
  const targets = [...game.user.targets].map((target) => target.document);
  if (token?.actor) return { actor: token.actor, token: token.document, targets };
  ui.notifications.warn("Select a token first.");
  return undefined;
}

export class Stage extends MarkupApplication {
  static override DEFAULT_OPTIONS: Data = { id: "stage", tag: "section", window: { frame: false } };

  #amount = 6;
  readonly #settings = new SettingsConfig();

  constructor(readonly system: SystemClient) {
    super();
  }

  #tile({ id, name, actor, document, controlled, isTargeted, isOwner }: Token): string {
    const label = escapeHTML(name);
    const hp = actor?.isOwner ? this.system.hitPoints(actor) : undefined;
    const statuses = escapeHTML([...(actor?.statuses ?? [])].join(", "));
    return `<li class="token${document.hidden ? " hide" : ""}" data-token-id="${id}">
      <button type="button" class="portrait" data-action="select" aria-label="Select ${label}" aria-pressed="${String(controlled)}"
        ${isOwner ? "" : "disabled"}><img src="${escapeHTML(document.texture.src)}" alt=""></button>
      <strong>${label}</strong><small>${hp ? `${String(hp.value)} / ${String(hp.max)} HP` : "&nbsp;"}</small>
      <div class="token-buttons">${iconButton("target", "crosshairs", `Target ${label}`, `aria-pressed="${String(isTargeted)}"`)}
        ${isOwner ? iconButton("sheet", "address-card", `Open the sheet of ${label}`) : ""}</div>
      ${statuses && `<small>${statuses}</small>`}</li>`;
  }

  #library(): string {
    const packed = game.packs.filter((pack) => pack.visible).flatMap((pack) => pack.index.contents);
    const links = [...game.journal.filter((entry) => entry.visible), ...packed].map(
      ({ uuid, name }) => `<li><a href="#" data-link data-uuid="${String(uuid)}">${escapeHTML(String(name))}</a></li>`,
    );
    return links.length
      ? `<div id="library" class="panel"><h2>Library</h2><ul class="plain">${links.join("")}</ul></div>`
      : "";
  }

  override _renderHTML(): string {
    const tokens = canvas.tokens.placeables.filter(({ document }) => game.user.isGM || !document.hidden);
    const extras = Object.keys(this.system.extraActions ?? {}).map((label) => [label, "dice-d20", label] as const);
    const buttons = [...BUTTONS, ...extras].map(
      ([name, icon, label]) =>
        `<button type="button" data-action="roll" data-roll="${name}"><i class="fa-solid fa-${icon}" inert aria-hidden="true"></i>${label}</button>`,
    );
    return `<header><h1>${escapeHTML(canvas.scene?.name ?? "No scene")}</h1>
        <small>${escapeHTML(game.system.title ?? "")} · v${String(game.release.generation)} API</small>
        ${iconButton("settings", "gears", "Game settings")}${iconButton("sidebar", "comments", "Show or hide the chat log")}</header>
      <ul id="token-strip" class="plain">${tokens.map((token) => this.#tile(token)).join("")}</ul>
      <div id="table-actions" class="panel">${buttons.join("")}<span>
        <input type="number" value="${String(this.#amount)}" aria-label="Amount of damage">
        <button type="button" data-action="applyDamage">Apply damage</button></span></div>${this.#library()}`;
  }

  override _onFirstRender(): void {
    this.element.addEventListener("input", ({ target }) => (this.#amount = Number((target as HTMLInputElement).value)));
  }

  override _onClickAction(event: MouseEvent, node: HTMLElement): void {
    const token = tokenAt(node);
    const alone = { releaseOthers: !event.shiftKey };
    const handlers: Record<string, () => unknown> = {
      select: () => (token?.controlled ? token.release() : token?.control(alone)),
      target: () => token?.setTarget(!token.isTargeted, alone),
      sheet: () => token?.actor?.sheet?.render(true),
      settings: () => this.#settings.render(true),
      sidebar: ui.sidebar.toggleExpanded.bind(ui.sidebar, undefined),
      roll: () => this.#roll(node.dataset.roll ?? ""),
      applyDamage: () => this.#applyDamage(),
    };
    handlers[node.dataset.action ?? ""]?.();
  }

  #roll(name: string): unknown {
    const context = contextFor(actingToken());
    const [builtIn] = BUTTONS.find(([id]) => id === name) ?? [];
    return context && (builtIn ? this.system[builtIn](context) : this.system.extraActions?.[name]?.(context));
  }

  /** Goes to the targets that this user owns, or else to the acting token. */
  async #applyDamage(): Promise<void> {
    const owned = [...game.user.targets].filter((token) => token.isOwner);
    for (const context of (owned.length ? owned : [actingToken()]).map(contextFor)) {
      if (context) await this.system.applyDamage(context, this.#amount);
    }
  }
}
