/** Sheets, windows and dialogs. */
import { AxeBuilder } from "@axe-core/playwright";
import type { TableOptions } from "../../practice-table/server/index";
import { expect, GENERATIONS, test } from "../harness";
import { FIXTURE, getCount, noted } from "./support";

for (const generation of GENERATIONS) {
  const options: TableOptions = { generation, modules: [FIXTURE] };

  test.describe(`the practice table, v${generation}`, () => {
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
        await gm.locator("#players-active").evaluate((node, name) => node.setAttribute(name, "<b>name</b>"), attribute);
        await gm.locator("#players-active").hover();
        await expect(gm.locator("#tooltip")).toHaveText(shown);
      }
    });
  });
}

for (const theme of ["dark", "light"] as const) {
  test(`the practice table passes axe in the ${theme} theme @long`, async ({ openTable }) => {
    const gm = await (await openTable({ modules: [FIXTURE] })).join("Gamemaster", { theme, cards: theme });
    await gm.act("Start combat");
    await gm.getByRole("button", { name: "Game settings" }).click();
    await gm.openSheet("Foe 2");
    // Core's faded panels are too faint for axe, here as in Foundry.
    expect((await new AxeBuilder({ page: gm }).exclude(".faded-ui").analyze()).violations).toEqual([]);
  });
}
