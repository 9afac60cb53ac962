import type { Message } from "../../foundry/read/messages";
import type { Snapshot } from "../../foundry/read/snapshot";
import { meets } from "../../rules/use/armed";
import { isAbout } from "../../rules/damage/reductions";
import type { Offer } from "../../rules/effects/effect";
import { offersFor, offerFor } from "../../rules/use/offer";
import { alliesOf, areAllies, areOpponents, controls, isAmong, isGms, same, sees } from "../../rules/sides";
import type { Creature, Posted } from "../../rules/world";
import { effectButton, type EffectButton, isShown, type Row, rowOf } from "../render/effect-button";
import { creatures, distinct, mine, party, selected } from "../render/people";
import type { FormState } from "../render/form-state";
import { payingAtLeast } from "../hand/holdings";
import { effectName, nameOf, shownName, t } from "../render/text";

/** One d20 or damage roll of a card. */
interface Target {
  roll: Posted;
  /** Which row its cards go in. An attack shares one with its damage. */
  row: number;
  label?: string;
  damage?: boolean;
}

/** The rolls of a message that this user can see and act on. The GM can ask for those that are closed (B4). */
function targetsOf({ world, user }: Snapshot, message: Message, closedToo: boolean): Target[] {
  const id = message.id ?? "";
  const { d20s, damage } = world.open(message).card;
  const target = (row: number, roll?: Posted, label?: string, damage?: boolean): Target[] =>
    roll && sees(user.id, roll) && (roll.open || (closedToo && user.gm)) ? [{ roll, row, label, damage }] : [];
  return [
    ...d20s.flatMap(({ label }, i) => target(i, world.roll(id, i), label)),
    // A card that reports a hit has no roll of its own.
    ...(damage.length ? damage : [undefined]).flatMap((part, i) =>
      target(part?.attack ?? d20s.length + i, world.damage(id, i), part?.label, true),
    ),
  ];
}

/** Whether damage is, or may well be, coming a creature's way. */
function threatens(context: Snapshot, roll: Posted, creature: Creature): boolean {
  if (creature.hits.some((hit) => isAbout(roll, hit))) return true;
  if (roll.against.length) return isAmong(context, creature, roll.against);
  const roller = context.world.creature(roll.roller ?? "");
  return !roller || areOpponents(context.table, creature, roller);
}

/** Who might pay: a player's characters; or for the GM, whoever the roll concerns, is selected or is seated. */
function payersOf(context: Snapshot, roll: Posted): Creature[] {
  const involved = creatures(context, [roll.roller, ...roll.against]);
  if (!context.user.gm) return distinct([...involved.filter((one) => controls(context, one)), ...mine(context)]);
  const fighters = roll.against.length ? [] : (involved[0]?.fight?.encounter.fighters ?? []);
  const ids = fighters.map(({ creature }) => creature);
  const victims = creatures(context, ids).filter(({ hits }) => hits.at(-1)?.message === roll.message);
  return distinct([...involved, ...victims, ...creatures(context, selected()), ...party(context)]);
}

/** What the fold adds for a creature that a d20 concerns: the next roll, and getting away. */
const NEXT = ["rollTwice", "bonusBefore", "step", "stride"] as const;

/**
 * The rows of a tray, each with its heading and a key. A payer's own business is shown at once. Folded are what comes
 * next, helping an ally, and the GM's acting for a player.
 */
function* groupsOf(context: Snapshot, targets: Target[], folded: boolean): Generator<[Offer[], string, string]> {
  const { table, user } = context;
  const name = (creature: Creature): string => shownName(context, creature.who);
  for (const { roll, row, damage = false, label } of targets) {
    const payers = payersOf(context, roll);
    const roller = context.world.creature(roll.roller ?? "");
    for (const payer of payers) {
      const direct = !user.gm || isGms(table, payer);
      if (!folded && !direct) continue;
      const offersTo = (ally?: Creature): Offer[] =>
        damage && !threatens(context, roll, ally ?? payer)
          ? []
          : offersFor(context, payer, { message: roll.message, roll: roll.index, ally: ally?.who.id }).filter(
              (offer) => (offer.effect.on === "damage") === damage && isShown(offer),
            );
      const obvious = user.gm ? direct && same(payer, roller) : payer === payers[0];
      const heading = (ally?: Creature): string =>
        [label, ally ? t("tray.helping", { who: name(payer), ally: name(ally) }) : !obvious && name(payer)]
          .filter(Boolean)
          .join(" · ");
      const group = (offers: Offer[], ally?: Creature): [Offer[], string, string] => [
        offers,
        heading(ally),
        [row, payer.who.id, ally?.who.id].join(),
      ];
      const own = offersTo();
      const shown = own.filter(({ beneficiary, use }) => direct && beneficiary === payer && use.effect !== "stride");
      if (!folded) {
        yield group(shown);
        continue;
      }
      const rest = own.filter((offer) => !shown.includes(offer));
      const helped = rest.find(({ beneficiary }) => beneficiary !== payer)?.beneficiary;
      const concerned = !damage && (same(payer, roller) || isAmong(context, payer, roll.against));
      const next = NEXT.filter((effect) => concerned && !rest.some(({ use }) => use.effect === effect))
        .map((effect) => offerFor(context, payer, { type: "use", actor: payer.who.id, effect }))
        .filter(({ refusal }) => !refusal);
      yield group([...rest, ...next], helped);
      // The GM helps one player with another's shards only when asked to, by selecting that token.
      if (helped || !(direct || selected().includes(payer.who.id))) continue;
      for (const ally of roll.against.length ? creatures(context, roll.against) : alliesOf(context, payer)) {
        if (areAllies(table, payer, ally)) yield group(offersTo(ally), ally);
      }
    }
  }
}

/** The armed effects that only the GM can say are for this roll (B3). */
function unsure(context: Snapshot, message: Message, { roll, damage }: Target): object[] {
  const d20 = context.user.gm && !damage && context.world.roll(roll.message, roll.index);
  if (!d20) return [];
  return context.table.armed
    .filter(
      (armed) =>
        meets(context, armed, d20) === "maybe" && (context.history.get(armed.id)?.time ?? 0) <= message.timestamp,
    )
    .map(({ id, effect, who, ally }) => ({
      id,
      message: roll.message,
      roll: roll.index,
      label: t("tray.apply", { effect: effectName(effect), who: nameOf(ally ?? who) }),
    }));
}

function rowsOf(context: Snapshot, targets: Target[], folded: boolean, floor?: string): Row[] {
  const rows = new Map<string, [EffectButton[], string]>();
  for (const [offers, title, key] of groupsOf(context, targets, folded)) {
    rows.set(key, [
      [...(rows.get(key)?.[0] ?? []), ...offers.map((offer) => effectButton(context, payingAtLeast(offer, floor)))],
      title,
    ]);
  }
  // A reason that holds for several attacks is given under the first.
  const said = new Set<string>();
  return [...rows.values()]
    .flatMap((row) => rowOf(...row))
    .map((row) => ({ ...row, whys: row.whys.filter((why) => !said.has(why) && said.add(why)) }));
}

/** Stops at the first usable card, since a closed fold needs none drawn. */
function hasFolded(context: Snapshot, targets: Target[]): boolean {
  for (const [offers] of groupsOf(context, targets, true)) if (offers.some(({ refusal }) => !refusal)) return true;
  return false;
}

/** The cards that a message offers this user at once, or with `folded`, behind its chip. */
export const buttonsOn = (context: Snapshot, message: Message, folded: boolean): EffectButton[] =>
  rowsOf(context, targetsOf(context, message, true), folded).flatMap(({ cards }) => cards);

/** The tray under a message, or nothing for a viewer with nothing to use. */
export function trayOf(context: Snapshot, message: Message, form: FormState): object | undefined {
  const fold = form.get("tray");
  const floor = form.get("tray.floor");
  const targets = targetsOf(context, message, fold === "asked");
  const rows = rowsOf(context, targets, false, floor);
  const armed = targets.flatMap((target) => unsure(context, message, target));
  if (!rows.length && !armed.length && !hasFolded(context, targets)) return undefined;
  return { rows, armed, fold, open: fold && { rows: rowsOf(context, targets, true, floor) }, ...context.settings };
}
