/** A picture on another site tells that site of everyone who is shown it. So one from a file is used only if the GM agrees. */
import type { RuleSet } from "../../rules/model/rule-set";
import { TIERS } from "../../rules/model/shards";

/** Any address will do to complete one that begins with two slashes. */
const BASE = "https://localhost";

const picturesOf = ({ tiers }: RuleSet): string[] => TIERS.map((tier) => tiers[tier].picture);

/** Whether a picture is on the web, and is not one that the table shows already. */
const isNewFromWeb = (picture: string, inUse: RuleSet): boolean =>
  /^(https?:)?\/\//i.test(picture) && !picturesOf(inUse).includes(picture);

/** The sites from which a file's rules would have everyone fetch new pictures. */
export function sitesNamedBy(rules: RuleSet, inUse: RuleSet): string[] {
  const pictures = picturesOf(rules).filter((picture) => isNewFromWeb(picture, inUse));
  return [...new Set(pictures.map((picture) => (URL.canParse(picture, BASE) ? new URL(picture, BASE).host : picture)))];
}

/** A file's rules without those pictures. */
export function withoutWebPictures(rules: RuleSet, inUse: RuleSet): RuleSet {
  const copy = structuredClone(rules);
  for (const tier of Object.values(copy.tiers)) if (isNewFromWeb(tier.picture, inUse)) tier.picture = "";
  return copy;
}
