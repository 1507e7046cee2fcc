import { defineConfig } from "evalite/config";
import { createInMemoryStorage } from "evalite/in-memory-storage";

// Its SQLite storage would need a native build.
export default defineConfig({ storage: () => createInMemoryStorage() });
