import { expect, test } from "../../harness";
import { cardFor, must } from "../../module";
import { stopClock } from "../../foundry/support";
import * as ui from "../support";
import { roll } from "../support";

const rollMany = (seat, count) =>
  seat.evaluate(async (count) => {
    for (let i = 0; i < count; i++) await new Roll("1d20").toMessage();
  }, count);

test("table talk and closed rolls draw nothing", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 1 } });
  const closed = await roll(maren, "Attack", 3);
  await expect(cardFor(maren, closed, "reroll")).toBeVisible();
  await roll(maren, "Save", 3);
  await rollMany(gm, 10);
  await expect(cardFor(maren, closed, "reroll")).toHaveCount(0);
  // The hand and every tray localize something each time they are drawn.
  await maren.evaluate(() => {
    const { localize } = Handlebars.helpers;
    globalThis.localized = [];
    Handlebars.registerHelper("localize", (key, options) => (localized.push(key), localize(key, options)));
  });
  const drawn = () => maren.evaluate(() => localized.filter((key) => key.startsWith("fate-shards.")).length);
  await expect(maren.card(await gm.chat("The door creaks."))).toContainText("The door creaks.");
  await maren.evaluate(async (id) => void (await game.messages.get(id).renderHTML()), closed);
  await table.settle();
  expect(await drawn()).toBe(0);
  await roll(maren, "Attack", 4);
  await expect.poll(drawn).toBeGreaterThan(0);
});

test("an old roll's note is drawn when it is scrolled to, and the log stays at its end till then @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 1 } });
  const message = await roll(maren, "Attack", 3);
  await must(maren, "use", "@Maren", "reroll", { message, narration: "The wind turns." });
  await roll(maren, "Save", 3);
  await rollMany(gm, 30);
  const late = await table.join("Player 2");
  await expect(late.card()).toBeInViewport();
  await expect(late.card(message).locator(".fate-shards")).toHaveCount(0);
  await late.card(message).scrollIntoViewIfNeeded();
  await expect(late.card(message)).toContainText("The wind turns.");
});

test("a card without dice has its buttons at once, though Dice So Nice is on @long", async ({ openTable }) => {
  const table = await openTable();
  const { maren } = await ui.startSolo(table, { Maren: { minor: 1 } }, { dsn: "on" });
  await stopClock(maren);
  await must(maren, "use", "@Maren", "step");
  await maren.clock.runFor(100);
  await expect(ui.button(maren.card(), "Narrate")).toBeVisible();
});

test("an old roll keeps the note of a use that did not change it @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 1 } });
  const damage = await ui.foeRolls(gm, "Damage", 6, "Maren");
  await ui.click(table, cardFor(maren, damage, "halveDamage"));
  await rollMany(gm, 30);
  await maren.reload();
  await expect(maren.card()).toBeInViewport();
  await maren.card(damage).scrollIntoViewIfNeeded();
  await expect(maren.card(damage)).toContainText("Maren: Halve Damage");
});
