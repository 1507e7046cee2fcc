import { join } from "node:path";
import { createInterface } from "node:readline";
import { execa } from "execa";
import { cacheFolder } from "../../src/store/index.js";
import { root } from "./cli.js";

export const LOCAL_MODEL = "SmolLM2-135M-Instruct";

/** A real model behind llama.cpp's server, with two slots. The first call on a machine installs both. */
export async function startLocalModel() {
  const folder = join(await cacheFolder(), "local-model");
  const options = ["--port", "0", "--threads", "1", "--parallel", "2", "--ctx-size", "4096", "--no-warmup"];
  const server = execa(join(root, "examples/local-model/serve.sh"), [folder, ...options], {
    env: { MODEL: LOCAL_MODEL },
    all: true,
    reject: false,
  });
  const close = async () => {
    server.kill();
    await server;
  };
  const address = await new Promise((resolve, reject) => {
    createInterface({ input: server.all }).on("line", (line) => {
      const found = line.match(/server is listening on (http:\S+)/);
      if (found) resolve(found[1]);
    });
    server.then(({ message }) => reject(new Error(`The local model did not start. ${message}`)));
  });
  return { url: `${address}/v1`, close };
}
