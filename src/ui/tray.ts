import type { Message } from "../foundry/cards";
import type { Now } from "../foundry/world";
import { meets } from "../rules/armed";
import type { Quote } from "../rules/effect";
import { offers, quoteFor } from "../rules/quote";
import { alliesOf, areAllies, controls, isAmong, isGms, same, sees } from "../rules/sides";
import type { Creature, Posted } from "../rules/world";
import { nameFor } from "../rules/view";
import { cardOf, type CardView, isShown, rowOf } from "./cards";
import { creatures, mine, party, selected } from "./people";
import { pref } from "./prefs";
import { effectName, nameOf, t } from "./text";

/** One d20 or damage roll of a card. */
interface Target {
  roll: Posted;
  label?: string;
  damage: boolean;
}

/** The effects that one payer could use on one roll, for themselves or one ally. */
interface Group {
  title?: string;
  quotes: Quote[];
}

/** The rolls of a message that this user can see and act on. The GM can ask for those that are closed (B4). */
function targetsOf({ world, user }: Now, message: Message, closedToo: boolean): Target[] {
  const id = message.id ?? "";
  const { d20s, damage } = world.open(message).card;
  const all = [
    ...d20s.map(({ label }, i) => ({ roll: world.roll(id, i), label, damage: false })),
    // A card that reports a hit has no roll of its own.
    ...(damage.length ? damage : [{ label: undefined }]).map(({ label }, i) => ({
      roll: world.damage(id, i),
      label,
      damage: true,
    })),
  ];
  return all.filter((target): target is Target & typeof target => {
    const { roll } = target;
    return !!roll && sees(user.id, roll) && (roll.open || (closedToo && user.gm));
  });
}

/** Whether damage is, or may well be, coming a creature's way. */
function threatens(context: Now, roll: Posted, creature: Creature): boolean {
  if (creature.hits.some(({ message, index }) => message === roll.message && index === roll.index)) return true;
  if (roll.against.length) return isAmong(context, creature, roll.against);
  const roller = context.world.creature(roll.roller ?? "");
  return !roller || !(same(creature, roller) || areAllies(context.table, creature, roller));
}

/** Who might pay, for this user: their characters; or for the GM, whoever the roll concerns and whoever is selected. */
function payersOf(context: Now, { roll }: Target): Creature[] {
  const involved = creatures(context, [roll.roller, ...roll.against]);
  if (context.user.gm) {
    const fighters = roll.against.length ? [] : (involved[0]?.fight?.encounter.fighters ?? []);
    // Fighters matter here only as victims of damage that named no target.
    const hit = creatures(
      context,
      fighters.map(({ creature }) => creature),
    ).filter(({ hits }) => hits.at(-1)?.message === roll.message);
    return creatures(context, [
      ...[...involved, ...hit].map(({ who }) => who.id),
      ...selected(),
      ...party(context).map(({ who }) => who.id),
    ]);
  }
  const own = involved.filter((creature) => controls(context, creature));
  return creatures(
    context,
    [...own, ...mine(context)].map(({ who }) => who.id),
  );
}

/** What is shown at once: a payer's own business. The rest is folded. */
function* groupsOf(context: Now, target: Target, folded: boolean): Generator<Group> {
  const { roll, damage, label } = target;
  const { table, user } = context;
  const name = (creature: Creature): string => nameOf(nameFor(context, creature.who));
  const payers = payersOf(context, target);
  const quotes = (payer: Creature, ally?: Creature): Quote[] =>
    offers(context, payer, { message: roll.message, roll: roll.index, ally: ally?.who.id }).filter(
      (quote) => (quote.effect.on === "damage") === damage && isShown(quote),
    );
  const titled = (list: Quote[], who?: string): Group => ({
    title: [label, who].filter(Boolean).join(" · "),
    quotes: list,
  });
  for (const payer of payers) {
    const direct = !user.gm || isGms(table, payer);
    if (!folded && !direct) continue;
    const concerned = !damage || threatens(context, roll, payer);
    const own = concerned ? quotes(payer) : [];
    const plain = (quote: Quote): boolean => direct && quote.beneficiary === payer && quote.use.effect !== "stride";
    const whose = payers.length > 1 && (user.gm || payer !== payers[0]) ? name(payer) : undefined;
    if (!folded) {
      yield titled(own.filter(plain), whose);
      continue;
    }
    const helped = own.find(({ beneficiary }) => beneficiary !== payer)?.beneficiary;
    const helping = (ally: Creature): string => t("tray.helping", { who: name(payer), ally: name(ally) });
    const rest = own.filter((quote) => !plain(quote));
    const mattered =
      !damage && (same(payer, context.world.creature(roll.roller ?? "")) || isAmong(context, payer, roll.against));
    const ids = (mattered ? (["rollTwice", "bonusBefore", "step", "stride"] as const) : []).filter(
      (id) => !rest.some(({ use }) => use.effect === id),
    );
    const next = ids.map((effect) => quoteFor(context, payer, { type: "use", actor: payer.who.id, effect }));
    yield titled([...rest, ...next.filter(({ refusal }) => !refusal)], helped ? helping(helped) : whose);
    // The GM helps one player with another's shards only when asked to, by selecting that token.
    if (helped ?? (!direct && !selected().includes(payer.who.id))) continue;
    const allies = roll.against.length ? creatures(context, roll.against) : alliesOf(context, payer);
    for (const ally of allies.filter((other) => areAllies(table, payer, other))) {
      if (!damage || threatens(context, roll, ally)) yield titled(quotes(payer, ally), helping(ally));
    }
  }
}

/** The armed effects that only the GM can say are for this roll (B3). */
function unsure(context: Now, message: Message, { roll, damage }: Target): object[] {
  const d20 = context.user.gm && !damage && context.world.roll(roll.message, roll.index);
  if (!d20) return [];
  return context.table.armed
    .filter(
      (armed) =>
        meets(context, armed, d20) === "maybe" && (context.history.get(armed.id)?.time ?? 0) <= message.timestamp,
    )
    .map(({ id, effect, who, ally }) => ({
      call: `applyTo ${id} ${roll.message} ${roll.index}`,
      label: t("tray.apply", { effect: effectName(effect), who: nameOf(ally ?? who) }),
    }));
}

/** The cards that a message offers this user at once, or with `folded`, behind its chip. */
export const cardsOn = (context: Now, message: Message, folded: boolean): CardView[] =>
  targetsOf(context, message, true).flatMap((target) =>
    [...groupsOf(context, target, folded)].flatMap(({ quotes }) => quotes.map((quote) => cardOf(context, quote))),
  );

/** The tray under a message, or nothing for a viewer with nothing to use. */
export function trayOf(context: Now, message: Message, asked: boolean): object | undefined {
  const targets = targetsOf(context, message, asked);
  const fold = `fold.${message.id ?? ""}`;
  const rows = (folded: boolean): object[] =>
    targets.flatMap((target) =>
      [...groupsOf(context, target, folded)].flatMap(({ title, quotes }) =>
        rowOf(
          quotes.map((quote) => cardOf(context, quote)),
          title,
        ),
      ),
    );
  const more = targets.some((target) => {
    for (const { quotes } of groupsOf(context, target, true)) if (quotes.some(({ refusal }) => !refusal)) return true;
    return false;
  });
  const shown = rows(false);
  const armed = targets.flatMap((target) => unsure(context, message, target));
  if (!shown.length && !more && !armed.length) return undefined;
  const open = !!pref(fold);
  return { rows: shown, armed, fold, open, folded: open ? rows(true) : [], shards: context.settings.shards };
}
