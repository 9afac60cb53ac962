// Ready means ready: an effect that is shown as ready fires on the next roll that fits, and nothing else is reserved.
import assert from "node:assert/strict";
import { decide } from "../../../src/rules/decide";
import type { Armed } from "../../../src/rules/model/table";
import { tally, TIERS } from "../../../src/rules/model/shards";
import { handOf } from "../../../src/rules/pouch/pouch";
import { isGms, same } from "../../../src/rules/sides";
import { firing } from "../../../src/rules/use/armed";
import type { History, Watcher } from "./history";

/** Makes the roll that an effect waits for, sees it fire, and takes the roll away again. */
function checkFires(game: History, armed: Armed) {
  const target = (armed.ally ?? armed.who).id;
  const facts = { kind: armed.kind ?? "attack", against: [target] };
  const { message } = game.roll(armed.against ? undefined : target, 10, facts);
  const context = game.context();
  assert.deepEqual(firing(context, [armed], game.read({ message })).armed, [armed]);
  const fire = { type: "fire", id: armed.id, message } as const;
  const decision = decide(context, fire, { id: "trial", time: 0 }, { pick: () => 0, die: () => 10 });
  assert.equal(typeof decision === "string" ? decision : decision.entry.type, "use");
  delete game.documents.messages[message];
  game.count("ready effects fired");
}

/** One of the GM's creatures can pay with every shard but those that others' ready effects are shown to hold. */
function checkNothingElseReserved(game: History, ready: Armed[]) {
  const context = game.context();
  const payer = Object.keys(game.actors)
    .map(context.world.creature)
    .findLast((one) => isGms(game.table, one));
  const { tier, off } = context.effects.step;
  if (!payer || off || !game.table.session.open || !game.settings.shards) return;
  const others = ready.filter(({ holder, who }) => holder === "gm" && !same(payer, context.world.creature(who.id)));
  const [hand, reserved] = [handOf(game.table, "gm"), tally(others.flatMap(({ pay }) => pay))];
  const free = TIERS.slice(TIERS.indexOf(tier), -1).filter((one) => hand[one] > reserved[one]);
  const { ways, grant } = game.offer(payer.who.id, "step", { byHand: true }, "gm");
  if (!grant) assert.deepEqual(ways.flat(), free);
}

function check(game: History) {
  if (!game.table.armed.length) return;
  const ready = game.context().table.armed;
  for (const armed of ready) checkFires(game, armed);
  checkNothingElseReserved(game, ready);
  if (ready.length < game.table.armed.length) game.count("armed effects that could not fire");
}

/** Histories have every length, so their ends stand for every moment. An undo is the likeliest one to go wrong. */
export const readyLaw: Watcher = {
  step: (game, { type }) => (type === "undo" ? () => check(game) : undefined),
  end: check,
};
