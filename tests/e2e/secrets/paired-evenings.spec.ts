/** The law of secrets: two evenings that differ only in what is hidden are the same evening to a player. */
import type { TableOptions } from "../../practice-table/server/index";
import { expect, OTHER_SCENE_ID, SCENE_ID, type Seat, type Table, test } from "../harness";
import { api, must, setHands, startCombat } from "../module";
import { witnessAt } from "./witness";

interface Evening {
  table: Table;
  gm: Seat;
  maren: Seat;
  /** What is hidden: the first on one evening, and the second on the other. */
  either: <T>(one: T, other: T) => T;
}

/** A step's answer is one that the player got. */
type Steps = Record<string, (evening: Evening) => Promise<unknown>>;

/** Plays both evenings step by step, and compares all that has reached Maren's player after each. */
async function playBoth(openTable: (options?: TableOptions) => Promise<Table>, options: TableOptions, steps: Steps) {
  const sitDown = async (isFirst: boolean) => {
    const table = await openTable(options);
    const [gm, maren] = [await table.join("Gamemaster"), await table.join("Player 1", { dsn: "on" })];
    await maren.evaluate(() => game.settings.set("fate-shards", "showDraw", false).then(Boolean));
    const either = <T>(one: T, other: T) => (isFirst ? one : other);
    return { table, gm, maren, either, takeDown: await witnessAt(table, maren) };
  };
  const evenings = await Promise.all([true, false].map(sitDown));
  let last;
  for (const [name, step] of Object.entries(steps)) {
    const [one, other] = await Promise.all(
      evenings.map(async (evening) => ({ answer: await step(evening), ...(await evening.takeDown()) })),
    );
    expect(other, name).toEqual(one);
    last = one;
  }
  return { told: last, gms: evenings.map(({ gm }) => gm) };
}

const updateToken = (gm: Seat, name: string, changes: object) =>
  gm.evaluate(
    async ([name, changes]) => void (await canvas.scene.tokens.getName(name).update(changes)),
    [name, changes],
  );

/** Makes a foe with hero points, and with a linked token on that scene if there is one. */
const makeFoe = (gm: Seat, name: string, token?: { scene: string; hidden?: boolean; disposition?: number }) =>
  gm.evaluate(
    async ([name, token]) => {
      const model = game.actors.getName("Quill").toObject();
      const prototypeToken = { ...model.prototypeToken, name, disposition: -1 };
      const { id } = await Actor.create({ ...model, name, prototypeToken, ownership: { default: 0 } });
      const data = { ...prototypeToken, ...token, actorId: id, actorLink: true };
      if (token) await game.scenes.get(token.scene).createEmbeddedDocuments("Token", [data]);
    },
    [name, token],
  );

const view = (gm: Seat, scene: string) => gm.evaluate(async (id) => void (await game.scenes.get(id).view()), scene);

async function rolled(seat: Seat, formula: string, ...faces: number[]) {
  await seat.scriptDice(...faces);
  return seat.chat(formula);
}

const villain = ({ either }: Evening) => `@${either("Vexmoor", "Grindle")}`;

const CREATURES_AND_HAND: Steps = {
  async "foes are made ready out of sight"({ gm, either }) {
    await gm.evaluate(async () => void (await game.settings.set("fate-shards", "hideGmHand", true)));
    await makeFoe(gm, either("Vexmoor", "Grindle"), { scene: SCENE_ID, hidden: true });
    await makeFoe(gm, either("Unplaced", "Offstage"));
    await makeFoe(gm, either("Innkeeper", "Barmaid"), { scene: OTHER_SCENE_ID });
    await updateToken(gm, "Foe 2", { hidden: true, name: either("Lurker", "Guardian"), disposition: either(-1, 1) });
  },
  async "the GM draws a Miraculous shard and trades it, or draws none"({ gm, either }) {
    await must(gm, "addMiraculous", "The bridge held");
    const fixDraws = (at: number) => gm.evaluate((at) => void (CONFIG.Dice.randomUniform = () => at), at);
    await fixDraws(either(0.999, 0));
    await must(gm, "startSession", { seats: [] });
    if (either(true, false)) await must(gm, "swapMiraculous", "major");
    await fixDraws(0);
    await must(gm, "dealIn", "@Maren");
    await setHands(gm, { Maren: { minor: 4, moderate: 2 } });
    await setHands(gm, { gm: { minor: either(6, 9), moderate: either(2, 3), major: 1 } });
  },
  async "creatures that no player has seen use shards, while the GM looks at another scene"(evening) {
    const { gm, either } = evening;
    await view(gm, OTHER_SCENE_ID);
    await must(gm, "use", villain(evening), "step");
    await must(gm, "use", either("@Unplaced", "@Offstage"), "step");
    await must(gm, "use", either("@Innkeeper", "@Barmaid"), "step");
    await view(gm, SCENE_ID);
  },
  async "a hidden foe ascends, rests and is injured, or none does"(evening) {
    const { gm, either } = evening;
    if (either(false, true)) return;
    await must(gm, "adjust", "@Unplaced", { mythicTier: 2 });
    await must(gm, "setInjury", villain(evening), { text: "Blind in one eye" });
    await must(gm, "undo", await must(gm, "adjust", villain(evening), { heroPoints: 3 }));
  },
  async "a hidden foe tries a save again"(evening) {
    const { gm, either } = evening;
    const name = villain(evening).slice(1);
    await gm.evaluate(async (name) => void (await game.actors.getName(name).toggleStatusEffect("stun")), name);
    await gm.scriptDice(either(3, 17));
    await must(gm, "use", villain(evening), "retrySave");
  },
  async "a villain is marked and foes ready effects, or neither"({ table, gm, maren, either }) {
    await startCombat(table, gm, "Maren", "Foe 1");
    await gm.evaluate(
      async (name) => {
        const { id, actorId } = canvas.scene.tokens.getName(name);
        const combatant = { tokenId: id, actorId, sceneId: canvas.scene.id, initiative: 1, hidden: true };
        await game.combat.createEmbeddedDocuments("Combatant", [combatant]);
      },
      either("Lurker", "Guardian"),
    );
    if (either(true, false)) {
      await gm.locator("#combat .combatant", { hasText: "Foe 1" }).getByRole("button", { name: "Villain" }).click();
      await must(gm, "disarm", await must(gm, "use", "@Lurker", "rollTwice"));
      await must(gm, "use", "@Lurker", "rollTwice", { kind: "flat" });
      await must(gm, "use", "@Foe 1", "rollTwice", { kind: "flat" });
    }
    await table.settle();
    return api(maren, "disarm", "@Foe 1");
  },
  async "a blind roll is rerolled for the player, told of and taken back"({ gm, maren, either }) {
    const message = await rolled(maren, "/br 1d20", either(4, 15));
    const refusal = await api(maren, "use", "@Maren", "reroll", { message });
    await gm.scriptDice(either(19, 2));
    const use = await must(gm, "use", "@Maren", "reroll", { message });
    if (either(true, false)) await must(gm, "narrate", use, "She slips past");
    await must(gm, "undo", use);
    return refusal;
  },
  async "the player rerolls in the open"({ gm, maren }) {
    const message = await rolled(maren, "/r 1d20", 5);
    await gm.scriptDice(12);
    await must(maren, "use", "@Maren", "reroll", { message });
  },
  async "a foe halves a loss, and is brought back with what is left of the GM's hand"({ gm, either }) {
    const setHp = (value: number) =>
      gm.evaluate(async (value) => {
        await canvas.scene.tokens.getName("Foe 1").actor.update({ "system.attributes.hp.value": value });
      }, value);
    await setHp(either(22, 9));
    await must(gm, "use", "@Foe 1", "halveDamage");
    await must(gm, "unlock", "@Foe 1");
    await setHp(0);
    await must(gm, "use", "@Foe 1", "wardDeath");
  },
  async "the session ends with an effect ready, or none"(evening) {
    if (evening.either(true, false)) await must(evening.gm, "use", villain(evening), "bonusBefore");
    await must(evening.gm, "endSession");
  },
};

test("B5, B7: hidden creatures, readied effects, blind rolls and the GM's hand do not reach a player", async ({
  openTable,
}) => {
  test.slow();
  const { told, gms } = await playBoth(openTable, {}, CREATURES_AND_HAND);
  const { announcements, hooks, sounds, overTokens, dice, notices } = told;
  for (const channel of [announcements, hooks, sounds, overTokens, dice, notices]) expect(channel).not.toEqual([]);
  expect(announcements.join()).toContain("A creature: Step");
  expect(announcements.join()).toContain("Foe 1: Halve Damage");
  const [one, other] = await Promise.all(gms.map(async (gm) => JSON.stringify(await api(gm, "ledger"))));
  expect([one, other]).toEqual([expect.stringContaining("Vexmoor"), expect.stringContaining("Grindle")]);
});

/** How each system is told to keep a foe's defences from players, and where it keeps them. */
const DEFENCES = {
  pf2e: { hide: { metagame_showResults: false, metagame_showDC: false }, ac: "system.attributes.ac.value" },
  dnd5e: { hide: { attackRollVisibility: "none" }, ac: "system.attributes.ac.flat" },
};

for (const [system, { hide, ac }] of Object.entries(DEFENCES)) {
  test(`B5 in ${system}: a hidden armour class, and whether it was hit, do not reach a player @long`, async ({
    openTable,
  }) => {
    test.slow();
    const { told, gms } = await playBoth(
      openTable,
      { system },
      {
        async "the foe is easy to hit, or hard"({ gm, either }) {
          await gm.evaluate(
            async ([hide, changes]) => {
              for (const [key, value] of Object.entries(hide)) await game.settings.set(game.system.id, key, value);
              await canvas.scene.tokens.getName("Foe 1").actor.update(changes);
              CONFIG.Dice.randomUniform = () => 0;
            },
            [hide, { [ac]: either(15, 22) }],
          );
          await must(gm, "startSession");
          await setHands(gm, { Maren: { minor: 2, major: 1 }, gm: { minor: 1 } });
        },
        async "the player attacks, and the foe halves the damage before it lands"({ gm, maren }) {
          await maren.targetToken("Foe 1");
          await maren.scriptDice(17, 4);
          await maren.act("Attack");
          await must(gm, "use", "@Foe 1", "halveDamage", { message: await maren.act("Damage") });
        },
        async "the player rerolls, and hits or misses"({ gm, maren }) {
          const message = await maren.evaluate(() => {
            const { api } = game.modules.get("fate-shards");
            return api.latestRoll(game.user.character).message.id;
          });
          await gm.scriptDice(12);
          await must(maren, "use", "@Maren", "reroll", { message });
        },
        async "the player rerolls a natural 1, which all know for a miss"({ gm, maren }) {
          await maren.scriptDice(1);
          const message = await maren.act("Attack");
          await gm.scriptDice(12);
          await must(maren, "use", "@Maren", "burnReroll", { message });
        },
        "the session ends": async ({ gm }) => void (await must(gm, "endSession")),
      },
    );
    expect(told.announcements.join()).toContain("Maren");
    const [one, other] = await Promise.all(gms.map((gm) => gm.locator("#chat").innerText()));
    expect(one).not.toEqual(other);
  });
}
