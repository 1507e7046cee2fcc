// Runs a command beside a scripted chat server, and with --serve beside `covcal serve` too.
// It is started in a network namespace of its own, where nothing but these can be reached.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { networkInterfaces } from "node:os";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { execa } from "execa";

if (Object.keys(networkInterfaces()).length > 0) throw new Error("Expected an empty network namespace.");
await execa("ip", ["link", "set", "lo", "up"]);

const cases = JSON.parse(readFileSync("cases.json", "utf8"));
const chat = createServer(async (request, response) => {
  const { messages, n = 1 } = (await json(request)) as { messages: { content: string }[]; n?: number };
  const { replies } = cases.find(({ problem }) => messages[0].content.includes(problem));
  const choices = replies.slice(0, n).map((content, index) => ({
    index,
    message: { role: "assistant", content },
    finish_reason: "stop",
  }));
  response.setHeader("content-type", "application/json").end(JSON.stringify({ choices }));
});
await once(chat.listen(0, "127.0.0.1"), "listening");
const env: Record<string, string> = {
  OPENAI_BASE_URL: `http://127.0.0.1:${(chat.address() as AddressInfo).port}/v1`,
  OPENAI_API_KEY: "unused",
};

const args = process.argv.slice(2);
let server: ReturnType<typeof execa> | undefined;
if (args[0] === "--serve") {
  args.shift();
  env.COVCAL_TOKEN = "a-token-for-this-test";
  const flags = ["--port", "0", "--jobs", "1", "--certificate", "certificate.json"];
  server = execa("node_modules/.bin/covcal", ["serve", ...flags], { env, stderr: "inherit" });
  [env.COVCAL_URL] = await once(createInterface({ input: server.stdout }), "line");
}

const { exitCode } = await execa(args[0], args.slice(1), { env, stdio: "inherit", preferLocal: true, reject: false });
server?.kill();
await server;
process.exit(exitCode ?? 1);
