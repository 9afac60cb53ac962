export const MODULE_ID = "fate-shards";
