/** What a release shows of its world. It is recorded beside that world, and every later version must show the same. */
import type { Seat, Table } from "../harness";
import { api, must } from "../module";

/** Everyone's shards, points and hit points, and the rules, as one seat is told them. */
export const holdingsOn = (seat: Seat) =>
  seat.evaluate(() => {
    const { api } = game.modules.get("fate-shards");
    const creatures = canvas.scene.tokens.map(({ name, actor }) => [
      name,
      { hand: api.hand(actor), points: api.heroPoints(actor), hp: actor.system.attributes.hp.value },
    ]);
    return { ...Object.fromEntries(creatures), gm: api.hand("gm"), pouch: api.pouch(), rules: api.rules() };
  });

export const shownOn = async (seat: Seat) => ({ holdings: await holdingsOn(seat), ledger: await api(seat, "ledger") });

/** Ends the session, and reads its recap: the moments, and each row of the accounts. */
export async function recapAtEnd(table: Table, gm: Seat) {
  const id = await must(gm, "endSession");
  await table.settle();
  const textsOf = (selector: string) =>
    gm
      .card(id)
      .locator(selector)
      .evaluateAll((all) =>
        all.map((one) =>
          [...one.children]
            .map((part) => part.textContent.trim())
            .join(" ")
            .trim(),
        ),
      );
  return { moments: await textsOf(".fate-shards-best"), accounts: await textsOf(".fate-shards-accounts tbody tr") };
}
