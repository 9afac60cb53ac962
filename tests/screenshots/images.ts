import { expect, type Seat, test } from "../e2e/harness";
import { cardFor, markVillain, must, setHands, startCombat } from "../e2e/module";
import * as ui from "../e2e/ui/support";
import { Film } from "./film";

const path = (name: string) => `docs/images/${name}.png`;

const dismissWelcome = (seat: Seat) => seat.evaluate(() => game.settings.set("fate-shards", "handWelcomed", true));

test("the pictures in the README and the manual", async ({ openTable }) => {
  test.slow();
  const table = await openTable({ system: "pf2e" });
  const gm = await table.join("Gamemaster");
  const maren = await table.join("Player 1");
  for (const user of ["Player 2", "Player 3"]) await table.join(user);
  for (const seat of [gm, maren]) {
    await seat.emulateMedia({ reducedMotion: "reduce" });
    await seat.setViewportSize({ width: 1284, height: 850 });
    // The practice table's map and list of compendium entries are no part of the module.
    await seat.addStyleTag({ content: "#library, #board { display: none }" });
  }
  await dismissWelcome(maren);
  await must(gm, "startSession");
  await setHands(gm, {
    Maren: { minor: 2, moderate: 1, major: 1 },
    Tobrin: { minor: 2, moderate: 1 },
    Isolde: { minor: 1, moderate: 1, major: 1 },
    gm: { minor: 2, moderate: 1, major: 1 },
  });
  await must(gm, "addMiraculous", "Held the bridge at Harrow Ford");

  for (const seat of [gm, maren]) await seat.addStyleTag({ content: ".fate-shards-stage { display: none }" });
  await maren.targetToken("Foe 1");
  const attack = await ui.roll(maren, "Attack", 3);
  await gm.scriptDice(18);
  await must(maren, "use", "@Maren", "reroll", { message: attack, narration: "The blade turns in her hand." });
  await markVillain(gm, "Foe 1");
  const answer = await ui.foeRolls(gm, "Attack", 7, "Maren");
  await expect(cardFor(gm, answer, "reroll")).toBeVisible();
  await ui.openPouch(table, gm);
  await gm.evaluate(
    () => void foundry.applications.instances.get("fate-shards-pouch").setPosition({ left: 330, top: 188 }),
  );
  await gm.addStyleTag({ content: "#table-actions, #combat { display: none }" });
  await gm.mouse.move(0, 400);
  await gm.screenshot({ path: path("table") });
  await ui.close(table, ui.pouch(gm));

  await startCombat(table, gm, "Foe 1", "Maren", "Tobrin", "Isolde");
  await gm.scriptDice(12);
  await gm.addStyleTag({ content: "#table-actions { display: flex }" });
  await expect(cardFor(maren, await gm.act("Attack"), "reroll")).toBeVisible();
  await maren.addStyleTag({ content: "#table-actions, #combat { display: none }" });
  await ui.openPanel(maren, "Maren");
  await maren.addStyleTag({ content: "#token-strip { display: none }" });
  await maren.evaluate(() => void game.user.character.sheet.setPosition({ left: 328, top: 56, height: 770 }));
  await maren.mouse.move(0, 200);
  await maren.screenshot({ path: path("player") });

  await ui.close(table, maren.locator(".sheet"));
  await setHands(gm, { Maren: { minor: 1, moderate: 1, major: 1 } });
  await ui.wound(gm, "Maren", 24);
  const nothingElse = "body { visibility: hidden } .fate-shards-prompt { visibility: visible }";
  await maren.locator(".fate-shards-fall").screenshot({ path: path("fall"), style: nothingElse });
});

test("the README's opening animation", async ({ openTable }) => {
  test.setTimeout(300_000);
  const table = await openTable({ system: "pf2e" });
  const gm = await table.join("Gamemaster");
  const maren = await table.join("Player 1");
  await maren.setViewportSize({ width: 1340, height: 580 });
  await maren.addStyleTag({
    content: `#library, #board, #combat, #tooltip, #table-actions > :nth-child(n + 5) { display: none }
      .fate-shards-stage { inset: auto 310px 14px 404px }
      .fate-shards-strip { max-width: none !important }
      .fate-shards-gem-name { display: inline !important }
      .fate-shards-strip-gems > button { min-width: 44px !important; padding: 0 4px !important }`,
  });
  await dismissWelcome(maren);
  // The film is shot far more slowly than it plays, and neither the draw nor a banner may tire of waiting.
  await maren.evaluate(() => {
    const wait = window.setTimeout;
    Object.assign(window, { setTimeout: (run, ms = 0, ...rest) => (ms < 5000 ? wait(run, ms, ...rest) : 0) });
  });
  await must(gm, "addMiraculous", "Held the bridge at Harrow Ford");
  await expect(maren.locator(".fate-shards-ceremony")).toBeVisible();
  await expect(maren.locator(".fate-shards-ceremony")).toHaveCount(0);
  await gm.evaluate(() => {
    const numbers = [0, 0.1, 0.7, 0.999, 0.2, 0.7];
    CONFIG.Dice.randomUniform = () => numbers.shift() ?? 0.5;
  });
  await must(gm, "startSession");
  await maren.targetToken("Foe 1");
  await table.settle();

  const film = new Film(maren);
  await expect(maren.getByLabel("Draw a shard")).toBeVisible();
  await maren.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
  await film.hold(700);
  for (let shard = 0; shard < 3; shard++) {
    await film.click(maren.getByLabel("Draw a shard"));
    await film.play(950);
    if (await maren.locator('.is-arriving[data-tier="miraculous"]').count()) await film.play(1300);
  }
  await table.settle();
  await film.hold(1400);
  await film.click(maren.getByRole("button", { name: "Into my hand" }));

  await maren.scriptDice(6);
  await film.click(maren.getByRole("button", { name: "Attack", exact: true }));
  await table.settle();
  await film.hold(1500);
  await gm.scriptDice(15);
  await film.click(maren.card().locator('button[data-effect="reroll"]'));
  await expect(maren.locator(".fate-shards-banner")).toContainText("Miss → Hit");
  await film.play(1200);
  await film.hold(900);
  await film.click(maren.getByRole("button", { name: "Training" }));
  await table.settle();
  await film.play(900);
  await film.hold(2500);
  await film.save("docs/images/opening.webp");
});
