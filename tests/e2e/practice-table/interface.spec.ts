/** The ways in which core's interface gets in a module's way. */
import { expect, test } from "../harness";
import { FIXTURE, MAREN } from "./support";

test("the practice table has core's narrow, faded left column @long", async ({ openTable }) => {
  const gm = await (await openTable({ modules: [] })).join("Gamemaster");
  const lastControl = gm.locator("#scene-controls-layers button").last();
  await expect(lastControl).toBeInViewport({ ratio: 1 });
  await expect(gm.locator("#players")).toHaveCSS("opacity", "0.4");
  await gm.locator("#players-active").hover();
  await expect(gm.locator("#players")).toHaveCSS("opacity", "1");

  await gm.locator("#players").evaluate((players) => {
    players.insertAdjacentHTML("afterbegin", '<div id="added" style="height: 450px"></div>');
  });
  expect(await gm.locator("#added").boundingBox()).toMatchObject({ width: 72 });
  await expect(gm.locator("#added")).toHaveCSS("pointer-events", "none");
  await expect(lastControl).not.toBeInViewport();
});

test("the practice table pauses on Space, unless the focused element keeps its keys @long", async ({ openTable }) => {
  const table = await openTable({ modules: [] });
  const [gm, player] = [await table.join("Gamemaster"), await table.join("Player 1")];
  for (const [seat, markup, pauses] of [
    [gm, "<button>Probe</button>", true],
    [gm, '<form><button type="button" data-keyboard-focus="false">Probe</button></form>', true],
    [gm, '<form><button type="button">Probe</button></form>', false],
    [gm, '<button data-keyboard-focus="true">Probe</button>', false],
    [player, "<button>Probe</button>", false],
  ] as const) {
    await seat.evaluate((html) => {
      game.togglePause(false);
      document.body.insertAdjacentHTML("beforeend", html);
    }, markup);
    await seat.getByText("Probe").last().press("Space");
    expect(await seat.evaluate(() => game.paused), markup).toBe(pauses);
  }
});

test("the practice table's window headers swallow the click of an added button @long", async ({ openTable }) => {
  const gm = await (await openTable({ modules: [FIXTURE] })).join("Gamemaster");
  const sheet = await gm.openSheet("Maren");
  await sheet.locator(".window-title").evaluate((title) => {
    for (const name of ["Careless", "Careful"]) {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: name });
      button.onclick = () => (button.ariaPressed = "true");
      if (name === "Careful") button.onpointerdown = (event) => event.stopPropagation();
      title.after(button);
    }
  });
  for (const name of ["Careless", "Careful"]) await sheet.getByText(name).click();
  await expect(sheet.getByRole("button", { pressed: true })).toHaveText(["Careful"]);
});

test("the practice table's v14 detaches a window, and keeps an expired effect @long", async ({ openTable }) => {
  const gm = await (await openTable({ generation: 14, modules: [FIXTURE] })).join("Gamemaster");
  const sheet = await gm.openSheet("Maren");
  const detached = await gm.detach(sheet);
  await expect(sheet).toHaveCount(0);
  await gm.evaluate(`fromUuidSync("${MAREN}").update({ "system.attributes.hp.value": 3 }).then(Boolean)`);
  await expect(detached.getByLabel("HP", { exact: true })).toHaveValue("3");

  const left = await gm.evaluate(async () => {
    const maren = game.actors.getName("Maren");
    await maren?.toggleStatusEffect("stun");
    await maren?.effects.contents[0]?.update({ "duration.expired": true });
    return [maren?.statuses.size, maren?.effects.map(({ disabled, active }) => ({ disabled, active }))];
  });
  expect(left).toEqual([0, [{ disabled: false, active: false }]]);
});
