// Requests to one History Server, and to no other address. No message quotes a reply, a token or
// the address as it was given.
import { unescape } from "node:querystring";
import type { ZodType } from "zod";
import { formatBytes, formatDuration } from "../runs/units";

/** Its message is one line, fit to show, and holds no credentials. */
export class HistoryError extends Error {}

export interface HistoryOptions {
  /** The History Server's address, with any path prefix. */
  server: string;
  token?: string | undefined;
  /** The time limit of each request, in milliseconds. */
  timeout?: number | undefined;
  /** On abort, the call rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  onProgress?: ((message: string) => void) | undefined;
}

/** The first request for a run makes the server replay its event log. */
const DEFAULT_TIMEOUT = 60_000;
const MAX_REPLY_BYTES = 64 * 1024 * 1024;
const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

const NETWORK_FAILURES: Record<string, string> = {
  ECONNREFUSED: "the connection was refused",
  ECONNRESET: "the connection was cut",
  UND_ERR_SOCKET: "the connection was cut",
  UND_ERR_CONNECT_TIMEOUT: "the connection timed out",
  ENOTFOUND: "there is no such host",
};

function parseServer(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new HistoryError(
      "The History Server's address must be an http:// or https:// URL, such as http://localhost:18080.",
    );
  }
  // An unescaped slash in a password would make a host of the user's name, and a path of the
  // password.
  if (`${url.pathname}${url.search}${url.hash}`.includes("@")) {
    throw new HistoryError(
      "The History Server's address has an @ after its host. Percent-encode any /, ? or # in a password.",
    );
  }
  return url;
}

function authorizationOf({ username, password }: URL, token = ""): string | undefined {
  if (/[^!-~]/.test(token.trim()))
    throw new HistoryError("The token has a space, or a character that a header cannot hold.");
  if (token.trim()) return `Bearer ${token.trim()}`;
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(`${unescape(username)}:${unescape(password)}`).toString("base64")}`;
}

export class HistoryConnection {
  readonly #origin: string;
  /** The address to show and to build on: no credentials, query or trailing slash. */
  readonly #server: string;
  readonly #authorization: string | undefined;
  readonly #timeout: number;
  readonly #signal: AbortSignal | undefined;

  constructor({ server, token, timeout = DEFAULT_TIMEOUT, signal }: HistoryOptions) {
    const url = parseServer(server);
    this.#origin = url.origin;
    this.#server = url.origin + url.pathname.replace(/\/api\/v1(\/.*)?$/, "").replace(/\/+$/, "");
    this.#authorization = authorizationOf(url, token);
    this.#timeout = timeout;
    this.#signal = signal;
  }

  /** `path` is under `/api/v1/`. `subject` names what it holds, as in "application app-1". */
  async get<T>(path: string, schema: ZodType<T>, subject: string): Promise<T> {
    const timeout = AbortSignal.timeout(this.#timeout);
    const done = new AbortController();
    const signal = AbortSignal.any([timeout, done.signal, ...(this.#signal ? [this.#signal] : [])]);
    try {
      const response = await this.#follow(new URL(`${this.#server}/api/v1/${path}`), signal);
      if (!response.ok) throw this.error(this.#refusal(response.status, subject));
      return this.#parse(await this.#read(response), schema, subject);
    } catch (error) {
      this.#signal?.throwIfAborted();
      if (error instanceof HistoryError) throw error;
      if (timeout.aborted)
        throw this.error(`did not answer within ${formatDuration(this.#timeout)}.`);
      const { code = "the request failed" } = ((error as Error).cause ?? {}) as { code?: string };
      throw this.error(`cannot be reached: ${NETWORK_FAILURES[code] ?? code}.`);
    } finally {
      // Frees the connections of replies that were not read to their end.
      done.abort();
    }
  }

  /** An error that says what the server did. */
  error(predicate: string): HistoryError {
    return new HistoryError(`${this.#server} ${predicate}`);
  }

  async #follow(first: URL, signal: AbortSignal): Promise<Response> {
    const headers = {
      accept: "application/json",
      ...(this.#authorization && { authorization: this.#authorization }),
    };
    let url = first;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const response = await fetch(url, { headers, signal, redirect: "manual" });
      const location = response.headers.get("location");
      if (
        !REDIRECTS.includes(response.status) ||
        location === null ||
        !URL.canParse(location, url.href)
      )
        return response;
      url = new URL(location, url);
      if (url.origin !== this.#origin) {
        throw this.error(
          `redirects to another origin, ${url.origin}, which is not followed. Give that address, or a token.`,
        );
      }
    }
    throw this.error(`redirects more than ${MAX_REDIRECTS} times.`);
  }

  #refusal(status: number, subject: string): string {
    if (status === 401)
      return this.#authorization ? "refused the credentials (401)." : "needs a token (401).";
    if (status === 403) return `denies access to the ${subject} (403).`;
    if (status === 404)
      return `has no ${subject} (404). Check the address with its path prefix, and any id.`;
    return `answered with status ${status} when asked for the ${subject}.`;
  }

  async #read({ body }: Response): Promise<string> {
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
      size += chunk.length;
      if (size > MAX_REPLY_BYTES)
        throw this.error(`sent a reply of more than ${formatBytes(MAX_REPLY_BYTES)}.`);
      chunks.push(chunk);
    }
    return new TextDecoder().decode(Buffer.concat(chunks));
  }

  #parse<T>(text: string, schema: ZodType<T>, subject: string): T {
    if (text.trimStart().startsWith("<")) {
      throw this.error(
        "answered with an HTML page, not JSON. It may be a login page, or the path prefix may be wrong.",
      );
    }
    let json: unknown;
    try {
      json = JSON.parse(text);
    } catch {
      throw this.error("answered with text that is not JSON.");
    }
    const { success, data, error } = schema.safeParse(json);
    if (success) return data;
    const field = error.issues[0]?.path.findLast((part) => typeof part === "string");
    throw this.error(
      `did not send the ${subject} as Spark does${field ? `: ${field} is missing or wrong` : ""}.`,
    );
  }
}
