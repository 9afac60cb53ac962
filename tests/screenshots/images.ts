import { expect, test } from "../e2e/harness";
import { cardFor, must, setHands, startCombat } from "../e2e/module";
import * as ui from "../e2e/play/support";

const path = (name: string) => `docs/images/${name}.png`;

test("the pictures in the README and the manual", async ({ openTable }) => {
  test.slow();
  const table = await openTable({ system: "pf2e" });
  const gm = await table.join("Gamemaster");
  const maren = await table.join("Player 1");
  for (const user of ["Player 2", "Player 3"]) await table.join(user);
  for (const seat of [gm, maren]) {
    await seat.emulateMedia({ reducedMotion: "reduce" });
    await seat.setViewportSize({ width: 1180, height: 800 });
    // The practice table's list of compendium entries is no part of the module.
    await seat.addStyleTag({ content: "#library { display: none }" });
  }
  await must(gm, "startSession");
  await setHands(gm, {
    Maren: { minor: 2, moderate: 1, major: 1 },
    Tobrin: { minor: 2, moderate: 1 },
    Isolde: { minor: 1, moderate: 1, major: 1 },
    gm: { minor: 2, moderate: 1, major: 1 },
  });
  await must(gm, "addMiraculous", "Held the bridge at Harrow Ford");

  await maren.targetToken("Foe 1");
  const attack = await ui.roll(maren, "Attack", 3);
  await gm.scriptDice(18);
  await must(maren, "use", "@Maren", "reroll", { message: attack, narration: "The blade turns in her hand." });
  const answer = await ui.foeRolls(gm, "Attack", 7, "Maren");
  await expect(cardFor(gm, answer, "reroll")).toBeVisible();
  await ui.openPouch(table, gm);
  await gm.evaluate(
    () => void foundry.applications.instances.get("fate-shards-pouch").setPosition({ left: 232, top: 186 }),
  );
  await gm.addStyleTag({ content: "#table-actions, #combat { display: none }" });
  await gm.mouse.move(0, 400);
  await gm.screenshot({ path: path("table") });
  await ui.close(table, ui.pouch(gm));

  await startCombat(table, gm, "Foe 1", "Maren", "Tobrin", "Isolde");
  await gm.scriptDice(12);
  await gm.addStyleTag({ content: "#table-actions { display: flex }" });
  await expect(cardFor(maren, await gm.act("Attack"), "reroll")).toBeVisible();
  await ui.openPanel(maren, "Maren");
  await maren.evaluate(() => void game.user.character.sheet.setPosition({ left: 228, top: 150 }));
  await maren.mouse.move(0, 200);
  await maren.screenshot({ path: path("player") });
});
