import { api } from "../../api";
import type { Snapshot } from "../../foundry/read/snapshot";
import { defaultOf, type Field } from "../controls/fields";
import { t } from "../words/text";

/** A great deed, where it can be renamed or removed. */
interface DeedRow {
  name: string;
  /** The name of its field, which stays the same while other deeds come and go. */
  field: string;
  label: string;
  /** Who has its shard, unless that is in the pouch. */
  holder?: string;
}

export function deedRows({ table }: Snapshot): DeedRow[] {
  return table.deeds.map(({ name, holder }, index) => {
    const namesakesBefore = table.deeds.slice(0, index).filter((other) => other.name === name).length;
    const field = `${namesakesBefore} ${JSON.stringify(name)}`;
    return { name, field, label: t("pouch.deedName", { n: index + 1 }), holder };
  });
}

/** Renames the deeds whose fields were edited, and stops at the first refusal. */
export async function renameDeeds(edited: Field[]): Promise<{ ok: boolean }> {
  for (const field of edited) {
    const { value, dataset } = field;
    const name = defaultOf(field);
    if (value.trim() === name) continue;
    const { ok } = await api.renameDeed(name, value, dataset.holder);
    if (!ok) return { ok };
  }
  return { ok: true };
}
