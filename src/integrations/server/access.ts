import { createHash, timingSafeEqual } from "node:crypto";
import { BlockList, isIP } from "node:net";

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8);
LOOPBACK.addAddress("::1", "ipv6");

export function isLoopback(address: string): boolean {
  const family = isIP(address);
  return family !== 0 && LOOPBACK.check(address, family === 6 ? "ipv6" : "ipv4");
}

/**
 * Any web page can make a browser call loopback: outright, which shows in `Origin`, or by pointing a name of its own
 * there, which shows in `Host`. The port is left free, since a tunnel changes it.
 */
export function isForeign(host = "", origin?: string): boolean {
  const name = host.replace(/:\d+$/, "").replace(/^\[(.*)\]$/, "$1");
  const local = name.toLowerCase() === "localhost" || isLoopback(name);
  return !local || (origin !== undefined && origin !== `http://${host}`);
}

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Digests are compared, so that the time taken tells neither the token's length nor how much of it was right. */
export function carriesToken(authorization: string | undefined, token: string): boolean {
  const given = /^bearer +(\S+)$/i.exec(authorization ?? "")?.[1] ?? "";
  return timingSafeEqual(digest(given), digest(token));
}
