import { unescape as percentDecode } from "node:querystring";
import { InputError } from "../errors.js";
import { baseUrlSchema, type ResolvedSettings } from "./settings.js";

const OPENAI_URL = "https://api.openai.com/v1";

export interface Endpoint {
  /** Without credentials or query, so it is safe to print. */
  url: string;
  query: Record<string, string>;
  authorization: string | undefined;
  isOpenAi: boolean;
  /** The endpoint that the `OPENAI_*` variables are meant for. */
  ownsEnvironment: boolean;
  /** Hides the credentials, which servers and HTTP clients quote in their errors. */
  redact(text: string): string;
}

/** Decides where requests go and which credentials may go with them. */
export function resolveEndpoint(
  { baseUrl, apiKeyEnv }: Pick<ResolvedSettings, "baseUrl" | "apiKeyEnv">,
  env: Record<string, string | undefined> = process.env,
): Endpoint {
  const home = baseUrlSchema.safeParse(env.OPENAI_BASE_URL || OPENAI_URL).data;
  const address = baseUrl ?? home;
  if (address === undefined) throw new InputError("OPENAI_BASE_URL is not an http or https URL.");
  const url = new URL(address);
  const isOpenAi = url.origin === new URL(OPENAI_URL).origin;
  const ownsEnvironment = home !== undefined && url.origin === new URL(home).origin;

  const keyName = apiKeyEnv ?? (ownsEnvironment ? "OPENAI_API_KEY" : undefined);
  const key = keyName && env[keyName]?.trim();
  if (!key && apiKeyEnv)
    throw new InputError(`The environment variable ${apiKeyEnv}, named for the API key, is not set.`);
  if (!key && isOpenAi) {
    throw new InputError(
      ownsEnvironment
        ? "Set OPENAI_API_KEY, or name another server with --base-url."
        : "OPENAI_API_KEY is taken to be for OPENAI_BASE_URL. Name the variable with OpenAI's key in `apiKeyEnv`.",
    );
  }
  if (key && !/^[ -~]+$/.test(key)) throw new InputError(`${keyName} holds characters that no API key has.`);

  // `fetch` refuses a URL with credentials in it, so they move to the header that they stand for.
  const login = [url.username, url.password].map((part) => percentDecode(part));
  const basic = url.username || url.password ? Buffer.from(login.join(":")).toString("base64") : undefined;
  const query = Object.fromEntries(url.searchParams);
  const secrets = [key, basic, ...login, ...Object.values(query)]
    .flatMap((secret) => (secret ? [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)] : []))
    .sort((a, b) => b.length - a.length);

  return {
    url: url.origin + url.pathname.replace(/\/$/, ""),
    query,
    authorization: key ? `Bearer ${key}` : basic && `Basic ${basic}`,
    isOpenAi,
    ownsEnvironment,
    redact: (text) => secrets.reduce((rest, secret) => rest.replaceAll(secret, "***"), text),
  };
}
