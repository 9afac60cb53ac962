import { expect, type Seat, type Table, test } from "../harness";
import { api, must, setHands, startCombat } from "../module";
import { expectHand, startSolo } from "../ui/support";

const CHECKS = 21;

const reportBox = (gm: Seat) => gm.getByRole("textbox", { name: "Report" });

async function start(gm: Seat) {
  const run = gm.getByRole("button", { name: "Run the self-check" });
  if (!(await run.count())) {
    await gm.getByRole("button", { name: "Game settings" }).click();
    await gm.getByRole("button", { name: "Self-check" }).click();
  }
  const [lastReport] = await reportBox(gm).elementHandles();
  await run.click();
  // It stays until the window is next drawn, and must not be read as this run's.
  await lastReport?.waitForElementState("hidden");
}

const reportOf = (gm: Seat) => reportBox(gm).inputValue({ timeout: 90_000 });

const runSelfCheck = (gm: Seat) => start(gm).then(() => reportOf(gm));

const linesOf = (report: string, result: string) => report.split("\n").filter((line) => line.startsWith(result));

function expectAllPassed(report: string, skipped: RegExp[] = []) {
  expect(linesOf(report, "FAIL")).toEqual([]);
  expect(linesOf(report, "SKIP")).toEqual(skipped.map((line) => expect.stringMatching(line)));
  expect(linesOf(report, "PASS")).toHaveLength(CHECKS - skipped.length);
}

/** Puts a roll in chat under which the GM has cards, if they hold a shard. */
async function rollForFoe(gm: Seat) {
  await gm.selectToken("Foe 1");
  await gm.scriptDice(8);
  await gm.act("Save");
}

async function settledWorld(table: Table) {
  await table.settle();
  return table.world();
}

/** Notes each chat message, and each word, that a user comes to see and has not seen before. */
const watchScreen = (seat: Seat) =>
  seat.evaluate(() => {
    const known = new Set(document.body.innerText.split(/\s+/));
    const news = (window.news = new Set<string>());
    const look = () => document.body.innerText.split(/\s+/).forEach((word) => known.has(word) || news.add(word));
    new MutationObserver(look).observe(document.body, { childList: true, subtree: true, characterData: true });
  });

/** Holds the self-check up, with its creatures and its combat in place, until the returned function is called. */
async function startAndHold(gm: Seat) {
  await gm.evaluate(() => {
    const released = new Promise((resolve) => (window.release = resolve));
    window.isHeld = false;
    const { prototype } = CONFIG.Combatant.documentClass;
    const { _preDelete } = prototype;
    prototype._preDelete = async function (...args) {
      window.isHeld = true;
      await released;
      return _preDelete.apply(this, args);
    };
  });
  await start(gm);
  await gm.waitForFunction(() => window.isHeld);
  return () => gm.evaluate(() => window.release());
}

for (const [system, generation, tag] of [
  ["pf2e", 13, " @long"],
  ["pf2e", 14, ""],
  ["sf2e", 14, " @long"],
  ["pf1", 13, " @long"],
  ["dnd5e", 13, " @long"],
  ["dnd5e", 14, " @long"],
  ["generic", 13, " @long"],
  ["generic", 14, " @long"],
] as const) {
  test(`the self-check passes unseen on ${system} and v${generation}, and changes nothing${tag}`, async ({
    openTable,
  }) => {
    const table = await openTable({ system, generation });
    const { gm, maren } = await startSolo(
      table,
      { Maren: { minor: 1, moderate: 1 }, gm: { minor: 1 } },
      { dsn: "on", floating: true },
    );
    await startCombat(table, gm, "Foe 1", "Maren");
    await rollForFoe(gm);
    // This waits for the next attack of any foe, and must not take the scratch creatures for one.
    await must(maren, "use", "@Maren", "rollTwice", { against: true });
    const before = await settledWorld(table);
    await expect(maren.locator(".fate-shards-banner")).toHaveCount(0, { timeout: 20_000 });
    await watchScreen(maren);

    const report = await runSelfCheck(gm);
    expectAllPassed(report);
    const versions = await gm.evaluate(() => [
      game.version,
      game.system.version,
      game.modules.get("fate-shards").version,
    ]);
    expect(report).toContain(`Foundry ${versions[0]}, ${system} ${versions[1]}\nfate-shards ${versions[2]}`);
    expect(await settledWorld(table)).toEqual(before);
    expect(await maren.evaluate(() => [...window.news])).toEqual([]);
    await expect(gm.locator("#combat .combatant .name")).toHaveText(["Foe 1", "Maren"]);
  });
}

test("the self-check passes with either set of rules off, or both, and names other modules @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster", { dsn: "never" });
  for (const [shards, heroPoints] of [
    [true, false],
    [false, true],
    [false, false],
  ]) {
    for (const entry of Object.entries({ shards, heroPoints, trays: shards, draw: 0 })) {
      await gm.evaluate(([key, value]) => game.settings.set("fate-shards", key, value), entry);
    }
    const before = await settledWorld(table);
    const report = await runSelfCheck(gm);
    const needRules = [/A hit is/, /unlinked/, /new turn/, /A lock/, /deleted combatant/, /The hand/];
    const [first, last] = [[/journal/, /sender/], [/cards under/]];
    expectAllPassed(report, shards || heroPoints ? [...first, ...last] : [...first, ...needRules, ...last, /sheet/]);
    expect(report).toContain("dice-so-nice 6.0.0");
    expect(await settledWorld(table)).toEqual(before);
  }
});

test("real play goes on during a self-check, on a tab that does not serve too @long", async ({ openTable }) => {
  const table = await openTable({ users: ["Gamemaster 2"] });
  const { gm, maren } = await startSolo(table, { Maren: { minor: 2 } });
  const second = await table.join("Gamemaster 2");
  await startCombat(table, gm, "Maren", "Foe 1");

  for (const [checker, other, left] of [
    [gm, second, 1],
    [second, gm, 0],
  ] as const) {
    const { length: entries } = await api(gm, "ledger");
    const release = await startAndHold(checker);
    await maren.scriptDice(3);
    const attack = await maren.act("Attack");
    await gm.scriptDice(12);
    await must(maren, "use", "@Maren", "reroll", { message: attack });
    await expect(checker.card(attack).locator(".dice-total")).toHaveText("17");
    await expect(checker.locator("#combat .fate-shards-badge")).toHaveCount(1);
    await other.evaluate(() => game.combat.nextRound().then(Boolean));
    if (checker === gm) expect(await runSelfCheck(other)).toMatch(/^SKIP Another GM .* Gamemaster$/m);
    await release();
    expect(linesOf(await reportOf(checker), "FAIL")).toEqual([]);
    await expectHand(maren, "Maren", { minor: left });
    expect((await api(gm, "ledger")).slice(entries)).toMatchObject([{ effect: "reroll" }]);
  }
});

test("a self-check that is cut short leaves nothing behind @long", async ({ openTable }) => {
  const table = await openTable({ users: ["Gamemaster 2"] });
  const { gm } = await startSolo(table, { Maren: { minor: 2 } });
  // This brings the text of the ledger's page up to date, which a GM's new tab would do otherwise.
  await must(gm, "endSession");
  await table.settle();
  const documents = () => ({
    ...table.world(),
    Setting: table.world().Setting.filter(({ key }) => !/server/.test(key)),
  });
  const before = documents();

  const release = await startAndHold(gm);
  await gm.locator("#fate-shards-self-check").getByLabel("Close Window").dispatchEvent("click");
  await release();
  await expect.poll(documents).toEqual(before);

  await gm.reload();
  await gm.evaluate(() => practiceTable.started);
  await startAndHold(gm);
  await table.leave(gm);
  expect(documents()).not.toEqual(before);
  const again = await table.join("Gamemaster");
  await expect.poll(documents).toEqual(before);

  await startAndHold(again);
  await table.join("Gamemaster 2");
  await table.settle();
  expect(documents().Combat).toHaveLength(1);
  await table.leave(again);
  await expect.poll(documents).toEqual(before);
});

/** Code for the GM's page. What `veto`, `style` and `replace` do there lasts for one run. */
const TOOLS = `
  window.mend = [];
  window.hook = (name, listener) => { Hooks.on(name, listener); mend.push(() => Hooks.off(name, listener)); };
  window.veto = (name, when = () => true) => hook(name, (...args) => !when(...args));
  window.style = (textContent) => {
    const sheet = document.head.appendChild(Object.assign(document.createElement("style"), { textContent }));
    mend.push(() => sheet.remove());
  };
  window.replace = (owner, key, make) => {
    const old = owner[key];
    owner[key] = make(old);
    mend.push(() => (owner[key] = old));
  };
  window.silence = (name) => replace(Hooks, "callAll", (call) => (hook, ...args) => hook === name || call.call(Hooks, hook, ...args));
  undefined`;

/** Each way of breaking Foundry, with the lines that it must fail, and no others. */
const BREAKS: Record<string, [code: string, ...fails: RegExp[]][]> = {
  "of core": [
    ['replace(game.users, "some", () => () => false)', /A GM's tab serves.* no-gm/],
    [
      'replace(game.socket, "on", (on) => (name, listener) => on.call(game.socket, name, (packet) => listener(packet)))',
      /sender/,
    ],
    ['replace(game.packs, "get", () => () => undefined)', /packs open/],
    ['replace(game.pf2e, "Modifier", () => undefined)', /functions and data.*Missing: game\.pf2e\.Modifier/],
    ['replace(foundry.helpers.Localization.prototype, "setLanguage", () => undefined)', /Missing: .*setLanguage/],
    [
      'replace(Roll, "fromJSON", (read) => function (json) { return read.call(this, json.replace(/("formula":"2d20kh.*"total":)\\d+/, "$10")); })',
      /new die/,
    ],
    ['veto("preCreateActor")', /character can be copied.* stopped/],
    [
      'hook("preUpdateActor", (actor, changes, options) => { if (changes.flags?.["fate-shards"]?.check) delete options["fate-shards"]; })',
      /Updates merge/,
    ],
    [
      'replace(game.journal, "get", () => () => undefined); Hooks.callAll("updateJournalEntry", game.journal.contents[0], {}, {})',
      /journal/,
    ],
  ],
  "of play": [
    [
      'hook("preCreateScene", (scene) => scene.updateSource({ tokens: scene.tokens.map((token) => ({ ...token.toObject(), actorLink: true })) }))',
      /unlinked token/,
      /new turn/,
    ],
    ['silence("updateCombat")', /new turn/],
    ['silence("deleteCombatant")', /deleted combatant/],
    [
      'replace(CONFIG.Combatant.documentClass, "_preUpdateOperation", (run) => async function (documents, operation, user) { await run.call(this, documents, operation, user); operation.combatTurn = 0; })',
      /A lock/,
    ],
    [
      'veto("preUpdateActor", (actor, changes) => !actor.isToken && changes.system?.attributes?.hp)',
      /A hit is recorded/,
    ],
    ['veto("preCreateChatMessage", (message) => message.rolls.length)', /own saving throw/],
    [
      'hook("renderChatMessageHTML", (message, element) => message.flags["fate-shards"]?.edits && element.querySelector(".message-content").replaceChildren())',
      /shows the new total/,
    ],
    [
      'hook("renderChatMessageHTML", (message, element) => element.querySelector(".message-content").append(" " + (window.count = (window.count ?? 900) + 1)))',
      /After an undo/,
    ],
    ['veto("preCreateItem")', /knocked out/],
  ],
  "of the screen": [
    ['style("#fate-shards-hand { opacity: 0.4 }")', /The hand.* 40% opaque/],
    ['style(".fate-shards-hand { width: 72px }")', /The hand.* 72 px wide/],
    ['style(".fate-shards-hand { translate: -500px }")', /The hand.* on the screen/],
    ['style(".fate-shards-hand * { pointer-events: none }")', /The hand.* cannot be clicked/],
    ['style(".chat-message > .fate-shards { display: none }")', /cards under.* hidden/],
    ['style(".sheet .fate-shards { visibility: hidden }")', /sheet.* hidden/],
    ['veto("preDeleteScene")', /is removed/],
  ],
};

for (const [group, breaks] of Object.entries(BREAKS)) {
  test(`the self-check names each assumption ${group} that does not hold @long`, async ({ openTable }) => {
    test.setTimeout(240_000);
    const table = await openTable({ system: "pf2e" });
    const gm = await table.join("Gamemaster");
    if (group === "of core") await table.join("Player 1");
    await must(gm, "startSession", { seats: ["@Maren"] });
    await setHands(gm, { gm: { minor: 1 } });
    await rollForFoe(gm);
    await gm.evaluate(TOOLS);
    for (const [code, ...fails] of breaks) {
      await gm.evaluate(`${code}; undefined`);
      const failed = linesOf(await runSelfCheck(gm), "FAIL");
      expect.soft(failed, code).toEqual(fails.map((line) => expect.stringMatching(line)));
      await gm.evaluate("mend.splice(0).forEach((undo) => undo())");
    }
  });
}
