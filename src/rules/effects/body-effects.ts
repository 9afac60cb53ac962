// Moved: import this from damage/falls.
export { isFalling } from "../damage/falls";
