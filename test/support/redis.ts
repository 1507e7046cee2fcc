import { once } from "node:events";
import { createServer } from "node:net";
import { execa } from "execa";
import { program } from "./programs.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A real Redis on loopback, keeping its files in `dir`. `stop` kills it outright, and `start` brings it back. */
export async function startRedis(dir, options = []) {
  const port = await freePort();
  const args = ["--port", `${port}`, "--bind", "127.0.0.1", "--dir", dir, "--save", "", ...options];
  let server = null;
  async function start() {
    server = execa(program("redis-server"), args, { reject: false });
    await new Promise((resolve, reject) => {
      server.stdout.on("data", (text) => text.includes("Ready to accept") && resolve());
      server.then(({ message }) => reject(new Error(message)));
    });
  }
  async function stop() {
    server.kill("SIGKILL");
    await server;
  }
  await start();
  return { url: `redis://127.0.0.1:${port}`, start, stop };
}
