import type { Entry } from "../rules/model/entry";

/** The words and markup that the serving tab stores. The UI supplies them. */
export interface Presenter {
  /** The chat card that announces an entry. */
  card(entry: Entry): Promise<{ content: string; alias: string }>;
  /** A page of the ledger's journal. */
  page(entries: Entry[]): Promise<{ name: string; content: string }>;
}

let current: Presenter;

export const presenter = (): Presenter => current;

export function present(next: Presenter): void {
  current = next;
}
