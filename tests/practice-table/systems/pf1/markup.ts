/** The HTML that pf1 11 stores in its cards, made from stored roll data. */

export interface StoredTerm {
  class: string;
  options?: { flavor?: string | null };
  operator?: string;
  number?: number;
  faces?: number;
  modifiers?: string[];
  results?: { result: number; active?: boolean }[];
  roll?: { total: number };
}

export interface StoredRoll {
  class: string;
  options: { flavor?: string; critical?: number; dc?: number; damageType?: string[] } & Record<string, unknown>;
  formula: string;
  terms: StoredTerm[];
  total: number;
}

export interface StoredAttack {
  attack: StoredRoll | null;
  damage: StoredRoll[];
  critConfirm?: StoredRoll;
  critDamage?: StoredRoll[];
}

export interface ActionCard {
  name: string;
  attacks: StoredAttack[];
  targets: { uuid: string; img: string; ac: number }[];
  save?: { type: string; dc: number };
  healing?: boolean;
  nonlethal?: boolean;
}

export const SAVES = { fort: "Fortitude", ref: "Reflex", will: "Will" };

export const text = (value: string): string => value.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
const when = (condition: unknown, html: string): string => (condition ? html : "");
const D20_ICON = `<i class="fa-solid fa-dice-d20" inert></i>`;

const worth = (term?: StoredTerm): number =>
  term?.results?.reduce((sum, die) => sum + (die.active ? die.result : 0), 0) ?? term?.roll?.total ?? term?.number ?? 0;
const totalOf = (rolls: StoredRoll[] = []): number => rolls.reduce((sum, roll) => sum + roll.total, 0);

function part(term: StoredTerm, operator?: string): string {
  const value = worth(term) * (operator === "-" ? -1 : 1);
  const formula = when(term.results, `${term.number ?? 1}d${term.faces ?? 20}${term.modifiers?.join("") ?? ""}`);
  const dice = term.results?.map(
    ({ result, active }) => `<li class="roll die d${term.faces ?? 20}${when(!active, " discarded")}">${result}</li>`,
  );
  return `<section class="tooltip-part"><div class="dice">
    <header class="part-header flexrow">
      <span class="part-formula">${formula}</span>
      <span class="part-flavor ">${text(term.options?.flavor ?? "Undefined")}</span>
      <span class="part-total">${when(!dice && value >= 0, `<span class="part-prefix">+</span>`)}${value}</span>
    </header>
    ${dice ? `<ol class="dice-rolls">${dice.join("")}</ol>` : ""}
  </div></section>`;
}

/** The label follows the total alone. A natural 20 is coloured as a success and a 1 as a failure, whatever it says. */
export function checkHtml(roll: StoredRoll): string {
  const natural = worth(roll.terms[0]);
  const bonus = roll.total - natural;
  const { dc, flavor = "" } = roll.options;
  const passed = dc !== undefined && roll.total >= dc;
  const classes =
    when(natural === 20, " natural-20 critical-threat success") +
    when(natural === 1, " natural-1 failure") +
    when(dc, passed ? " success" : " failure");
  const parts = roll.terms.map((term, i) => when(!term.operator, part(term, roll.terms[i - 1]?.operator)));
  const outcome = `<div class="difficulty-class">
    <label>${passed ? "Success" : "Failure"}</label> <span class="threshold sensitive"> DC ${dc ?? ""} </span>
  </div>`;
  return `<span class="flavor-text"> ${text(flavor)} </span>
  <div class="dice-roll" data-action="expandRoll">
    <div class="dice-result">
      <h3 class="roll-total dice-total has-details${classes}" data-natural="${natural}" data-bonus="${bonus}"${when(dc, ` data-dc="${dc ?? ""}"`)} data-total="${roll.total}">
        ${D20_ICON}
        <span class="natural">${natural}</span>
        <span class="bonus">${when(bonus >= 0, "+")}${Math.trunc(bonus)}</span>
        <span class="equals">⇒</span>
        <span class="total">${roll.total}</span>
      </h3>
      <div class="dice-tooltip"><div class="wrapper">${parts.join("")}</div></div>
    </div>
    ${when(dc, outcome)}
  </div>`;
}

function anchor(roll: StoredRoll, classes = ""): string {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Foundry's own encoding of an inline roll.
  const data = escape(JSON.stringify(roll));
  return `<a class="inline-roll inline-result inline-dsn-hidden${classes}" data-tooltip-text="${text(roll.formula)}" data-roll="${data}">${D20_ICON}${roll.total}</a>`;
}

function d20Cell(roll: StoredRoll, column: "normal" | "critical", span: number): string {
  const natural = worth(roll.terms[0]);
  const classes =
    when(natural === 20, " natural-20 success") +
    when(natural === 1, " natural-1 failure") +
    when(column === "normal" && natural >= (roll.options.critical ?? 20), " critical-threat");
  return `<td colspan="${span}" class="roll ${column}"> ${anchor(roll, classes)} </td>`;
}

function damageHead(card: ActionCard, type: string, total: number): string {
  const button = (ratio: number, sign: string): string =>
    `<a class="inline-action" data-action="applyDamage" data-type="${type}" data-value="${when(card.healing, "-")}${Math.floor(total * ratio)}" data-ratio="${ratio}" data-tags="${when(card.nonlethal, "nonlethal")}">
      <i class="fa-solid fa-hammer" inert></i> <i class="absolute" inert>${sign}</i>
    </a>`;
  return `<th colspan="2" ${type ? `data-damage-type="${type}"` : `class="attack-damage"`}>
    ${when(type === "critical", "Critical ")}${card.healing ? "Healing" : "Damage"}
    <a class="fake-inline-roll inline-dsn-hidden inline-result"> ${total} </a> ${button(1, "+")} ${button(0.5, "½")}
  </th>`;
}

const damageCells = (roll: StoredRoll | undefined, column: string): string =>
  roll
    ? `<td class="roll damage ${column}"> ${anchor(roll)} </td><td class="damage-types">${roll.options.damageType?.join(", ") ?? ""}</td>`
    : `<td></td><td></td>`;

function attackHtml(
  card: ActionCard,
  { attack, damage, critConfirm, critDamage }: StoredAttack,
  index: number,
): string {
  const label = text(attack?.options.flavor ?? "");
  const head = attack
    ? `<tr><th class="attack-flavor" colspan="${critConfirm ? 4 : 2}"> ${label} </th></tr>
      ${when(critConfirm, `<tr><th class="attack-flavor alt" colspan="2">${label}</th><th class="attack-flavor crit-confirm" colspan="2">Critical Confirmation</th></tr>`)}`
    : `<tr>${damageHead(card, "", totalOf(damage))}</tr>`;
  const heads =
    damageHead(card, "normal", totalOf(damage)) +
    when(critDamage, damageHead(card, "critical", totalOf(damage) + totalOf(critDamage)));
  const rolls = attack
    ? `<tr class="attack">${d20Cell(attack, "normal", critConfirm ? 2 : 4)}${critConfirm ? d20Cell(critConfirm, "critical", 2) : ""}</tr>
      ${when(damage.length, `<tr class="damage">${heads}</tr>`)}`
    : "";
  const rows = Array.from(
    { length: Math.max(damage.length, critDamage?.length ?? 0) },
    (_, i) =>
      `<tr>${damageCells(damage[i], "normal")}${when(critDamage, damageCells(critDamage?.[i], "critical"))}</tr>`,
  );
  const name = card.save && SAVES[card.save.type as keyof typeof SAVES];
  const save = card.save
    ? `<button data-action="save" data-dc="${card.save.dc}" data-save="${card.save.type}" data-gm-sensitive-inner="${name ?? ""} Save">${name ?? ""} DC ${card.save.dc}</button>`
    : "";
  return `<div class="chat-attack" data-index="${index}">
    <table><thead>${head}</thead><tbody>${rolls}${rows.join("")}</tbody></table>
    <div class="card-button-group flexcol">${save}</div>
  </div>`;
}

function targetHtml({ uuid, img, ac }: ActionCard["targets"][number]): string {
  const saves = Object.entries(SAVES).map(
    ([id, name]) => `<div class="${id} click" data-save="${id}">${name.charAt(0)} <span class="value"></span></div>`,
  );
  return `<div class="target" data-uuid="${uuid}">
    <div class="saving-throws" data-gm-sensitive-uuid="${uuid}">${saves.join("")}</div>
    <img class="target-image" src="${img}">
    <div class="ac" data-gm-sensitive-uuid="${uuid}"><div class="normal">AC <span class="value">${ac}</span></div></div>
  </div>`;
}

export const actionHtml = (card: ActionCard): string => `<div class="pf1 chat-card item-card">
  <header class="card-header type-color type-attack flexrow"><h3 class="item-name">${text(card.name)}</h3></header>
  ${when(card.targets.length, `<div class="attack-targets"><h2>Targets</h2>${card.targets.map(targetHtml).join("")}</div>`)}
  ${card.attacks.map((attack, index) => attackHtml(card, attack, index)).join("")}
</div>`;
