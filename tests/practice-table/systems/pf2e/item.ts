import { type Data, game, Item } from "../../client/index";
import { flagOf } from "./settings";

/** The conditions on this table, and whether each has a value. */
export const CONDITIONS: Record<string, boolean | undefined> = {
  ...{ dying: true, wounded: true, doomed: true, frightened: true, sickened: true },
  ...{ unconscious: false, blinded: false, prone: false, paralyzed: false, "persistent-damage": false },
};

/** What a condition brings with it. All of it goes when the granter does, but for Prone. */
const GRANTS: Record<string, string[] | undefined> = { dying: ["unconscious"], unconscious: ["blinded", "prone"] };

export const capitalised = (slug: string): string => slug.charAt(0).toUpperCase() + slug.slice(1);

export function conditionSource(slug: string, value = 1): Data {
  const isValued = CONDITIONS[slug];
  if (isValued === undefined) throw new Error(`Unrecognized condition: ${slug}`);
  return {
    name: capitalised(slug),
    type: "condition",
    system: { slug, value: { isValued, value: isValued ? value : null } },
  };
}

export class ItemPF2e extends Item {
  declare system: { slug?: string; value?: { value: number | null }; dice?: string; damageType?: string };

  get slug(): string {
    return this.system.slug ?? this.name.toLowerCase();
  }
  get value(): number | null {
    return this.system.value?.value ?? null;
  }
  get grantedBy(): ItemPF2e | undefined {
    return this.actor?.items.get(flagOf(this, "grantedBy.id") as string | undefined) as ItemPF2e | undefined;
  }
  getOriginData(): Data {
    return { actor: this.actor?.uuid, uuid: this.uuid, type: this.type, rollOptions: [] };
  }
  override prepareBaseData(): void {
    if (this.value) this.name = `${String(this._source.name)} ${String(this.value)}`;
  }

  static override async createDocuments(...[data, operation]: Parameters<typeof Item.createDocuments>) {
    const created = (await super.createDocuments(data, operation)).filter((item) => item instanceof ItemPF2e);
    for (const { slug, id, actor } of created) {
      const has = (other: string): boolean =>
        Boolean(actor?.items.some((item) => item instanceof ItemPF2e && item.slug === other));
      const flags = { [game.system.id]: { grantedBy: { id } } };
      const grants = (GRANTS[slug] ?? [])
        .filter((granted) => granted !== "prone" || !has(granted))
        .map((granted) => ({ ...conditionSource(granted), flags: granted === "prone" ? {} : flags }));
      if (grants.length) await actor?.createEmbeddedDocuments("Item", grants);
    }
    return created;
  }

  /** What was granted goes with its granter, and cannot go before it. */
  static override deleteDocuments(...[ids = [], operation]: Parameters<typeof Item.deleteDocuments>) {
    const items = (operation?.parent?.getEmbeddedCollection("Item").contents ?? []) as ItemPF2e[];
    const goes = (item: ItemPF2e): boolean => (item.grantedBy ? goes(item.grantedBy) : ids.includes(item.id));
    const doomed = items.filter(goes).map(({ id }) => id);
    return super.deleteDocuments(items.length ? doomed : ids, operation);
  }
}
