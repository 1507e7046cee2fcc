import { isUtf8 } from "node:buffer";
import type { IncomingMessage } from "node:http";
import { finished } from "node:stream/promises";
import { InputError } from "../../errors.js";
import { parseJson } from "../../formats/index.js";

const DISCARD_MS = 2000;

export function parseBody(bytes: ArrayBuffer): unknown {
  // Decoded loosely, two different answers could become the same replacement characters.
  if (!isUtf8(bytes)) throw new InputError("The body is not UTF-8.");
  return parseJson(new TextDecoder().decode(bytes), "The body");
}

/** Python's clients send a whole body before they read, so a refusal that cuts them off reaches them as a broken pipe. */
export async function discardRest(incoming: IncomingMessage): Promise<void> {
  if (incoming.complete) return;
  incoming.removeAllListeners("data").resume();
  await finished(incoming, { signal: AbortSignal.timeout(DISCARD_MS) }).catch(() => {});
}
