"use strict";

// A copy of the engine's data folder, and the page's own choices. In a frame from another site, merely touching
// storage can throw.
class Store {
  constructor(name, onFailure) {
    this.onFailure = onFailure;
    this.database = new Promise((resolve, reject) => {
      const opening = indexedDB.open(name);
      opening.onupgradeneeded = () => ["files", "page"].forEach((shelf) => opening.result.createObjectStore(shelf));
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = reject;
      setTimeout(reject, 10000);
    });
  }

  async use(shelf, mode, work) {
    try {
      const transaction = (await this.database).transaction(shelf, mode);
      const requests = work(transaction.objectStore(shelf));
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = reject;
      });
      return requests.map((request) => request.result);
    } catch {
      this.onFailure();
      return [[], []];
    }
  }

  async read(shelf) {
    const [keys, values] = await this.use(shelf, "readonly", (store) => [store.getAllKeys(), store.getAll()]);
    return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
  }

  write(shelf, changes) {
    const change = (store, [key, value]) => (value === null ? store.delete(key) : store.put(value, key));
    return this.use(shelf, "readwrite", (store) => Object.entries(changes).map((each) => change(store, each)));
  }
}
