// Texts by their keys in IndexedDB, which has far more room than local storage. Nothing here throws.

const DATABASE = "merels";
const STORE = "archive";

/** @type {() => Promise<IDBDatabase>} */
const connect = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Says whether the transaction is on disk. Each has its own connection, since Safari cuts those of a resting tab.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => unknown} work
 */
async function transact(mode, work) {
  let database;
  try {
    database = await connect();
    const transaction = database.transaction(STORE, mode, { durability: "strict" });
    work(transaction.objectStore(STORE));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
    return true;
  } catch {
    return false;
  } finally {
    database?.close();
  }
}

/** Gives nothing if the browser refuses.
 * @returns {Promise<Map<string, string> | undefined>} */
export async function readAll() {
  const texts = new Map();
  const isRead = await transact("readonly", (store) => {
    const keys = store.getAllKeys();
    const values = store.getAll();
    values.onsuccess = () => keys.result.forEach((key, index) => texts.set(key, values.result[index]));
  });
  return isRead ? texts : undefined;
}

/** @param {Map<string, string>} texts */
export const put = (texts) => transact("readwrite", (store) => texts.forEach((text, key) => store.put(text, key)));

/** @param {string} key */
export const remove = (key) => transact("readwrite", (store) => store.delete(key));
