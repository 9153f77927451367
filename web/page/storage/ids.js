// Names for what is kept.

/** One that no other tab or browser will choose. */
export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** The same wherever the same text is named. It is the hash FNV-1a, as plain HTTP has no `crypto.subtle`.
 * @param {string} text */
export function idOf(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}
