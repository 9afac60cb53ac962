/** The system draws a card from its rolls on every render, after core's hook has fired. */
import {
  canvas,
  ChatMessage,
  element,
  escapeHTML,
  fromUuidSync,
  game,
  getProperty,
  Hooks,
  Item,
  query,
  track,
} from "../../client/index";
import { Activity, cardHeader, type Target } from "./activity";
import { Actor5e } from "./actor";
import { D20Roll, DamageRoll } from "./dice";

const icon = (name: string) => `<i class="fas fa-${name}" inert></i>`;

export class ChatMessage5e extends ChatMessage {
  get shouldDisplayChallenge(): boolean {
    const visibility = game.settings.get("dnd5e", "challengeVisibility");
    return game.user.isGM || this.isAuthor || visibility === "all" || (visibility === "player" && !this.author?.isGM);
  }
  getOriginatingMessage(): ChatMessage5e {
    return (game.messages.get(this.#flag("originatingMessage") as string) as ChatMessage5e | undefined) ?? this;
  }
  /** Oldest first. */
  getAssociatedRolls(type: string): ChatMessage5e[] {
    const all = game.messages.contents.filter((other) => other instanceof ChatMessage5e);
    return all.filter((other) => other.#flag("originatingMessage") === this.id && other.#flag("roll.type") === type);
  }
  getAssociatedItem(): Item | undefined {
    const uuid = this.#flag("item.uuid");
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
    if (this.type === "usage") this.#wireButtons(content, item);
    else if (this.isContentVisible) {
      this.#markTotals(content);
      if (item && this.#flag("roll")) {
        const critical = this.rolls[0] instanceof DamageRoll && this.rolls[0].isCritical;
        const subtitle = critical ? "Critical Hit" : String(this.#flag("roll.type"));
        html.querySelector(".flavor-text")?.remove();
        content.prepend(element(`<div class="chat-card">${cardHeader(item, subtitle)}</div>`));
      }
      this.#listTargets(content);
      this.#mergeDamage(content);
    }
    Hooks.callAll("dnd5e.renderChatMessage", this, html);
    return html;
  }

  #flag(path: string): unknown {
    return getProperty(this.flags.dnd5e, path);
  }

  #wireButtons(content: HTMLElement, item?: Item): void {
    if (!this.shouldDisplayChallenge) content.querySelector(".visible-dc")?.remove();
    for (const button of content.querySelectorAll<HTMLElement>(".card-buttons button")) {
      button.hidden = !(button.dataset.visibility === "all" || this.isAuthor || this.speakerActor?.isOwner);
      button.addEventListener("click", (event) => {
        const action = button.dataset.action as "rollAttack" | "rollDamage" | "rollSave";
        if (!item) return;
        const rolling = new Activity(item)[action]({ event, isCritical: this.lastAttackIsCritical });
        // A test cannot wait for a dialog that only it can answer.
        if (event.shiftKey) void track(rolling);
      });
    }
  }

  /** Totals are matched to rolls by position. A critical or fumble is shown to everyone. */
  #markTotals(content: HTMLElement): void {
    const type = this.#flag("roll.type");
    const forced = this.#flag("roll.forceSuccess") === true;
    const canCrit = type === "attack" || type === "death";
    const shows =
      type === "attack" ? attackVisibility() !== "none" : this.getOriginatingMessage().shouldDisplayChallenge;
    content.querySelectorAll(".dice-total").forEach((total, index) => {
      const roll = this.rolls[index];
      if (!(roll instanceof D20Roll) || roll.d20?.values.length !== 1) return;
      const marks = [
        canCrit && roll.isCritical ? "critical" : [],
        canCrit && roll.isFumble && !forced ? "fumble" : [],
        shows && roll.d20.options.target ? (roll.isSuccess || forced ? "success" : "failure") : [],
      ].flat();
      const [mark] = marks;
      if (!mark) return;
      total.classList.add(...marks);
      const glyph = icon(mark === "critical" || mark === "success" ? "check" : "xmark");
      total.append(
        element(`<div class="icons">${glyph.repeat(mark === "critical" || mark === "fumble" ? 2 : 1)}</div>`),
      );
    });
  }

  /** Goes by each target's AC in the flags, not by the roll's own target. */
  #listTargets(content: HTMLElement): void {
    const [roll] = this.rolls;
    const targets = (this.#flag("targets") ?? []) as Target[];
    if (!(roll instanceof D20Roll) || !targets.length || attackVisibility() === "none") return;
    const rows = targets.map(({ name, uuid, ac }) => {
      const miss = !roll.isCritical && (Number(roll.total) < Number(ac) || roll.isFumble);
      const shield = attackVisibility() === "all" ? `<div class="ac">${icon("shield-halved")} ${ac ?? "∞"}</div>` : "";
      return `<li class="target ${miss ? "miss" : "hit"}" data-uuid="${escapeHTML(uuid)}" data-miss="${String(miss)}">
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
    const targeted = ((this.#flag("targets") ?? []) as Target[]).map(({ uuid }) => fromUuidSync(uuid));
    const victims = () =>
      (targeted.length ? targeted : canvas.tokens.controlled.map(({ actor }) => actor)).filter(
        (actor) => actor instanceof Actor5e,
      );
    for (const actor of victims()) actor.calculateDamage(damages);
    const tray = element(
      '<damage-application><button type="button" class="apply-damage">Apply</button></damage-application>',
    );
    // The tray names its message `origin`; only the context menu says `originatingMessage`.
    const apply = () =>
      Promise.all(victims().map((actor) => actor.applyDamage(damages, { isDelta: true, origin: this })));
    query(tray, "button").addEventListener("click", () => void track(apply()));
    content.append(tray);
  }
}

const attackVisibility = (): unknown => (game.user.isGM ? "all" : game.settings.get("dnd5e", "attackRollVisibility"));
