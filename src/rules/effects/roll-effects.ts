// Moved: import these from use/outcome.
export { outcomeOf, shifted } from "../use/outcome";
