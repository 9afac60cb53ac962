import { expect, test } from "../harness";
import { api, cardFor } from "../module";
import { expectBody, fromTray, setStatus, target } from "../ui/support";
import { sitDown } from "./support";

const lastTotal = (seat, id) => seat.card(id).locator(".dice-total");

test("a d20 counts inside brackets, pools and functions, with its own modifiers", async ({ openTable }) => {
  const table = await openTable();
  const { gm, player, use, undo } = await sitDown(table, { minor: 1 });
  for (const [formula, first, again, before, after] of [
    ["(1d20 + 5)", [4], [17], 9, 22],
    ["{1d20 + 2, 10}kh", [4], [17], 10, 19],
    ["{1d20, 1d20}kh + 1", [4, 9], [6], 10, 7],
    ["floor(max(1d20, 6) / 2)", [4], [17], 3, 8],
    ["1d20r<3min8", [4], [2, 5], 8, 8],
    ["1d20x + 1", [4], [20, 3], 5, 24],
  ] as const) {
    await player.scriptDice(...first);
    const id = await player.chat(`/r ${formula}`);
    await expect(cardFor(player, id, "reroll"), formula).toBeVisible();
    await gm.scriptDice(...again);
    const reroll = await use("reroll", { message: id });
    await expect(lastTotal(player, id), formula).toHaveText(String(after));
    await expect(player.card(id).locator(".dice-rolls .roll"), formula).toHaveText([...first, ...again].map(String));
    await undo(reroll);
    await expect(lastTotal(player, id), formula).toHaveText(String(before));
  }
});

test("other dice press damage cards only on those whom they concern @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, player, use } = await sitDown(table, { minor: 3 });
  const foeRolls = async (flavor: string) => {
    await gm.scriptDice(4, 4);
    return gm.chat(`/r 2d6 # ${flavor}`);
  };
  await gm.selectToken("Foe 1");
  for (const flavor of ["Heiltrank", "Gold found"]) {
    const id = await foeRolls(flavor);
    await expect(player.card(id)).toContainText(flavor);
    await expect(cardFor(player, id, "halveDamage")).toHaveCount(0);
    await expect(await fromTray(table, player, id, "halveDamage")).toBeVisible();
  }

  const landed = await foeRolls("Feuerball");
  await player.applyDamage(8);
  await cardFor(player, landed, "halveDamage").click();
  await expectBody(player, "Maren", { value: 16 });

  await target(gm, "Maren");
  const aimed = await foeRolls("Biss");
  await expect(cardFor(player, aimed, "halveDamage")).toBeVisible();
  await use("halveDamage", { message: aimed });

  await target(gm);
  await gm.evaluate(() => game.settings.set("fate-shards", "damageWords", "Schaden"));
  await table.settle();
  await expect(cardFor(player, await foeRolls("Feuerschaden"), "halveDamage")).toBeVisible();
});

test("statuses may be a plain object, an expired effect is no condition, and 0 HP may be death @long", async ({
  openTable,
}) => {
  const table = await openTable({ generation: 14 });
  const { gm, player, use } = await sitDown(table, {});
  await setStatus(gm, "Maren", "prone");
  await setStatus(gm, "Maren", "unconscious");
  await gm.evaluate(async () => {
    for (const effect of game.actors.getName("Maren").effects) await effect.update({ "duration.expired": true });
    CONFIG.statusEffects = Object.fromEntries(CONFIG.statusEffects.map((status) => [status.id, status]));
  });
  await table.settle();
  expect(await api(player, "use", "@Maren", "retrySave")).toMatchObject({ reason: "no-condition" });

  await player.applyDamage(20);
  expect(await api(player, "use", "@Maren", "recoverHp")).toMatchObject({ ok: false });
  await use("cheatDeath");
  await expectBody(player, "Maren", { value: 0, statuses: ["unconscious"] });
});
