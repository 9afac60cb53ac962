import type { History } from "../../rules/model/history";
import { storeInView } from "./store";

/** The world's whole ledger: the entries in the journal, and then those in the setting. */
export const history = (): History => storeInView().history;
