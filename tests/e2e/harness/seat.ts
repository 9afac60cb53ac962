import type { Locator, Page } from "@playwright/test";
import type { instances } from "../../practice-table/client/apps/application";
import type { practiceTable as controls } from "../../practice-table/client/controls";
import type { ShownRoll } from "../../practice-table/client/dice-so-nice";
import type { Game } from "../../practice-table/client/state";
import { idFor } from "../../practice-table/shared/cast";

// These exist in the page, where the functions given to `evaluate` run.
declare const practiceTable: typeof controls;
declare const game: Game;
declare const foundry: { applications: { instances: typeof instances } };

/** What a seat adds to Playwright's Page. */
export class SeatHelpers {
  readonly #page: Page;
  readonly #settle: () => Promise<void>;

  constructor(page: Page, settle: () => Promise<void>) {
    this.#page = page;
    this.#settle = settle;
  }

  /** The next dice thrown on this page show these faces, in order. */
  scriptDice = (...faces: number[]): Promise<void> =>
    this.#page.evaluate((script) => {
      practiceTable.scriptDice(script);
    }, faces);

  /** A message in the sidebar's log; with no id, the newest. */
  card = (id?: string): Locator =>
    this.#page.locator(`#chat .chat-message${id ? `[data-message-id="${id}"]` : ""}`).last();

  /** Types into the chat box, waits for the table to settle, and returns the newest message's id. */
  chat = async (text: string): Promise<string> => {
    await this.#page.locator("#chat-message").fill(text);
    await this.#page.locator("#chat-message").press("Enter");
    return this.#newest();
  };

  /** Presses one of the table's buttons, such as "Attack" or "Next turn". Returns as `chat` does. */
  act = async (label: string): Promise<string> => {
    await this.#page
      .locator("#table-actions, .combat-controls")
      .getByRole("button", { name: label, exact: true })
      .click();
    return this.#newest();
  };

  selectToken = (name: string): Promise<void> => this.#switchOn(name, "select");

  targetToken = (name: string): Promise<void> => this.#switchOn(name, "target");

  /** Damages the targets that this user owns, or else the selected token. */
  applyDamage = async (amount: number): Promise<string> => {
    await this.#page.getByLabel("Amount of damage").fill(String(amount));
    return this.act("Apply damage");
  };

  /** Opens a token's sheet and returns its window. */
  openSheet = async (name: string): Promise<Locator> => {
    await this.#tokenButton(name, "sheet").click();
    await this.#settle();
    return this.#page.locator(`.sheet[id$="${idFor("actor", name)}"]`);
  };

  /** Moves an ApplicationV2 window into a browser window of its own, as v14 can, and returns that page. */
  detach = async (window: Locator): Promise<Page> => {
    const opened = this.#page.waitForEvent("popup");
    await window.evaluate(({ id }) => foundry.applications.instances.get(id)?.detachWindow().then(Boolean));
    return opened;
  };

  /** Every notification shown on this page so far. */
  notices = (): Promise<{ type: string; message: string }[]> =>
    this.#page.evaluate(() => practiceTable.notices.map(({ type, message }) => ({ type, message })));

  /** This page's calls to `game.dice3d.showForRoll`. */
  diceShown = (): Promise<ShownRoll[]> => this.#page.evaluate(() => practiceTable.diceShown);

  /** Ends the animations that `dsn: "never"` holds open. */
  landDice = (): Promise<void> =>
    this.#page.evaluate(() => {
      practiceTable.landDice();
    });

  #tokenButton(name: string, action: string): Locator {
    return this.#page.locator(`#token-strip [data-action="${action}"][aria-label$=" ${name}"]`).first();
  }

  async #switchOn(name: string, action: string): Promise<void> {
    const button = this.#tokenButton(name, action);
    if ((await button.getAttribute("aria-pressed")) !== "true") await button.click();
  }

  async #newest(): Promise<string> {
    await this.#settle();
    return this.#page.evaluate(() => game.messages.contents.at(-1)?.id ?? "");
  }
}

/** One user's tab: a Playwright Page with helpers. `peer` names it to the network controls. */
export type Seat = Page & Pick<SeatHelpers, keyof SeatHelpers> & { peer: { user: string; tab: string } };
