import { expect, test } from "../harness";
import { api, cardFor, must } from "../module";
import { button, click, expectHand, expectNotice, expectPoints, openPouch, pouch, roll, startSolo } from "./support";

test("B8 an Undo names all that goes with it, and a refused one says why", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await startSolo(table, { Maren: { minor: 1 } });
  const entry = (text: string) => pouch(gm).locator(".fate-shards-entry", { hasText: text }).first();

  await test.step("an ascent's card names the rest of the edit", async () => {
    const changes = [
      { holder: "Tobrin", shards: { major: 2 } },
      { holder: "Isolde", mythicTier: 1 },
    ];
    await gm.evaluate(
      (changes) =>
        game.modules
          .get("fate-shards")
          .api.adjustAll(changes.map((change) => ({ ...change, holder: game.actors.getName(change.holder) }))),
      changes,
    );
    await expect(gm.card().getByRole("button", { name: /^Undo/ })).toHaveText(
      "Undo Also takes back the edit of Tobrin's hand.",
    );
  });

  await test.step("a use's button learns of the edit that came after it", async () => {
    const id = await roll(maren, "Attack", 3);
    await click(table, cardFor(maren, id, "reroll"));
    await must(gm, "adjust", "@Maren", { shards: { minor: 1 } });
    const undo = button(gm.card(id), "Undo Also takes back the edit of Maren's hand.");
    await expect(undo).toBeVisible();
    await click(table, undo);
    await expectHand(gm, "Maren", { minor: 1 });
  });

  await test.step("a button too old to have been drawn anew undoes nothing unnamed", async () => {
    const { id } = await api(gm, "addMiraculous", "The tower");
    await expect(button(gm.card(id), "Undo")).toBeVisible();
    await gm.evaluate(() =>
      ChatMessage.createDocuments(Array.from({ length: 30 }, () => ({ content: "Talk" }))).then(Boolean),
    );
    await must(gm, "setInjury", "@Tobrin", { text: "A scar" });
    await table.settle();
    await must(gm, "setStock", { minor: 30 });
    await table.settle();
    await button(gm.card(id), "Undo").click();
    await expectNotice(gm, "More has happened since");
    await expect(button(gm.card(id), /^Undo Also takes back “The number of shards/)).toBeVisible();
    expect(await api(gm, "pouch")).toMatchObject({ miraculous: 1 });
  });

  await test.step("the ledger names the award that a raised cap allowed, and says why a used one stands", async () => {
    await must(gm, "setRules", { heroPoints: { cap: 5 } });
    await must(gm, "adjust", "@Maren", { heroPoints: 5 });
    await openPouch(table, gm, "Ledger");
    await expect(entry("The rules were changed").getByRole("button")).toContainText("Maren has 5 hero points");
    await must(maren, "use", "@Maren", "burnReroll", { byHand: true });
    await expect(entry("The GM made changes")).toContainText("Cannot be undone. Those points have been used since.");
    await click(table, entry("The rules were changed").getByRole("button"));
    await expectPoints(gm, "Maren", { owned: 2 });
  });
});

test("S6 S7 S13 the GM is told before shards or deeds go, and a rejoined combatant stays locked", async ({
  openTable,
}) => {
  const table = await openTable();
  const { gm, maren } = await startSolo(table, { Maren: { minor: 6 } });

  await test.step("a deed's card follows its name, also for whoever joins later", async () => {
    const { id } = await api(gm, "addMiraculous", "Teh tower");
    await must(gm, "renameDeed", "Teh tower", "The tower");
    for (const seat of [maren, await table.join("Player 2")]) {
      await expect(seat.card(id)).toContainText("The tower");
      await expect(seat.card(id)).not.toContainText("Teh");
    }
    await openPouch(table, gm, "Manage");
    await expect(pouch(gm)).toContainText("in this order: The tower");
  });

  await test.step("a locked combatant is removed and added again", async () => {
    await gm.evaluate(async () => {
      const combat = await Combat.create({ active: true });
      const rows = ["Foe 1", "Maren"].map((name, i) => {
        const { id, actorId } = canvas.scene.tokens.getName(name);
        return { tokenId: id, actorId, sceneId: canvas.scene.id, initiative: 20 - i };
      });
      await combat.createEmbeddedDocuments("Combatant", rows);
      await combat.startCombat();
    });
    await must(maren, "use", "@Maren", "step");
    await gm.evaluate(async () => {
      const combatant = game.combat.turns[1];
      const { tokenId, actorId, sceneId, initiative } = combatant;
      await combatant.delete();
      await game.combat.createEmbeddedDocuments("Combatant", [{ tokenId, actorId, sceneId, initiative }]);
    });
    await table.settle();
    expect(await api(maren, "use", "@Maren", "step")).toEqual({ ok: false, reason: "locked" });
    await gm.evaluate(() => game.combat.nextTurn().then(Boolean));
    await table.settle();
    expect(await api(maren, "offers", "@Maren")).toContainEqual({ effect: "step", pay: ["minor"] });
  });

  await test.step("a hand over the limit", async () => {
    await must(gm, "endSession");
    await must(gm, "setRules", {}, { carry: 1 });
    await click(table, button(pouch(gm), "Party"));
    await expect(pouch(gm)).toContainText("Maren may carry over 1, so their 4 lowest shards go back.");
    const start = pouch(gm).locator('[data-action="start"]');
    await click(table, start);
    await expect(start).toContainText("Click again");
    await start.click();
    await expect(gm.card().locator(".is-dealt", { hasText: "Maren" })).toContainText(/4\s+Minor/);
  });
});
