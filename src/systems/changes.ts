import { CRITICAL_SUCCESS, FAILURE, shifted, SUCCESS } from "../rules/model/degrees";
import type { Change } from "../rules/model/writes";
import type { Adapter, ParsedMessage, Caveat, D20Reading, Edit, MessageData } from "./adapter";
import { changeRoll, naturalOf } from "./d20/roll-data";
import { isByPlayer } from "./common/documents";
import { generic } from "./generic";
import { attempt } from "../util/attempt";
import { patched } from "../util/patch";

/** A change that was bought for one of a card's d20s. */
export interface Bought {
  id: string;
  index: number;
  change: Change;
}

/** Names a bonus in a formula. */
export type Labeller = (change: Extract<Change, { type: "bonus" }>) => string;

/**
 * An unknown version of a system may hide things in ways that its adapter cannot see. So no DC or outcome counts as
 * public there, and no die but a player's own.
 */
function withCaution(d20s: D20Reading[], message: MessageData): D20Reading[] {
  const byPlayer = isByPlayer(message);
  return d20s.map((d20) => ({
    ...d20,
    shown: false,
    outcomeShown: false,
    veiled: !!d20.veiled || !byPlayer || !!d20.roller,
    dieShownTo: byPlayer ? d20.dieShownTo : undefined,
  }));
}

/** Reads a message with the system's adapter, or else as plain rolls. Never throws. */
export function parseMessage(adapter: Adapter, message: MessageData): ParsedMessage & { reader: Adapter } {
  const own = attempt(() => adapter.read(message));
  const parsed = own ?? attempt(() => generic.read(message)) ?? { d20s: [], damage: [] };
  const d20s = adapter.unknownVersion ? withCaution(parsed.d20s, message) : parsed.d20s;
  return { ...parsed, d20s, reader: own ? adapter : generic };
}

/** The lowest and highest outcome that a roll can have. */
export const rangeOf = ({ range, kind }: D20Reading): readonly [number, number] =>
  range ?? [FAILURE, kind === "attack" ? CRITICAL_SUCCESS : SUCCESS];

/** One d20 with all that was bought for it. */
export function editOf(reading: D20Reading, index: number, bought: Bought[], label: Labeller): Edit {
  const edit: Edit = {
    index,
    reading,
    data: reading.data,
    natural: 0,
    shift: 0,
    degree: null,
    rerolled: false,
    bonuses: [],
  };
  for (const { change } of bought.filter((item) => item.index === index)) {
    const name = change.type === "bonus" ? label(change) : "";
    edit.data = changeRoll(edit.data, change, name);
    if (change.type === "shift") edit.shift += change.by;
    if (change.type === "die" && change.reroll && !change.spares) edit.rerolled = true;
    if (change.type === "bonus") edit.bonuses.push({ label: name, amount: change.amount });
  }
  edit.natural = naturalOf(edit.data) ?? 0;
  const degree = reading.degree?.(edit.natural, edit.data.total);
  if (degree !== undefined) edit.degree = shifted(degree, edit.shift, rangeOf(reading));
  return edit;
}

/** A message as it should look with all that was bought for it. */
interface RewrittenMessage {
  message: MessageData;
  caveats: { index: number; caveat: Caveat }[];
  /** The d20s whose change it could not be made to show. */
  stuck: number[];
}

const changesNothing = ({ shift, data, reading }: Edit): boolean =>
  !shift && JSON.stringify(data) === JSON.stringify(reading.data);

/** Applies to a message, as the system wrote it, all that was bought for its d20s. */
export function rewriteMessage(
  adapter: Adapter,
  original: MessageData,
  bought: Bought[],
  label: Labeller,
): RewrittenMessage {
  const { d20s, reader } = parseMessage(adapter, original);
  const result: RewrittenMessage = { message: original, caveats: [], stuck: [] };
  d20s.forEach((reading, index) => {
    const edit = editOf(reading, index, bought, label);
    if (changesNothing(edit)) return;
    const { patch, caveats = [] } = attempt(() => reader.rewrite(result.message, edit)) ?? {};
    if (patch) result.message = patched(result.message, patch);
    else result.stuck.push(index);
    result.caveats.push(...caveats.map((caveat) => ({ index, caveat })));
  });
  return result;
}
