export { cacheFolder, openStore } from "./disk.js";
export { noStore, type Store } from "./store.js";
