import { expect, type JoinOptions, type Table, test } from "../../harness";
import { must, setHands } from "../../module";
import { handsOf } from "./hands";

export const SHARDS = { minor: 3, moderate: 3 };

/** The GM, and Maren with 20 hit points and shards to spare. */
export async function sitDown(table: Table, player?: JoinOptions) {
  const gm = await table.join("Gamemaster");
  const maren = await table.join("Player 1", player);
  const [gms, hers] = [await handsOf(gm, table.settle), await handsOf(maren, table.settle)];
  const settled = async (...call: Parameters<typeof must>) => {
    const id = await must(...call);
    await table.settle();
    return id;
  };
  const afresh = async () => {
    await gms.restore("Maren", 20);
    await setHands(gm, { gm: {}, Maren: SHARDS });
  };
  await must(gm, "startSession");
  await gms.arm();
  const note = (id: string, seat = gm) => seat.card(id).locator(".fate-shards-damage");
  return {
    ...{ gm, maren, gms, hers, note },
    /** One case, from full hit points and a full hand. */
    step: (title: string, body: () => Promise<void>) => test.step(title, () => afresh().then(body)),
    use: (effect: string, message?: string) => settled(maren, "use", "@Maren", effect, { message }),
    undo: (id: string) => settled(gm, "undo", id),
    expectHp: async (value: number) => expect((await gms.hp("Maren")).value).toBe(value),
    async click(id: string, name: string, seat = gm) {
      await note(id, seat).getByRole("button", { name, exact: true }).click();
      await table.settle();
    },
    async reroll(attack: string, face: number) {
      await gm.scriptDice(face);
      return settled(maren, "use", "@Maren", "reroll", { message: attack });
    },
  };
}
