/** The system draws a card from its rolls on every render, after core's hook has fired. */
import {
  canvas,
  ChatMessage,
  type Data,
  element,
  escapeHTML,
  fromUuidSync,
  game,
  getProperty,
  Hooks,
  Item,
  query,
  track,
  ui,
} from "../../client/index";
import { Activity, cardHeader } from "./activity";
import { Actor5e, concentrationButton } from "./actor";
import { D20Roll, DamageRoll } from "./dice";
import { describe, type Description, isSix } from "./message-data";

const icon = (name: string) => `<i class="fas fa-${name}" inert></i>`;

/** Version 6 draws a d20 as one button, which takes the classes that version 5 gives to the total. */
function compactRoll(roll: D20Roll, marks: string[]): HTMLElement {
  return element(`<button type="button" class="${["dice-roll", ...marks].join(" ")}"><span class="icons">${glyphs(marks)}</span>
    <span class="result"><strong class="total">${String(roll.total)}</strong></span>
    <span class="d20die"><span class="roll">${String(roll.d20?.total ?? "")}</span></span></button>`);
}

function glyphs([mark]: string[]): string {
  const glyph = mark ? icon(mark === "critical" || mark === "success" ? "check" : "xmark") : "";
  return glyph.repeat(mark === "critical" || mark === "fumble" ? 2 : 1);
}

/** Version 6 names an attack's targets to everyone, and marks them only for those who may know. */
function targetPills(targets: Description["targets"], misses: (ac: number | null) => boolean): HTMLElement {
  const pills = targets.map(({ name, ac }) => {
    const result = attackVisibility() === "none" ? "" : misses(ac) ? "data-miss" : "data-hit";
    const value = attackVisibility() === "all" ? `data-value="${ac ?? "∞"}"` : "";
    return `<li><target-pill ${result} ${value}><label>${escapeHTML(name)}</label></target-pill></li>`;
  });
  return element(`<section class="icon-row"><ul class="unlist targets pills">${pills.join("")}</ul></section>`);
}

export class ChatMessage5e extends ChatMessage {
  #saved?: Set<string | undefined>;

  /** In version 6 only the source holds the origin's id. The live data holds the message. */
  override prepareDerivedData(): void {
    if (!isSix()) return;
    const { origin } = describe(this);
    if (origin) Object.defineProperty(this.system, "origin", { get: () => game.messages.get(origin) ?? null });
    if (this.type === "usage")
      Object.defineProperty(this.system, "onDescendentRefresh", {
        value: (descendant: ChatMessage) => this.#forgetSaves(descendant),
      });
  }

  /** Who has saved against this usage card. Version 6 works that out once, and again only when it is told to. */
  get #whoSaved(): Set<string | undefined> {
    const made = (save: ChatMessage5e) => save.rolls[0] instanceof D20Roll && save.rolls[0].isSuccess;
    return (this.#saved ??= new Set(
      this.getAssociatedRolls("save")
        .filter(made)
        .map(({ speakerActor }) => speakerActor?.uuid),
    ));
  }
  #forgetSaves(descendant: ChatMessage): Promise<unknown> {
    if (descendant.type !== "save") return Promise.resolve();
    this.#saved = undefined;
    return Promise.all(this.getAssociatedRolls("damage").map((damage) => ui.chat.updateMessage(damage)));
  }

  /** The card that this save or check is drawn in, instead of on its own. */
  get #foldedInto(): ChatMessage5e | undefined {
    const origin = this.getOriginatingMessage();
    const folds = isSix() && game.settings.get("dnd5e", "chatCardSummary") && ["save", "check"].includes(this.type);
    return folds && origin.type === "usage" ? origin : undefined;
  }
  #refreshOrigin(): void {
    const origin = this.getOriginatingMessage();
    if (isSix() && origin !== this) void track(origin.#forgetSaves(this).then(() => ui.chat.updateMessage(origin)));
  }
  override _onCreate(...args: [data: Data, options: Data, userId: string]): void {
    super._onCreate(...args);
    this.#refreshOrigin();
  }
  /** A change of `rolls` alone does not redraw the origin. */
  override _onUpdate(...args: [changed: Data, options: Data, userId: string]): void {
    super._onUpdate(...args);
    if ("system" in args[0]) this.#refreshOrigin();
  }
  override _onDelete(options: Data, userId: string): void {
    super._onDelete(options, userId);
    this.#refreshOrigin();
  }

  get shouldDisplayChallenge(): boolean {
    const visibility = game.settings.get("dnd5e", "challengeVisibility");
    return game.user.isGM || this.isAuthor || visibility === "all" || (visibility === "player" && !this.author?.isGM);
  }
  getOriginatingMessage(): ChatMessage5e {
    return (game.messages.get(describe(this).origin) as ChatMessage5e | undefined) ?? this;
  }
  /** Oldest first. */
  getAssociatedRolls(type?: string): ChatMessage5e[] {
    const all = game.messages.contents.filter((other) => other instanceof ChatMessage5e);
    return all.filter((other) => describe(other).origin === this.id && (!type || describe(other).rollType === type));
  }
  getAssociatedItem(): Item | undefined {
    const uuid = describe(this).item;
    const item = typeof uuid === "string" ? fromUuidSync(uuid) : null;
    return item instanceof Item ? item : undefined;
  }
  /** Whether this usage card's latest attack is, as of now, a critical. */
  get lastAttackIsCritical(): boolean {
    const roll = this.getAssociatedRolls("attack").pop()?.rolls[0];
    return roll instanceof D20Roll && roll.isCritical;
  }

  override async renderHTML(options?: Parameters<ChatMessage["renderHTML"]>[0]): Promise<HTMLElement> {
    const html = await super.renderHTML(options);
    html.classList.add("dnd5e2");
    const content = query(html, ".message-content");
    const item = this.getAssociatedItem();
    const { rollType } = describe(this);
    if (this.type === "usage") {
      this.#wireButtons(content, item);
      this.#listSummaries(content);
    } else if (this.type === "prompt") {
      content.innerHTML = concentrationButton(Number(getProperty(this.system, "buttons.0.dc")));
    } else if (this.isContentVisible) {
      this.#markTotals(content);
      const outcome = getProperty(this.system, "outcome");
      if (typeof outcome === "string")
        content.append(element(`<p class="supplement">Outcome: ${escapeHTML(outcome)}</p>`));
      if (item && rollType) {
        const critical = this.rolls[0] instanceof DamageRoll && this.rolls[0].isCritical;
        const subtitle = critical ? "Critical Hit" : rollType;
        html.querySelector(".flavor-text")?.remove();
        content.prepend(element(`<div class="chat-card">${cardHeader(item, subtitle)}</div>`));
      }
      this.#listTargets(content);
      this.#mergeDamage(content);
    }
    if (this.#foldedInto) html.hidden = true;
    Hooks.callAll("dnd5e.renderChatMessage", this, html);
    return html;
  }

  #listSummaries(content: HTMLElement): void {
    for (const other of game.messages.contents) {
      if (!(other instanceof ChatMessage5e) || other.#foldedInto !== this || !other.isContentVisible) continue;
      const [roll] = other.rolls;
      const row = element(`<div class="card-summary" data-message-id="${other.id}">${escapeHTML(other.alias)}</div>`);
      if (roll instanceof D20Roll) row.append(compactRoll(roll, other.#marksOf(roll)));
      content.append(row);
    }
  }

  #wireButtons(content: HTMLElement, item?: Item): void {
    if (!this.shouldDisplayChallenge) content.querySelector(".visible-dc")?.remove();
    for (const button of content.querySelectorAll<HTMLElement>(".card-buttons button")) {
      button.hidden = !(button.dataset.visibility === "all" || this.isAuthor || this.speakerActor?.isOwner);
      button.addEventListener("click", (event) => {
        const action = button.dataset.action as "rollAttack" | "rollDamage" | "rollSave";
        if (!item) return;
        const rolling: Promise<unknown> = new Activity(item)[action]({ event, isCritical: this.lastAttackIsCritical });
        // A test cannot wait for a dialog that only it can answer.
        if (event.shiftKey) void track(rolling);
      });
    }
  }

  /** A critical or fumble is shown to everyone. */
  #marksOf(roll: D20Roll): string[] {
    const { rollType, resisted } = describe(this);
    if (roll.d20?.values.length !== 1) return [];
    const canCrit = rollType === "attack" || rollType === "death";
    const shows =
      rollType === "attack" ? attackVisibility() !== "none" : this.getOriginatingMessage().shouldDisplayChallenge;
    return [
      canCrit && roll.isCritical ? "critical" : [],
      canCrit && roll.isFumble && !resisted ? "fumble" : [],
      shows && roll.d20.options.target ? (roll.isSuccess || resisted ? "success" : "failure") : [],
    ].flat();
  }

  /** Totals are matched to rolls by position. */
  #markTotals(content: HTMLElement): void {
    content.querySelectorAll(".dice-total").forEach((total, index) => {
      const roll = this.rolls[index];
      if (!(roll instanceof D20Roll)) return;
      const marks = this.#marksOf(roll);
      if (isSix() && this.type !== "base") total.closest(".dice-roll")?.replaceWith(compactRoll(roll, marks));
      else if (marks.length) {
        total.classList.add(...marks);
        total.append(element(`<div class="icons">${glyphs(marks)}</div>`));
      }
    });
  }

  /** Goes by each target's AC in the flags, not by the roll's own target. */
  #listTargets(content: HTMLElement): void {
    const [roll] = this.rolls;
    const { targets } = describe(this);
    if (!(roll instanceof D20Roll) || !targets.length) return;
    const misses = (ac: number | null) => !roll.isCritical && (Number(roll.total) < Number(ac) || roll.isFumble);
    if (isSix()) {
      content.append(targetPills(targets, misses));
      return;
    }
    if (attackVisibility() === "none") return;
    const rows = targets.map(({ name, actor, ac }) => {
      const miss = misses(ac);
      const shield = attackVisibility() === "all" ? `<div class="ac">${icon("shield-halved")} ${ac ?? "∞"}</div>` : "";
      return `<li class="target ${miss ? "miss" : "hit"}" data-uuid="${escapeHTML(actor)}" data-miss="${String(miss)}">
        ${icon(miss ? "times" : "check")}<div class="name">${escapeHTML(name)}</div>${shield}</li>`;
    });
    content.append(
      element(
        `<div><div class="card-tray targets-tray"><ul class="unlist evaluation">${rows.join("")}</ul></div></div>`,
      ),
    );
  }

  /** Every `.dice-roll` on a damage card is thrown away, whoever put it there. */
  #mergeDamage(content: HTMLElement): void {
    const rolls = this.rolls.filter((roll) => roll instanceof DamageRoll);
    if (!rolls.length) return;
    for (const drawn of content.querySelectorAll(".dice-roll")) drawn.remove();
    const damages = rolls.map(({ total = 0, options }) => ({ value: Math.max(total, 0), type: String(options.type) }));
    const formula = escapeHTML(rolls.map((roll) => roll.formula).join(" + "));
    content.append(
      element(`<div class="dice-roll"><div class="dice-result"><div class="dice-formula">${formula}</div>
        <h4 class="dice-total">${damages.reduce((sum, { value }) => sum + value, 0)}</h4></div></div>`),
    );
    if (!game.user.isGM) return;
    const targeted = describe(this).targets.map(({ actor }) => fromUuidSync(actor));
    const victims = () =>
      (targeted.length ? targeted : canvas.tokens.controlled.map(({ actor }) => actor)).filter(
        (actor) => actor instanceof Actor5e,
      );
    const multiplierFor = ({ uuid }: Actor5e) =>
      isSix() && this.getOriginatingMessage().#whoSaved.has(uuid) ? 0.5 : 1;
    for (const actor of victims()) actor.calculateDamage(damages, { multiplier: multiplierFor(actor) });
    const tray = element(
      '<damage-application><button type="button" class="apply-damage">Apply</button></damage-application>',
    );
    // The tray names its message `origin`; only the context menu says `originatingMessage`.
    const apply = () =>
      Promise.all(
        victims().map((actor) =>
          actor.applyDamage(damages, { multiplier: multiplierFor(actor), isDelta: true, origin: this }),
        ),
      );
    query(tray, "button").addEventListener("click", () => void track(apply()));
    content.append(tray);
  }
}

const attackVisibility = (): unknown => (game.user.isGM ? "all" : game.settings.get("dnd5e", "attackRollVisibility"));
