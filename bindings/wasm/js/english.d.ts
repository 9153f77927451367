// `pack.js` writes `english.js`, from the English catalogue.
declare const english: import("./catalogue.js").Catalogue;
export default english;
