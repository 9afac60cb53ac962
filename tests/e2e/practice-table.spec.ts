/** The practice table itself, with a module that only records what it is told. */
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { compilePack } from "@foundryvtt/foundryvtt-cli";
import { io } from "socket.io-client";
import type * as Client from "../practice-table/client/index";
import type { Macro, RollTable } from "../practice-table/client/documents/library";
import type { TableOptions } from "../practice-table/server/index";
import { REPO_DIR } from "../practice-table/server/systems";
import { expect, GENERATIONS, idFor, postSample, type Seat, longIfOlder, test, uuidsOf } from "./harness";

// The page's globals, for the functions that run there.
declare const game: typeof Client.game;
declare const ui: typeof Client.ui;
declare const Hooks: typeof Client.Hooks;
declare const Roll: typeof Client.Roll;
declare const ChatMessage: typeof Client.ChatMessage;
declare const Combat: typeof Client.Combat;
declare const fromUuid: typeof Client.fromUuid;
declare const foundry: { applications: { api: { DialogV2: typeof Client.DialogV2 } } };
declare const seen: [string, ...unknown[]][];

const [GM, P1] = [idFor("user", "Gamemaster"), idFor("user", "Player 1")];
const [MAREN, TOBRIN, FOE] = [uuidsOf("Maren").actor, uuidsOf("Tobrin").actor, uuidsOf("Foe 1")];
const FIXTURE = join(REPO_DIR, "tests/e2e/harness/fixture-module");

const noted = (seat: Seat, what: string) =>
  seat.evaluate((name) => seen.filter(([kind]) => kind === name).map(([, ...details]) => details), what);
const forget = (...seats: Seat[]) => Promise.all(seats.map((seat) => seat.evaluate(() => void seen.splice(0))));
const emit = (seat: Seat, payload: unknown) =>
  seat.evaluate((p) => void game.socket.emit("module.fixture", p), payload);
const setCount = (seat: Seat, value: number) => seat.evaluate((n) => game.settings.set("fixture", "count", n), value);
const getCount = (seat: Seat) => seat.evaluate(() => game.settings.get("fixture", "count"));
const flagsOf = (seat: Seat, uuid: string) => seat.evaluate(async (id) => (await fromUuid(id))?.flags.fixture, uuid);
const update = (seat: Seat, uuid: string, changes: Client.Data) =>
  seat.evaluate(async ([id, data]) => Boolean(await (await fromUuid(id))?.update(data)), [uuid, changes] as const);

let scratch: string;
test.beforeAll(() => void (scratch = mkdtempSync(join(tmpdir(), "practice-spec-"))));
test.afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** A copy of the fixture with a changed manifest. */
function variant(changes: Client.Data): string {
  const dir = mkdtempSync(join(scratch, "module-"));
  cpSync(FIXTURE, dir, { recursive: true });
  const manifest = JSON.parse(readFileSync(join(dir, "module.json"), "utf8"));
  writeFileSync(join(dir, "module.json"), JSON.stringify({ ...manifest, ...changes }));
  return dir;
}

async function withPacks(): Promise<string> {
  const _stats = { coreVersion: "13.351" };
  const _id = "fixture000000001";
  const child = (kind: string, data: Client.Data) => [{ _id, _key: `!${kind}!${_id}.${_id}`, ...data }];
  const content = `<p>@UUID[Compendium.fixture.tables.RollTable.${_id}]{Draw}</p>`;
  const packs = [
    ["journal", "JournalEntry", { _stats, pages: child("journal.pages", { name: "Page", text: { content } }) }],
    [
      "tables",
      "RollTable",
      { _stats, formula: "1d2", results: child("tables.results", { name: "Ow", range: [1, 2] }) },
    ],
    ["macros", "Macro", { type: "script", command: "return speaker.alias;" }],
  ] as const;
  const dir = variant({ packs: packs.map(([name, type]) => ({ name, label: name, type, path: `packs/${name}` })) });
  for (const [name, type, data] of packs) {
    mkdirSync(join(dir, name));
    writeFileSync(join(dir, name, "a.json"), JSON.stringify({ _id, _key: `!${name}!${_id}`, name: type, ...data }));
    await compilePack(join(dir, name), join(dir, "packs", name));
  }
  return dir;
}

for (const generation of GENERATIONS) {
  const options: TableOptions = { generation, modules: [FIXTURE] };

  test.describe(`the practice table, v${generation}`, () => {
    test(`starts in stages, under a prefix, without secure-context APIs${longIfOlder(generation)}`, async ({
      openTable,
    }) => {
      const table = await openTable({ ...options, bulk: { actors: 2000, messages: 10_000 } });
      const gm = await table.join("Gamemaster");
      expect(await noted(gm, "stage")).toEqual([
        ["import", null, false],
        ["init", null, false],
        ["i18nInit", null, false],
        ["setup", "Gamemaster", true],
        ["ready", "Gamemaster", true],
      ]);
      expect(await noted(gm, "card")).toEqual(Array(100).fill([{ attached: false, context: true, ready: false }]));
      expect(await noted(gm, "early")).toEqual([[expect.stringContaining("before the Game is ready")]]);
      expect(await gm.evaluate("[game.release.generation, game.actors.size]")).toEqual([generation, 2006]);
      expect(await gm.evaluate("[crypto.randomUUID, navigator.locks, game.dice3d].filter(Boolean)")).toEqual([]);
      await gm.locator("#chat .chat-scroll").evaluate((log) => log.scrollTo(0, 0));
      await expect(gm.locator("#chat .chat-message")).toHaveCount(200);

      const status = (path: string) => gm.evaluate(async (url) => (await fetch(url)).status, path);
      expect(await status("modules/fixture/en.json")).toBe(200);
      expect(await status("modules/fixture/EN.json")).toBe(404);
      expect(await status("/modules/fixture/en.json")).toBe(404);
      await expect.poll(table.problems).toHaveLength(2);
      table.allow(/404/);
    });

    test("reports what is missing, deprecated or broken @long", async ({ openTable }) => {
      const table = await openTable(options);
      const gm = await table.join("Gamemaster");
      await expect(gm.evaluate("game.playlists")).rejects.toThrow("lacks game.playlists");
      await expect(gm.evaluate("game.user.assignHotbarMacro")).rejects.toThrow("lacks User#assignHotbarMacro");
      const helper = "try { Handlebars.compile('{{add 1 2}}')({}) } catch (error) { error.message }";
      expect(await gm.evaluate(helper)).toContain("Missing helper");
      await expect(gm.evaluate("game.user.getFlag('absent', 'a')")).rejects.toThrow("not currently active");
      await expect(gm.evaluate("game.keybindings.register('fixture', 'late', {})")).rejects.toThrow("after the init");
      await gm.evaluate("game.i18n.localize('FIXTURE.Absent'); void renderTemplate");
      const reached = await gm.evaluate(() => {
        let second = false;
        Hooks.on("probe", () => JSON.parse("{"));
        Hooks.on("probe", () => (second = true));
        return Hooks.callAll("probe") && second;
      });
      expect(reached).toBe(true);
      const kinds = table.problems().map((problem) => /\[(\w+)\]/.exec(problem)?.[1]);
      expect(kinds).toEqual(["lacks", "lacks", "i18n", "deprecated", "hook"]);
      table.allow(/./);
    });

    test("relays module events with their sender, and loses or repeats them on request @long", async ({
      openTable,
    }) => {
      const table = await openTable(options);
      const player = await table.join("Player 1");
      expect(await player.evaluate(() => game.users.activeGM)).toBeNull();
      await emit(player, "unheard");
      await table.settle();
      const [gm, secondTab] = [await table.join("Gamemaster"), await table.join("Gamemaster")];

      table.network.setLatency({ up: 5, down: 5, jitter: 40 });
      table.network.dropEmit(({ payload }) => payload === 2);
      table.network.duplicateEmit(({ payload }) => payload === 3);
      await player.evaluate(() => [new Set([1]), 2, 3, 4].forEach((n) => game.socket.emit("module.fixture", n)));
      await table.settle();
      for (const tab of [gm, secondTab]) expect(await noted(tab, "socket")).toEqual([{}, 3, 3, 4].map((n) => [n, P1]));
      expect(await noted(player, "socket")).toEqual([]);
      expect(table.network.emits.map(({ copies }) => copies)).toEqual([1, 1, 0, 2, 1]);

      const asker = await player.evaluate(() => game.users.activeGM?.query("fixture.who", {}));
      expect(asker).toBe(generation === 13 ? null : "Player 1");
      await table.leave(gm);
      expect(await noted(player, "userConnected")).toEqual([["Gamemaster", true]]);
      await table.leave(secondTab);
      expect((await noted(player, "userConnected")).at(-1)).toEqual(["Gamemaster", false]);
    });

    test("stays silent without socket: true @long", async ({ openTable }) => {
      const table = await openTable({ generation, modules: [variant({ socket: false })] });
      const [gm, player] = [await table.join("Gamemaster"), await table.join("Player 1")];
      await emit(player, 1);
      await table.settle();
      expect(await noted(gm, "socket")).toEqual([]);
    });

    test(`keeps settings for those who may write them, and cuts a GM off at a write${longIfOlder(generation)}`, async ({
      openTable,
    }) => {
      const table = await openTable({ ...options, users: ["Gamemaster 2", "Assistant"] });
      const assistant = await table.join("Assistant");
      const [second, gm] = [await table.join("Gamemaster 2"), await table.join("Gamemaster")];
      table.allow(/lacks permission/);
      await expect(setCount(assistant, 1)).rejects.toThrow("lacks permission");
      for (const value of [1, 1, 2]) await setCount(gm, value);
      await table.settle();
      expect(await noted(assistant, "onChange")).toEqual([[1], [2]]);
      expect([await noted(second, "createSetting"), await noted(second, "updateSetting")]).toEqual([[[GM]], [[GM]]]);
      await assistant.evaluate(() => game.settings.set("fixture", "mine", 7));
      expect(await assistant.evaluate(() => game.settings.get("fixture", "mine"))).toBe(7);
      expect(await gm.evaluate(() => game.settings.get("fixture", "mine"))).toBe(0);

      for (const [seat, when, left] of [
        [gm, "before", 3],
        [second, "after", 4],
      ] as const) {
        const cut = table.network.cutAtWrite({ ...seat.peer, when, nth: 2 });
        await setCount(seat, 3);
        // An equal value is not sent, so the second GM's first write is this one.
        if (seat === second) await setCount(seat, 5);
        await seat.evaluate(() => void game.settings.set("fixture", "count", 4));
        await cut;
        await table.settle();
        expect(await getCount(assistant)).toBe(left);
        expect(await getCount(seat)).not.toBe(4);
      }
      expect(await assistant.evaluate(() => game.users.activeGM?.name)).toBe("Assistant");
    });

    test(`lets players write their own documents and nothing else${longIfOlder(generation)}`, async ({ openTable }) => {
      const table = await openTable(options);
      const [gm, player] = [await table.join("Gamemaster"), await table.join("Player 1")];
      await gm.act("Start combat");
      const [theirs, mine] = [await gm.chat("/r 1d20"), await player.chat("/r 1d20")];
      const [combat = "", own = "", other = ""] = await gm.evaluate(() => [
        game.combat?.uuid,
        ...["Maren", "Tobrin"].map((name) => game.combat?.combatants.getName(name)?.uuid),
      ]);
      const flag = { "flags.fixture.a": 1 };
      for (const uuid of [MAREN, own, `ChatMessage.${mine}`]) expect(await update(player, uuid, flag)).toBe(true);
      expect(await update(player, combat, { turn: 1 })).toBe(true);
      for (const uuid of [TOBRIN, FOE.actor, other, combat, `ChatMessage.${theirs}`]) {
        await expect(update(player, uuid, flag)).rejects.toThrow("lacks permission");
      }
      await expect(update(player, own, { hidden: true })).rejects.toThrow("lacks permission");
      await expect(setCount(player, 1)).rejects.toThrow("lacks permission");
      const again = gm.evaluate((_id) => ChatMessage.create({ _id, content: "x" }, { keepId: true }), mine);
      await expect(again).rejects.toThrow("already exists");
      expect(table.problems()).toHaveLength(7);
      table.allow(/lacks permission/);
    });

    test(`merges updates after the server answers, with hooks in the right places${longIfOlder(generation)}`, async ({
      openTable,
    }) => {
      const table = await openTable(options);
      const [gm, player] = [await table.join("Gamemaster"), await table.join("Player 1")];
      await player.evaluate(() =>
        Hooks.once("preUpdateActor", (_a: unknown, _c: unknown, o: Client.Data) => (o.extra = 1)),
      );
      await gm.evaluate(() =>
        Hooks.once("updateActor", (_a: unknown, _c: unknown, o: Client.Data) => seen.push(["extra", o.extra])),
      );
      await update(player, MAREN, { "flags.fixture": { list: [1, 2], "a.b": 1, n: 0 } });
      await update(player, MAREN, { "flags.fixture": { list: [3], a: { c: 2 } } });
      expect(await update(player, MAREN, { "flags.fixture.n": 0 })).toBe(false);
      await table.settle();
      expect(await flagsOf(gm, MAREN)).toEqual({ list: [3], a: { b: 1, c: 2 }, n: 0 });
      expect(table.network.writes).toHaveLength(2);
      expect(await noted(player, "preUpdateActor")).toHaveLength(3);
      expect([await noted(gm, "preUpdateActor"), await noted(gm, "extra")]).toEqual([[], [[1]]]);
      expect(await noted(gm, "updateActor")).toEqual([[P1], [P1]]);

      await player.evaluate(async () => {
        const actor = game.user.character;
        await Promise.all([1, 2].map(() => actor?.setFlag("fixture", "n", Number(actor.getFlag("fixture", "n")) + 1)));
        await actor?.unsetFlag("fixture", "a.b");
      });
      expect(await flagsOf(player, MAREN)).toEqual({ list: [3], a: { c: 2 }, n: 1 });

      const spelling = { 13: `{"-=list": null, "==a": {d: 3}}`, 14: "{list: _del, a: _replace({d: 3})}" };
      const write = (spelt: 13 | 14) =>
        player.evaluate(`game.user.character.update({"flags.fixture": ${spelling[spelt]}}).then(Boolean)`);
      await write(generation);
      expect(await flagsOf(player, MAREN)).toEqual({ a: { d: 3 }, n: 1 });
      expect(table.problems()).toEqual([]);
      if (generation === 13) await expect(write(14)).rejects.toThrow("_del is not defined");
      else {
        await write(13);
        expect(table.problems().join()).toContain("deprecated");
        table.allow(/deprecated/);
      }
    });

    test("keeps unlinked tokens apart, and copies flags with an actor @long", async ({ openTable }) => {
      const gm = await (await openTable(options)).join("Gamemaster");
      const base = `Actor.${idFor("actor", "Foe 1")}`;
      const twin = await gm.evaluate(async (uuid) => {
        const token = (await fromUuid(uuid)) as Client.TokenDocument;
        const [copy] = (await token.parent?.createEmbeddedDocuments("Token", [token.toObject()])) ?? [];
        await token.actor?.toggleStatusEffect("prone");
        return (copy as Client.TokenDocument).actor?.uuid ?? "";
      }, FOE.token);
      await update(gm, FOE.actor, { "flags.fixture.own": 1 });
      await update(gm, base, { "flags.fixture": { own: 0, shared: 2 } });
      expect(await flagsOf(gm, FOE.actor)).toEqual({ own: 1, shared: 2 });
      expect(await flagsOf(gm, twin)).toEqual({ own: 0, shared: 2 });
      const describe = (uuid: string) =>
        gm.evaluate(async (id) => {
          const actor = (await fromUuid(id)) as Client.Actor;
          return [actor.id, actor.isToken, ...actor.statuses];
        }, uuid);
      expect(await describe(FOE.actor)).toEqual([idFor("actor", "Foe 1"), true, "prone"]);
      expect(await describe(twin)).toEqual([idFor("actor", "Foe 1"), true]);
      const copy = await gm.evaluate<string>(`fromUuidSync("${base}").clone({}, {save: true}).then((a) => a.uuid)`);
      expect(copy).not.toBe(base);
      expect(await flagsOf(gm, copy)).toEqual({ own: 0, shared: 2 });
    });

    test("sends hidden messages to everyone, and draws a message in three places @long", async ({ openTable }) => {
      const table = await openTable(options);
      const [gm, player] = [await table.join("Gamemaster", { floating: true }), await table.join("Player 1")];
      await gm.getByRole("button", { name: "Pop out the chat log" }).click();
      await table.settle();
      await player.scriptDice(13);
      const id = await player.chat("/br 1d20 + 2");
      const view = (seat: Seat) =>
        seat.evaluate(() => game.messages.map((m) => [m.visible, m.isContentVisible, m.rolls[0]?.total]));
      expect([await view(gm), await view(player)]).toEqual([[[true, true, 15]], [[true, false, 15]]]);
      await expect(player.card(id).locator(".dice-total")).toHaveText("?");
      await expect(gm.locator(`[data-message-id="${id}"] .dice-total`)).toHaveText(["15", "15", "15"]);
      expect((await noted(gm, "card")).flat()).toContainEqual({ attached: false, context: false, ready: true });

      await forget(gm);
      await setCount(gm, 1);
      await update(gm, MAREN, { name: "Other" });
      await table.settle();
      expect(await noted(gm, "card")).toHaveLength(0);
      await update(gm, `ChatMessage.${id}`, { flavor: "<b onclick='x()'>New</b><svg></svg>" });
      await table.settle();
      expect(await noted(gm, "card")).toHaveLength(3);
      expect(table.world().ChatMessage?.[0]?.flavor).toBe("<b>New</b>");

      await gm.card(id).click({ button: "right" });
      await gm.locator("#context-menu").getByText("Count").click();
      expect(await noted(gm, "menu")).toEqual([[id]]);
    });

    test("rolls scripted dice, and trusts what a message stores @long", async ({ openTable }) => {
      const table = await openTable(options);
      const gm = await table.join("Gamemaster", { dice: "manual" });
      for (const [formula, faces, total] of [
        ["2d20kh + 1d4[bless] - 1", [1, 14, 3], 16],
        ["2d20kl + -2", [9, 14], 7],
        ["1d20r1=1min10", [1, 7], 10],
        ["2 * (1d6 + 1) + floor(5 / 2)", [6], 16],
      ] as const) {
        await gm.scriptDice(...faces);
        const roll = await gm.evaluate(async (text) => {
          const thrown = await new Roll(text).evaluate({ allowInteractive: false });
          return [thrown.total, Roll.fromJSON(JSON.stringify(thrown))._evaluateTotal()];
        }, formula);
        expect(roll, formula).toEqual([total, total]);
      }
      await expect(gm.evaluate(() => new Roll("1d20 +"))).rejects.toThrow("Cannot parse");
      const prompt = "Promise.race([new Roll('1d20').evaluate(), new Promise((r) => setTimeout(r, 100, 'waiting'))])";
      expect(await gm.evaluate(prompt)).toBe("waiting");

      await gm.evaluate(async () => {
        const rolls = [{ ...(await new Roll("1d20").evaluate({ allowInteractive: false })).toJSON(), total: 99 }];
        await ChatMessage.createDocuments([
          { rolls, content: "1" },
          { rolls, content: "<p>old</p>" },
        ]);
      });
      await expect(gm.locator("#chat .message-content")).toHaveText([/99\s*$/, "old"]);
      expect(table.world().ChatMessage?.[0]?.rolls).toEqual([expect.any(String)]);
    });

    test("fires combat hooks on the right clients @long", async ({ openTable }) => {
      const table = await openTable(options);
      const gm = await table.join("Gamemaster");
      const player = await table.join("Player 1");
      const hooksAfter = async (step: () => Promise<unknown>) => {
        await forget(gm, player);
        await step();
        await table.settle();
        return [(await noted(gm, "combat")).join(" "), (await noted(player, "combat")).join(" ")];
      };
      const [onGM, elsewhere] = ["updateCombat combatTurnChange", "combatTurnChange updateCombat"];
      const run = (code: string) => hooksAfter(() => gm.evaluate(`game.combat.${code}.then(Boolean)`));

      await gm.scriptDice(20, 5, 4, 3, 2, 1);
      expect(await hooksAfter(() => gm.act("Start combat"))).toEqual([`combatStart ${onGM}`, elsewhere]);
      await expect(player.locator(".combatant.active .name")).toHaveText("Maren");
      expect(await hooksAfter(() => player.act("End turn"))).toEqual([onGM, `combatTurn ${elsewhere}`]);
      expect(await run("previousTurn()")).toEqual([`combatTurn ${onGM}`, elsewhere]);
      expect(await run("nextRound()")).toEqual([`combatRound ${onGM}`, elsewhere]);
      expect(await run("update({ round: 1 })")).toEqual([onGM, elsewhere]);
      await run("previousTurn()");
      expect(table.world().Combat).toMatchObject([{ round: 0, turn: null }]);
      expect(await run("delete()")).toEqual(["deleteCombat", "deleteCombat"]);

      const viewed = await gm.evaluate(async () => {
        await Combat.createDocuments(game.scenes.map(({ id }) => ({ scene: id, active: true })));
        await game.scenes.getName("The Tavern")?.view();
        return [game.combats.size, game.combat?.scene?.name, game.actors.getName("Maren")?.getActiveTokens()];
      });
      expect(viewed).toEqual([2, "The Tavern", []]);
    });

    test("draws V2 and V1 sheets, which submit their named inputs @long", async ({ openTable }) => {
      const table = await openTable(options);
      const [gm, player] = [await table.join("Gamemaster"), await table.join("Player 1", { sheet: "v1" })];
      const [v2, v1] = [await gm.openSheet("Maren"), await player.openSheet("Maren")];
      await v2.evaluate((root) => {
        root.append(Object.assign(document.createElement("p"), { className: "on-root" }));
        root.querySelector(".sheet-header")?.classList.add("in-part");
      });
      for (const [sheet, other, value] of [
        [v1, v2, "7"],
        [v2, v1, "9"],
      ] as const) {
        await sheet.getByLabel("HP", { exact: true }).fill(value);
        await sheet.getByLabel("HP", { exact: true }).blur();
        await expect(other.getByLabel("HP", { exact: true })).toHaveValue(value);
        await table.settle();
      }
      expect([await v2.locator(".on-root").count(), await v2.locator(".in-part").count()]).toEqual([1, 0]);
      expect((await noted(gm, "sheet"))[0]).toEqual(["FORM"]);
      expect((await noted(player, "sheet")).slice(0, 2)).toEqual([
        [true, "DIV"],
        [true, "FORM"],
      ]);
      await expect(v2.locator(".sheet-body")).toHaveCSS("display", "block");
    });

    test("opens settings, a module's window and dialogs, and treats markup as Foundry does @long", async ({
      openTable,
    }) => {
      const gm = await (await openTable(options)).join("Gamemaster");
      await gm.keyboard.press("k");
      expect(await noted(gm, "key")).toHaveLength(1);
      await gm.getByRole("button", { name: "Game settings" }).click();
      await gm.locator("#settings-config").getByLabel("Count").fill("4");
      await gm.locator("#settings-config").getByRole("button", { name: "Open" }).click();
      const window = gm.locator("#fixture-window");
      await expect(window).toContainText("Hello, Gamemaster");
      await window.getByLabel("Count").fill("3");
      await window.getByText("Press").click();
      expect([await noted(gm, "submit"), await noted(gm, "press")]).toEqual([
        [[{ "a.count": 3 }]],
        [["fixture-window"]],
      ]);
      const [button, part] = [await window.getByText("Press").boundingBox(), await window.locator("p").boundingBox()];
      expect(button).toMatchObject({ width: part?.width, height: 32 });
      await window.getByLabel("Close Window").click();
      await gm.getByText("Save Changes").click();
      await expect.poll(() => getCount(gm)).toBe(4);

      for (const [label, result] of [
        ["Yes", true],
        ["No", false],
        ["Close Window", null],
      ] as const) {
        const answer = gm.evaluate(() => foundry.applications.api.DialogV2.confirm({ content: "<p>Sure?</p>" }));
        await gm.locator("dialog").getByRole("button", { name: label }).click();
        expect(await answer).toBe(result);
      }

      await gm.evaluate(() => {
        ui.notifications.info("<b>bare</b>");
        ui.notifications.info("FIXTURE.Hello", { format: { name: "<b>value</b>" } });
      });
      expect((await gm.notices()).map(({ message }) => message)).toEqual(["bare", "Hello, <b>value</b>"]);
      expect(await gm.evaluate(() => game.i18n.format("FIXTURE.Hello", { name: "<b>" }))).toBe("Hello, <b>");
      for (const [attribute, shown] of [
        ["data-tooltip", "name"],
        ["data-tooltip-text", "<b>name</b>"],
      ] as const) {
        await gm.mouse.move(0, 400);
        await gm.locator("#players").evaluate((node, name) => node.setAttribute(name, "<b>name</b>"), attribute);
        await gm.locator("#players").hover();
        await expect(gm.locator("#tooltip")).toHaveText(shown);
      }
    });

    test("has Dice So Nice finish, or not @long", async ({ openTable }) => {
      const table = await openTable(options);
      const [gm, player] = [
        await table.join("Gamemaster", { dsn: "on" }),
        await table.join("Player 1", { dsn: "never" }),
      ];
      const id = await player.chat("/r 1d20");
      await expect(gm.card(id)).toBeVisible();
      await expect(player.card(id)).toHaveClass(/dsn-hide/);
      await player.landDice();
      await expect(player.card(id)).toBeVisible();
      expect(await gm.evaluate("game.dice3d.showForRoll(game.messages.contents[0].rolls[0], game.user, true)")).toBe(
        true,
      );
      expect(await gm.diceShown()).toMatchObject([{ formula: "1d20", userId: GM, synchronize: true }]);
    });

    test("reads compiled packs, and reports a document without a core version @long", async ({ openTable }) => {
      const table = await openTable({ generation, modules: [await withPacks()] });
      const player = await table.join("Player 1");
      await player.locator("#library").getByText("JournalEntry").click();
      await player.locator(".journal-entry-page a.content-link").click();
      await expect(player.card()).toContainText("Ow");
      const rolled = await player.evaluate(async () => {
        const [injuries] = (await game.packs.get("fixture.tables")?.getDocuments()) as RollTable[];
        return (await injuries?.roll())?.results[0]?.name;
      });
      expect([rolled, table.problems()]).toEqual(["Ow", []]);
      const run = async () => ((await fromUuid("Compendium.fixture.macros.Macro.fixture000000001")) as Macro).execute();
      expect(await player.evaluate(run)).toBe("Maren");
      expect(table.problems()).toEqual([expect.stringContaining("coreVersion")]);
      table.allow(/coreVersion/);
    });
  });
}

test("the practice table shows a real message as the poster's own @long", async ({ openTable }) => {
  const table = await openTable({ modules: [] });
  const player = await table.join("Player 2");
  const id = await postSample(table, player, "core/keep-highest-1.json");
  await expect(player.card(id).locator(".message-sender")).toHaveText("Tobrin");
  await expect(player.card(id).locator(".dice-total")).toHaveText("8");
});

for (const theme of ["dark", "light"] as const) {
  test(`the practice table passes axe in the ${theme} theme @long`, async ({ openTable }) => {
    const gm = await (await openTable({ modules: [FIXTURE] })).join("Gamemaster", { theme, cards: theme });
    await gm.act("Start combat");
    await gm.getByRole("button", { name: "Game settings" }).click();
    await gm.openSheet("Foe 2");
    expect((await new AxeBuilder({ page: gm }).analyze()).violations).toEqual([]);
  });
}

test("the practice table keeps a world in a file, and shows two users at its bare URL @long", async ({
  openTable,
  page,
}) => {
  const options = { modules: [FIXTURE], worldFile: join(scratch, "kept/world.json") };
  const first = await openTable(options);
  await (await first.join("Player 1")).chat("Still here");
  await first.close();
  await page.goto(new URL("/", (await openTable(options)).url).href);
  for (const user of ["Gamemaster", "Player 1"]) {
    await expect(page.frameLocator(`[title="${user}"]`).locator(".message-content")).toHaveText("Still here");
  }
});

test("the practice table turns away unknown users, and pages from other origins @long", async ({ openTable }) => {
  const table = await openTable({ modules: [] });
  table.allow(/no user/);
  await expect(table.join("Nobody")).rejects.toThrow('There is no user "Nobody"');
  const { origin, pathname } = new URL(table.url);
  const connects = (from: string) =>
    new Promise((resolve) => {
      const socket = io(origin, {
        path: `${pathname}socket.io`,
        transports: ["websocket"],
        reconnection: false,
        forceNew: true,
        extraHeaders: { origin: from },
      });
      socket.on("connect", () => resolve(true)).on("connect_error", () => resolve(false));
    });
  expect([await connects(origin), await connects("http://elsewhere.invalid")]).toEqual([true, false]);
});

test("the practice table's command explains bad flags, and leaves a damaged world alone @long", () => {
  const damaged = join(scratch, "damaged.json");
  writeFileSync(damaged, "{");
  for (const [flags, message] of [
    [["--foundry", "12"], "13 or 14"],
    [["--port", "x"], "--port takes a number"],
    [["--system", "gurps"], 'Unknown system "gurps"'],
    [["--colour"], "Unknown option"],
    [["--system", "generic", "--module", scratch], "no module.json"],
    [["--system", "generic", "--module", FIXTURE, "--world", damaged], "Cannot read the world"],
  ] as const) {
    const args = ["--import", "tsx", "tests/practice-table/cli.ts", ...flags];
    const run = spawnSync(process.execPath, args, { cwd: REPO_DIR, encoding: "utf8", timeout: 30_000 });
    expect([run.status, run.stderr]).toEqual([1, expect.stringContaining(message)]);
  }
  expect(readFileSync(damaged, "utf8")).toBe("{");
});
