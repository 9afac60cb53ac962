/** The seats and uses that the tests of every system start from. */
import type { JoinOptions, Seat, Table } from "../harness";
import { must, setHands } from "../module";

/** The GM and Maren's player, in a session. Maren has the shards given, and three hero points. */
export async function sitDown(table: Table, shards: Record<string, number>, options?: JoinOptions) {
  const gm = await table.join("Gamemaster", options);
  const player = await table.join("Player 1", { dsn: options?.dsn, modules: options?.modules });
  const settled = async (...call: Parameters<typeof must>) => {
    const id = await must(...call);
    await table.settle();
    return id;
  };
  await must(gm, "startSession");
  await setHands(gm, { gm: {}, Maren: shards });
  await settled(gm, "adjust", "@Maren", { heroPoints: 3 });
  return {
    ...{ gm, player, must: settled },
    /** Uses an effect for Maren, which must succeed. Returns its ledger entry. */
    use: (effect: string, options = {}, seat = player) => settled(seat, "use", "@Maren", effect, options),
    undo: (id: string) => settled(gm, "undo", id),
    /** Throws these dice on a seat, by one of the table's buttons. Returns the newest message's id. */
    async roll(seat: Seat, button: string, ...faces: number[]) {
      await seat.scriptDice(...faces);
      return seat.act(button);
    },
  };
}
