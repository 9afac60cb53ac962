import type { RollKind, Twice } from "../../rules/world";
import type { Claim, Host } from "../adapter";
import { onHook } from "../../util/hooks";
import { releaseUnlessRolled, unattended } from "../common/rolling";
import { at, listAt, stringAt } from "../../util/unknown";
import { askerOf, kindOf } from "./read";

/** The part of pf1's `D20RollPF` that is used here, before it is evaluated. */
interface Check {
  isStatic: boolean;
  options: Record<string, unknown>;
  terms: [{ formula: string; number: number; modifiers: string[] }];
  addBonus(formula: string): void;
  resetFormula(): void;
  evaluate: (options?: object) => unknown;
}

/** A d20 that is thrown once, or twice for the better or worse. Any other stand-in for the d20 is left alone. */
const D20 = /^(?:1?d20|2d20(kh?|kl|dl?|dh)1?)(?=\[|$)/;
const keeps = (twice: Twice): string[] => (twice ? [twice > 0 ? "kh" : "kl"] : []);
const bonusPart = ({ bonus, label }: Claim): string => `${bonus}[${label}]`;

/** Takes what is armed for a roll, and marks the roll's options with it. */
function take(
  host: Host,
  actor: unknown,
  kind: RollKind,
  against: unknown[],
  die: string,
  options: object,
): Claim | undefined {
  const roller = stringAt(actor, "uuid");
  const match = D20.exec(die);
  if (!roller || !match) return undefined;
  const twice = match[1] ? (/kl|dh/.test(match[1]) ? -1 : 1) : 0;
  const claim = host.claim({ roller, kind, twice, against: against.filter((uuid) => typeof uuid === "string") });
  if (claim) Object.assign(options, { fateShards: { ids: claim.ids, bonus: claim.bonus } });
  return claim;
}

export function armChecks(host: Host): void {
  // Fires after the dialog, and not at all if that is cancelled.
  onHook("pf1PreD20Roll", (roll: Check, options: { speaker?: ChatMessage.SpeakerData; chatMessage?: boolean }) => {
    if (at(options, "fateShardsUnattended")) unattended(roll);
    if (roll.isStatic || options.chatMessage === false || !options.speaker) return;
    const [die] = roll.terms;
    const actor = ChatMessage.getSpeakerActor(options.speaker);
    const caster = at(askerOf({ system: options }), "system.actor");
    const claim = take(host, actor, kindOf(at(options, "subject")), [caster], die.formula, roll.options);
    if (!claim) return;
    die.modifiers = keeps(claim.twice);
    die.number = claim.twice ? 2 : 1;
    roll.resetFormula();
    if (claim.bonus) roll.addBonus(bonusPart(claim));
    releaseUnlessRolled(claim, roll, 1000);
  });
}

export function armAttacks(host: Host): void {
  /** The use of each action that is under way, and its claims that no card shows yet. */
  const uses = new WeakMap<object, { use: unknown; claims: Claim[]; restore?: () => void }>();
  const close = (action: object, posted?: unknown): void => {
    if (!posted) for (const claim of uses.get(action)?.claims ?? []) claim.release();
    uses.delete(action);
  };
  onHook("pf1CreateActionUse", (use: { action: object }) => {
    close(use.action);
    uses.set(use.action, { use, claims: [] });
  });
  onHook("pf1PostActionUse", (use: { action: object }, message: unknown) => {
    close(use.action, message);
  });
  onHook(
    "pf1PreAttackRoll",
    (action: object, _config: unknown, data: { d20?: string }, options: object, parts: string[]) => {
      const open = uses.get(action);
      if (!open) return;
      const { d20 } = data;
      const targets = listAt(open.use, "shared.targets").map((token) => at(token, "document.uuid"));
      const claim = take(host, at(action, "actor"), "attack", targets, stringAt(data, "d20") ?? "1d20", options);
      if (!claim) return;
      open.claims.push(claim);
      if (claim.bonus) parts.push(bonusPart(claim));
      data.d20 = `${claim.twice ? 2 : 1}d20${keeps(claim.twice).join()}`;
      // Every attack and confirmation of the action shares this data.
      open.restore = () => (data.d20 = d20);
    },
  );
  onHook("pf1AttackRoll", (action: object) => {
    const open = uses.get(action);
    open?.restore?.();
    delete open?.restore;
  });
}
