// The page has the types of the API's JSON. The package gets a copy of that file in place of this one.
export type * from "../../../web/page/types.js";
