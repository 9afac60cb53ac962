import { expect, test } from "../../harness";
import { api, cardFor, must, setHands } from "../../module";

for (const system of ["generic", "pf2e", "pf1", "dnd5e"]) {
  test(`${system}: a reroll asks for the face of a real die${system === "pf2e" ? "" : " @long"}`, async ({
    openTable,
  }) => {
    const table = await openTable({ system });
    const gm = await table.join("Gamemaster");
    const maren = await table.join("Player 1");
    await must(gm, "startSession");
    await setHands(gm, { Maren: { minor: 1 } });
    await maren.targetToken("Foe 1");
    await maren.scriptDice(3);
    const message = await maren.act("Attack");
    const minors = async () => (await api(gm, "hand", "@Maren")).minor;
    expect(await api(maren, "use", "@Maren", "reroll", { message, face: 19 })).toEqual({
      ok: false,
      reason: "not-allowed",
    });

    await gm.evaluate(() => game.users.getName("Player 1").update({ role: 2 }));
    await table.settle();
    await maren.evaluate("practiceTable.manualDice.on = true");
    expect(await api(maren, "use", "@Maren", "reroll", { message, face: 21 })).toEqual({
      ok: false,
      reason: "invalid",
    });

    const field = maren.getByLabel("Throw a d20");
    await cardFor(maren, message, "reroll").click();
    await expect(field).toBeFocused();
    await field.press("Escape");
    await expect(field).toHaveCount(0);
    await table.settle();
    expect(await minors()).toBe(1);

    await cardFor(maren, message, "reroll").click();
    await field.fill("17");
    await field.press("Enter");
    await expect(gm.card(message)).toContainText("The die was thrown by hand.");
    expect((await api(gm, "ledger")).at(-1)).toMatchObject({ realDie: true, dice: { old: 3, kept: 17 } });
    expect(await minors()).toBe(0);
  });
}

test("a second card takes the place of a prompt that was left open @long", async ({ openTable }) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  await gm.evaluate(() => game.users.getName("Player 1").update({ role: 2 }));
  const maren = await table.join("Player 1", { dice: "manual" });
  await must(gm, "startSession");
  await setHands(gm, { Maren: { minor: 2 } });
  await gm.selectToken("Maren");
  await gm.scriptDice(3, 4);
  const [first, second] = [await gm.act("Skill"), await gm.act("Skill")];

  const field = maren.getByLabel("Throw a d20");
  await cardFor(maren, first, "reroll").click();
  await field.fill("9");
  await cardFor(maren, second, "reroll").click();
  await expect(field).toHaveValue("");
  await field.fill("17");
  await field.press("Enter");
  await expect(gm.card(second)).toContainText("The die was thrown by hand.");
  await expect(field).toHaveCount(0);
  await expect(cardFor(maren, first, "reroll")).toBeEnabled();
  expect((await api(gm, "hand", "@Maren")).minor).toBe(1);
});
