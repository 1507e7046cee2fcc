import { mkdir, writeFile } from "node:fs/promises";
import { jsonSchemas } from "./schemas.js";

await mkdir("schemas", { recursive: true });
for (const [file, text] of jsonSchemas()) await writeFile(`schemas/${file}`, text);
