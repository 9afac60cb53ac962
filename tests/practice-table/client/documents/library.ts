/** The documents that modules ship in packs: journals, macros and roll tables. */
import { type Data, escapeHTML } from "../../shared/objects";
import type { DocumentName } from "../../shared/schema";
import { sheetFor } from "../apps/sheet-registry";
import { Roll } from "../dice/roll";
import { canvas, CONFIG, game, ui } from "../state";
import type { Collection } from "./collections";
import { ClientDocument, type Sheet } from "./document";

export class JournalEntryPage extends ClientDocument {
  static override documentName: DocumentName = "JournalEntryPage";
  declare sort: number;
  declare title: { show: boolean; level: number };
  declare text: { content?: string };

  override get sheet(): Sheet | null {
    return this.parent?.sheet ?? null;
  }
}

export class JournalEntry extends ClientDocument {
  static override documentName: DocumentName = "JournalEntry";
  declare pages: Collection<JournalEntryPage>;

  override get sheet(): Sheet | null {
    return sheetFor(this);
  }
}

type AsyncFunctionConstructor = new (...source: string[]) => (...values: unknown[]) => Promise<unknown>;

export class Macro extends ClientDocument {
  static override documentName: DocumentName = "Macro";
  declare type: string;
  declare command: string;

  get canExecute(): boolean {
    return (this.pack !== null || this.visible) && (this.type !== "script" || game.user.can("MACRO_SCRIPT"));
  }
  async execute(scope: Data = {}): Promise<unknown> {
    if (!this.canExecute) return ui.notifications.warn(`You may not execute the Macro "${escapeHTML(this.name)}".`);
    if (this.type !== "script") return ui.chat.processMessage(this.command);
    const speaker = CONFIG.ChatMessage.documentClass.getSpeaker();
    const actor = CONFIG.ChatMessage.documentClass.getSpeakerActor(speaker);
    const token = canvas.tokens.get(speaker.token ?? "") ?? null;
    const variables = { speaker, actor, token, character: game.user.character, scope, ...scope };
    const AsyncFunction = Macro.prototype.execute.constructor as AsyncFunctionConstructor;
    return new AsyncFunction(...Object.keys(variables), `{${this.command}\n}`).apply(this, Object.values(variables));
  }
}

export class TableResult extends ClientDocument {
  static override documentName: DocumentName = "TableResult";
  declare description: string;
  declare range: [number, number];
  declare drawn: boolean;
}

export class RollTable extends ClientDocument {
  static override documentName: DocumentName = "RollTable";
  declare formula: string;
  declare replacement: boolean;
  declare displayRoll: boolean;
  declare results: Collection<TableResult>;

  getResultsForRoll(value: number): TableResult[] {
    return this.results.filter(({ drawn, range }) => !drawn && value >= range[0] && value <= range[1]);
  }
  async roll({ roll = Roll.create(this.formula) } = {}): Promise<{ roll: Roll; results: TableResult[] }> {
    for (let tries = 0; tries < 1000; tries++) {
      const thrown = await roll.reroll({ allowInteractive: false });
      const results = this.getResultsForRoll(thrown.total ?? NaN);
      if (results.length) return { roll: thrown, results };
    }
    ui.notifications.warn("There are no available results which can be drawn from this table.");
    return { roll, results: [] };
  }
  async draw({ roll, displayChat = true }: { roll?: Roll; displayChat?: boolean } = {}) {
    const drawn = await this.roll({ roll });
    if (!this.replacement && !this.pack) {
      const updates = drawn.results.map(({ id }) => ({ _id: id, drawn: true }));
      await this.updateEmbeddedDocuments("TableResult", updates);
    }
    if (displayChat && drawn.results.length) {
      const rows = drawn.results.map((row) => `<li><strong>${escapeHTML(row.name)}</strong> ${row.description}</li>`);
      const dice = this.displayRoll ? await drawn.roll.render() : "";
      await drawn.roll.toMessage({
        flavor: `Draws a result from the ${escapeHTML(this.name)} table.`,
        content: `<div class="table-draw">${dice}<ul class="table-results">${rows.join("")}</ul></div>`,
        flags: { core: { RollTable: this.id } },
      });
    }
    return drawn;
  }
}
