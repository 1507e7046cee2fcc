import { once } from "node:events";
import { createInterface } from "node:readline";
import { covcal } from "./cli.js";

/** `covcal serve` on a free loopback port. `stop` gives the finished child. */
export async function startServer(flags = [], env = {}) {
  const child = covcal(["serve", "--port", "0", ...flags], {
    env: { COVCAL_TOKEN: "", ...env },
    forceKillAfterDelay: false,
  });
  const [url] = await Promise.race([
    once(createInterface({ input: child.stdout }), "line"),
    child.then(({ stderr }) => Promise.reject(new Error(`The server did not start. ${stderr}`))),
  ]);
  return {
    url,
    pid: child.pid,
    async post(path, rows, options = {}) {
      const body = typeof rows === "string" ? rows : JSON.stringify(rows);
      const response = await fetch(url + path, { method: "POST", body, ...options });
      return { status: response.status, headers: response.headers, body: await response.json() };
    },
    get: async (path, options = {}) => (await fetch(url + path, options)).json(),
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return child;
    },
  };
}
