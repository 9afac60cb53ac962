/** Plays a creature's list from its start. Every hit point that the module gives or takes is worked out here. */
import type { Blow, Body, Happening, Hit, Hp, HpItem, HpItemOf, HpList, Pool, Step } from "../model/hit-points";
import { POOLS } from "../model/hit-points";

/** What fate has made of some damage. */
export type Fate = Pick<Hit, "reductions" | "struck">;

/** What is left of an amount: nothing if it is struck out, and otherwise what each reduction leaves. */
export function leftOf(amount: number, { struck, reductions = [] }: Fate): number {
  if (struck) return 0;
  return reductions.reduce((left, { share, portion = 1 }) => {
    const part = Math.round(amount * portion);
    return Math.max(0, left - part + Math.floor(part * share));
  }, amount);
}

export const blowOf = ({ landed, amended }: Hit): Blow => amended?.at(-1)?.blow ?? landed;

/** The damage that a hit deals as things stand. */
export const takenOf = (hit: Hit): number => (hit.reverted ? 0 : leftOf(blowOf(hit).amount, hit));

export const isSameHp = (a: Hp, b: Hp): boolean => POOLS.every((pool) => a[pool] === b[pool]);

/** What is left of a body's hit points after damage that takes from these pools in turn. */
export function drain({ hp, stats }: Body, amount: number, pools: readonly Pool[] = POOLS): Hp {
  const left = { ...hp };
  for (const pool of pools) {
    const taken = pool === "value" && !stats.floor ? amount : Math.max(0, Math.min(amount, left[pool]));
    left[pool] -= taken;
    amount -= taken;
  }
  return left;
}

function gain({ hp, stats }: Body, { value, buffer, tempRose = 0, tempFell = Infinity }: HpItemOf<"gain">): Hp {
  return {
    value: Math.max(stats.floor ? 0 : -Infinity, Math.min(hp.value + value, Math.max(stats.max, hp.value))),
    temp: Math.min(Math.max(hp.temp, tempRose), tempFell),
    buffer: Math.min(hp.buffer + buffer, stats.maxBuffer),
  };
}

/** During a fall, a count moves by as much as the table moved it. Anything else is as the table set it. */
function edit(body: Body, { stats = body.stats, marks = {}, was }: HpItemOf<"edit">): Body {
  const moved = Object.entries(marks).map(([key, to]): [string, number] => {
    const from = was?.[key] ?? 0;
    const isCount = !!was && to > 0 && Math.max(from, to) > 1;
    return [key, isCount ? Math.max(0, (body.marks[key] ?? 0) + to - from) : to];
  });
  return { ...body, stats, marks: { ...body.marks, ...Object.fromEntries(moved) } };
}

/** What an item does to a body before the system has its say. Nothing, if it would not have happened to that body. */
function effectOf(body: Body, item: HpItem, items: HpItem[]): [Body, Happening] | undefined {
  switch (item.type) {
    case "hit": {
      const taken = takenOf(item);
      if (!taken) return undefined;
      const counted = item.uncounted ? { amount: 0 } : { amount: taken, kills: item.kills };
      const hp = drain(body, taken, item.drains);
      return [
        { ...body, hp },
        { type: "loss", critical: blowOf(item).critical, ...counted },
      ];
    }
    case "gain":
      return body.life === "dead" && !item.raises ? undefined : [{ ...body, hp: gain(body, item) }, { type: "gain" }];
    case "deathSave": {
      const { outcome } = item.amended?.at(-1) ?? item;
      return body.life === "dying" ? [body, { type: "deathSave", outcome }] : undefined;
    }
    case "rescue":
      return body.life === "up"
        ? undefined
        : [
            { ...body, hp: item.hp },
            { type: "rescue", awake: item.awake },
          ];
    case "edit": {
      const answersNothing = items.some((hit) => hit.id === item.hit && hit.type === "hit" && !takenOf(hit));
      const isMoot = answersNothing || (!!item.was && body.life === "up") || !(item.marks ?? item.stats);
      const { max, sheetMax } = item.stats ?? body.stats;
      const hp = sheetMax < body.stats.sheetMax ? { ...body.hp, value: Math.min(body.hp.value, max) } : body.hp;
      return isMoot ? undefined : [edit({ ...body, hp }, item), { type: "edit" }];
    }
  }
}

/** The body that each item meets, and after those the body that the list comes to. */
export function bodiesOf({ start, items }: Pick<HpList, "start" | "items">, step: Step): Body[] {
  let body = start;
  const after = items.map((item) => {
    const effect = effectOf(body, item, items);
    return (body = effect ? step(...effect, body) : body);
  });
  return [start, ...after];
}

/** The body that a list comes to. */
export const play = (list: Pick<HpList, "start" | "items">, step: Step): Body =>
  bodiesOf(list, step).at(-1) ?? list.start;
