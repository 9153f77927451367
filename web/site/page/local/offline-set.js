// Which of the site's files are kept for offline: the pocket's, where a table is there in several forms.

/** @type {(files: { size: number }[]) => number} */
export const sizeOf = (files) => files.reduce((sum, { size }) => sum + size, 0);

/** The files that can answer in the place of the one at `path`, if the site has any of them.
 * @param {string} path */
function standInsFor(path) {
  const [, folder, material, ending] = /^(.*)\/([^.]*)\.(.*)$/.exec(path) ?? [];
  if (ending === "clock") return [`${folder}/${material}.0.clock`];
  if (ending !== "merels") return [];
  if (!folder.endsWith("-clock")) return [`${folder}/${material}.0.pocket`];
  // A table by depth to capture says nothing that a clock table does not.
  const table = `${folder.slice(0, -"-clock".length)}/${material}`;
  return [`${table}.clock`, `${table}.0.clock`];
}

/** The least of the `files` that give every result.
 * @type {<File extends { path: string }>(files: File[]) => File[]} */
export function offlineSet(files) {
  const paths = new Set(files.map(({ path }) => path));
  return files.filter(({ path }) => !standInsFor(path).some((standIn) => paths.has(standIn)));
}
