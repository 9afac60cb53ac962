/** Markup in what people type stays text, wherever the module shows it. */
import { expect, idFor, type Seat } from "../harness";
import { api, must, startCombat, startEvening } from "../module";
import { noticesOf, onBoth, openPouch, roll, setHp } from "./support";

const LINK = `@UUID[Actor.${idFor("actor", "Tobrin")}]{link}`;
const markup = (what: string) =>
  `${what} "><u id="injected">u</u> &amp; {who} $& ${LINK} [[/r 1d20]] https://a.example`;
const [NAME, STORY, LATER, DEED, INJURY, CURE] = ["name", "story", "later", "deed", "injury", "cure"].map(markup);

/** The places where it became more than text. Foundry draws `data-tooltip` as markup. */
const injected = (seat: Seat) =>
  seat.locator(
    `#injected, u, .content-link[data-uuid^="Actor"], [data-tooltip*="injected"], [data-tooltip-html*="injected"]`,
  );

onBoth("markup in a name, story, deed or injury stays text", async (table) => {
  const { gm, maren, tobrin } = await startEvening(table, { Maren: { minor: 3, moderate: 1 }, Tobrin: { minor: 2 } });
  await gm.evaluate(async (name) => void (await game.actors.getName("Maren").update({ name })), NAME);
  const deed = await must(gm, "addMiraculous", DEED);
  await must(gm, "adjust", "@Maren", { shards: { miraculous: 1 } });
  const message = await roll(maren, "Maren");
  await must(maren, "use", "@Maren", "reroll", { message, narration: STORY });
  const step = await must(maren, "use", "@Maren", "step");
  await must(maren, "narrate", step, LATER);
  await must(tobrin, "use", "@Tobrin", "step", { ally: "@Maren" });
  await must(gm, "setInjury", "@Maren", { text: INJURY, cure: CURE });
  await setHp(maren, "Maren", 10);
  await must(maren, "use", "@Maren", "halveDamage");
  await startCombat(table, gm, "Maren", "Foe 1");
  await must(maren, "use", "@Maren", "grantMajor");
  await api(maren, "use", "@Maren", markup("effect"));
  await api(gm, "use", "@Maren", "step", { [NAME]: true });
  await table.settle();

  for (const seat of [gm, maren, tobrin]) {
    await expect(seat.card(deed)).toContainText(DEED);
    await expect(seat.card(message)).toContainText(STORY);
    await expect(seat.card(step)).toContainText(NAME);
    await expect(seat.card(step)).toContainText(LATER);
  }
  expect(await noticesOf(gm)).toContainEqual(expect.stringContaining(NAME));
  await expect(await maren.openSheet("Maren")).toContainText(INJURY);
  for (const tab of ["party", "edit", "ledger"]) {
    await expect(await openPouch(gm, tab)).toContainText(NAME);
    await expect(injected(gm)).toHaveCount(0);
  }

  // An import moves the whole ledger to the journal.
  await must(gm, "endSession");
  await must(gm, "importData", await api(gm, "exportData"));
  await gm.evaluate(async () => void (await game.journal.contents[0].sheet.render(true)));
  for (const text of [NAME, STORY, DEED, INJURY]) await expect(gm.locator(".journal-sheet")).toContainText(text);
  for (const seat of [gm, maren, tobrin]) await expect(injected(seat)).toHaveCount(0);

  // The practice table has no inline rolls or links from addresses. Foundry finds them only within one text node.
  const nodes = await gm.evaluate(() => {
    const pages = game.journal.contents[0].pages.map(({ text }) => text.content);
    const html = [...pages, ...game.messages.contents.map(({ content }) => content)].join("");
    const walker = document.createTreeWalker(new DOMParser().parseFromString(html, "text/html"), NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode.data);
    return texts;
  });
  expect(nodes.join("")).toContain("[[/r 1d20]]");
  expect(nodes.filter((text) => /\[\[|@\w+\[|https:\/\//.test(text))).toEqual([]);
});
