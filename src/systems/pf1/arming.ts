import type { Twice } from "../../rules/model/world";
import type { Claim, Host, Pending } from "../adapter";
import { releaseUnlessRolled, unattended } from "../common/rolling";
import { cardAt, cardOf } from "./data";
import { kindOf } from "./read";
import type { Action, ActionUse } from "./system";

/** How long a later listener has to veto a check before its claim is given back. */
const VETO_MS = 1000;

/** How a formula throws its d20. Undefined for any other stand-in for the d20, which is left alone. */
function twiceIn(formula: string): Twice | undefined {
  const match = /^(?:1?d20|2d20(kh?|kl|dl?|dh)1?)(?=\[|$)/.exec(formula);
  if (!match) return undefined;
  if (!match[1]) return 0;
  return /kl|dh/.test(match[1]) ? -1 : 1;
}

/** The number of d20s and their modifiers, for a way of rolling. */
const diceFor = (twice: Twice): { number: number; modifiers: string[] } =>
  twice ? { number: 2, modifiers: [twice > 0 ? "kh" : "kl"] } : { number: 1, modifiers: [] };

const bonusPart = ({ bonus, label }: Claim): string => `${bonus}[${label}]`;

/** Takes what is armed for a roll, and notes it in the roll's options. */
function claimFor(host: Host, pending: Omit<Pending, "twice">, die: string, options: object): Claim | undefined {
  const twice = twiceIn(die);
  const claim = twice === undefined ? undefined : host.claim({ ...pending, twice });
  if (claim) Object.assign(options, { fateShards: { ids: claim.ids, bonus: claim.bonus } });
  return claim;
}

export function armChecks(host: Host): void {
  Hooks.on("pf1PreD20Roll", (roll, { speaker, chatMessage, subject, reference, fateShardsUnattended }) => {
    if (fateShardsUnattended) unattended(roll);
    const roller = speaker && ChatMessage.getSpeakerActor(speaker)?.uuid;
    if (!roller || roll.isStatic || chatMessage === false) return;
    const [die] = roll.terms;
    const against = [cardOf(cardAt(reference)).actor ?? []].flat();
    const claim = claimFor(host, { roller, against, kind: kindOf(subject) }, die.formula, roll.options);
    if (!claim) return;
    Object.assign(die, diceFor(claim.twice));
    roll.resetFormula();
    if (claim.bonus) roll.addBonus(bonusPart(claim));
    releaseUnlessRolled(claim, roll, VETO_MS);
  });
}

/** A use of an action that has no card yet. */
interface OpenUse {
  use: ActionUse;
  claims: Claim[];
  /** Puts back the d20 that was replaced for one attack. */
  restore?: () => void;
}

export function armAttacks(host: Host): void {
  const uses = new WeakMap<Action, OpenUse>();
  const releaseClaims = (action: Action): void => uses.get(action)?.claims.forEach((claim) => claim.release());

  Hooks.on("pf1CreateActionUse", (use) => {
    // A use that was called off after its dice were thrown fires no hook.
    releaseClaims(use.action);
    uses.set(use.action, { use, claims: [] });
  });
  Hooks.on("pf1PreAttackRoll", (action, _config, data, options, parts) => {
    const [open, roller, { d20 }] = [uses.get(action), action.actor?.uuid, data];
    if (!open || !roller) return;
    const against = (open.use.shared.targets ?? []).map((token) => token.document.uuid);
    const claim = claimFor(host, { roller, against, kind: "attack" }, d20?.length ? d20 : "1d20", options);
    if (!claim) return;
    open.claims.push(claim);
    if (claim.bonus) parts.push(bonusPart(claim));
    const { number, modifiers } = diceFor(claim.twice);
    data.d20 = `${number}d20${modifiers.join("")}`;
    open.restore = () => (data.d20 = d20);
  });
  Hooks.on("pf1AttackRoll", (action) => {
    const open = uses.get(action);
    open?.restore?.();
    delete open?.restore;
  });
  Hooks.on("pf1PostActionUse", ({ action }, message) => {
    if (!message) releaseClaims(action);
    uses.delete(action);
  });
}
