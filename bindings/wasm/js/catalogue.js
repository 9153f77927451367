// The page words the catalogue's entries. The package gets a copy of that file in place of this one.
export * from "../../../web/page/catalogue.js";
