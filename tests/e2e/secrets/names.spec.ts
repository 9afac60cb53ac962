import { expect, OTHER_SCENE_ID, SCENE_ID, test } from "../harness";
import { api, must } from "../module";
import { startSolo } from "../ui/support";

test("B5: a foe is named by a token or a row that players can see, whichever scene the GM views @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "pf2e" });
  const { gm, maren } = await startSolo(table, { gm: { minor: 12 } });
  let count = 0;
  /** What a player is told of a linked foe that has these tokens, and perhaps a row in the tracker. */
  async function nameTold(tokens: object[], row?: object) {
    const name = `Secret ${++count}`;
    await gm.evaluate(
      async ({ name, tokens, row, scene }) => {
        const { id: actorId } = await Actor.create({ ...game.actors.getName("Foe 1").toObject(), name });
        for (const { on = scene, ...token } of tokens) {
          await game.scenes
            .get(on)
            .createEmbeddedDocuments("Token", [{ actorId, actorLink: true, disposition: -1, ...token }]);
        }
        if (!row) return;
        const combat = game.combats.contents[0] ?? (await Combat.create({ scene, active: true }));
        await combat.createEmbeddedDocuments("Combatant", [{ actorId, ...row }]);
      },
      { name, tokens, row, scene: SCENE_ID },
    );
    await must(gm, "use", `@${name}`, "step");
    await table.settle();
    await expect(maren.card()).not.toContainText("Secret");
    return (await api(maren, "ledger")).at(-1).who.name;
  }
  const view = (seat) => seat.evaluate(async (id) => void (await game.scenes.get(id).view()), OTHER_SCENE_ID);

  await view(gm);
  expect(await nameTold([{ name: "Lich", hidden: true }, { name: "Beggar" }]), "in disguise").toBe("Beggar");
  expect(await nameTold([{ name: "Mimic", disposition: -2 }]), "of secret disposition").toBe("");
  expect(await nameTold([{ name: "Barmaid", on: OTHER_SCENE_ID }]), "where no player is").toBe("");
  expect(await nameTold([], { name: "Bandit" }), "only in the tracker").toBe("Bandit");
  expect(await nameTold([], { name: "Ambusher", hidden: true }), "hidden in the tracker").toBe("");

  await view(maren);
  await table.settle();
  expect(await nameTold([{ name: "Innkeeper", on: OTHER_SCENE_ID }]), "where a player has gone").toBe("Innkeeper");

  await gm.evaluate(() => game.settings.set("pf2e", "metagame_tokenSetsNameVisibility", true).then(Boolean));
  expect(await nameTold([{ name: "Stranger", displayName: 0 }]), "with no nameplate").toBe("");
  expect(await nameTold([{ name: "Captain", displayName: 50 }]), "with a nameplate").toBe("Captain");
});
