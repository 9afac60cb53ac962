/** The degree of success, and the lines of a card that report it. */
import { escapeHTML, game, type Roll, type TokenDocument } from "../../client/index";
import type { ActorPF2e } from "./actor";
import { signed } from "./modifiers";
import type { Predicate } from "./predicate";
import { gmOnly } from "./rolls";
import { settings } from "./settings";

export const OUTCOMES = ["criticalFailure", "failure", "success", "criticalSuccess"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface CheckDC {
  value: number;
  slug?: string;
  label?: string;
  scope?: "attack" | "check";
  visible?: boolean;
}

export interface Party {
  actor: ActorPF2e;
  token?: TokenDocument | null;
  self?: boolean;
}

export interface Note {
  text: string;
  outcome: string[];
  predicate?: Predicate;
}

export type Adjustments = Partial<Record<Outcome | "all", { label: string; amount: number | Outcome }>>;

export interface Degree {
  value: number;
  unadjusted: number;
  label?: string;
  margin: number;
  dc: CheckDC;
}

export function degreeOf(roll: Roll, dc: CheckDC, adjustments: Adjustments): Degree {
  const margin = (roll.total ?? 0) - dc.value;
  const die = (roll.dice.find(({ faces }) => faces === 20) ?? roll.terms[0])?.total;
  const within = (degree: number): number => Math.min(Math.max(degree, 0), 3);
  const steps = [-9, 0, 10].filter((threshold) => margin >= threshold).length;
  const unadjusted = within(steps + (die === 20 ? 1 : die === 1 ? -1 : 0));
  for (const adjustment of [adjustments.all, adjustments[OUTCOMES[unadjusted] ?? "all"]]) {
    if (!adjustment) continue;
    const { amount, label } = adjustment;
    if ((unadjusted === 3 && amount === 1) || (unadjusted === 0 && amount === -1)) continue;
    const value = typeof amount === "number" ? within(unadjusted + amount) : OUTCOMES.indexOf(amount);
    return { value, unadjusted, label, margin, dc };
  }
  return { value: unadjusted, unadjusted, margin, dc };
}

export const playersCanSeeName = ({ actor, token }: Party): boolean =>
  !settings.tokens.nameVisibility ||
  actor.alliance === "party" ||
  [30, 50].includes(Number((token ?? actor.prototypeToken).displayName));

/** What is hidden is decided here, once, and stored on the card. */
export function resultFlavor(degree: Degree, opposer: Party | null | undefined, targeting: boolean): string {
  const { dc, value, unadjusted, label, margin } = degree;
  const hideDC = !(opposer?.actor.hasPlayerOwner || dc.visible || settings.metagame.dcs);
  const hideName = !opposer || !playersCanSeeName(opposer);
  const hideResult = !settings.metagame.results;
  const span = (hidden: boolean, text: string): string => `<span${gmOnly(hidden)} data-whose="opposer">${text}</span>`;
  const number = escapeHTML(`${dc.label ?? (dc.slug === "armor" ? "AC" : "DC")} ${String(dc.value)}`);
  const name = opposer && `${targeting ? "Target" : "Origin"}: ${escapeHTML((opposer.token ?? opposer.actor).name)}`;
  const against = name ? `${span(hideName, name)} ${span(hideDC, `(${number})`)}` : span(hideDC, number);

  const outcome = (shown: number, classes: string, extra = ""): string => {
    const key = `PF2E.Check.Result.Degree.${dc.scope === "attack" ? "Attack" : "Check"}.${String(OUTCOMES[shown])}`;
    return `<span${gmOnly(hideResult)} class="${classes}"${extra}>${game.i18n.localize(key)}</span>`;
  };
  const result = label
    ? `${outcome(unadjusted, "unadjusted")} ${outcome(value, `${String(OUTCOMES[value])} adjusted`, ` data-tooltip="${escapeHTML(label)}"`)}`
    : outcome(value, String(OUTCOMES[value]));
  return `<div class="target-dc-result" data-tooltip-class="pf2e"${gmOnly(hideName && hideDC && hideResult)}>
    <div class="target-dc"${gmOnly(hideName && hideDC)}>${against}</div>
    <div class="result degree-of-success"${gmOnly(hideResult)}>Result: ${result} ${span(hideDC, `by ${signed(margin)}`)}</div>
</div>`;
}

export const notesFor = (notes: Note[], outcome: string | null): Note[] =>
  notes.filter((note) => !outcome || !note.outcome.length || note.outcome.includes(outcome));

export const notesFlavor = (notes: Note[]): string =>
  notes.length
    ? `<ul class="notes">${notes.map(({ text }) => `\n<li class="roll-note">${text}</li>`).join("")}\n</ul>`
    : "";
