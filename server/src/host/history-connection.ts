// Requests to one History Server, and to no other address. No message quotes a reply, a token or
// the address as it was given.
import type { ZodType } from "zod";
import { serverAddress } from "../runs/addresses";
import { formatBytes, formatDuration } from "../runs/units";
import { basicAuthorization, httpGet, type HttpReply, TunnelRefused } from "./http-get";
import { type ProxyChoice, proxyFor } from "./proxy";

/** Its message is one line that says what to do next, is fit to show, and holds no credentials. */
export class HistoryError extends Error {
  constructor(
    message: string,
    /** What is most likely to help, so that a front can offer it. */
    readonly remedy: "address" | "token" | "patience" | "run" = "address",
    readonly status?: number,
  ) {
    super(message);
  }
}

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

const CHECK_ADDRESS =
  "Check that the address is that of a Spark History Server, with its path prefix.";

/** By the code of Node's error: what happened, and what to do. */
const NETWORK_FAILURES: readonly [RegExp, string][] = [
  [
    /^ECONNREFUSED$/,
    "the connection was refused. Check the host and port, and that the server is running.",
  ],
  [
    /^(ECONNRESET|EPIPE)$/,
    "the connection was cut. Check whether the address needs https, and try again.",
  ],
  [
    /^(ETIMEDOUT|E(HOST|NET)UNREACH)$/,
    "the host does not answer. Check your network or VPN, or name a proxy in HTTPS_PROXY or HTTP_PROXY.",
  ],
  [
    /^(ENOTFOUND|EAI_AGAIN)$/,
    "there is no such host. Check its spelling, and your network or VPN.",
  ],
  [
    /^(EPROTO|ERR_SSL_)/,
    "TLS could not be set up. Check whether the address needs http in place of https.",
  ],
  [/ALTNAME/, "its certificate is for another host. Use the name that the certificate has."],
  [
    /^CERT_(HAS_EXPIRED|NOT_YET_VALID)$/,
    "its certificate is out of date. Have it renewed, or check this machine's clock.",
  ],
  [
    /CERT|^UNABLE_TO_/,
    "its certificate is not trusted. Name your certificate authority's file in NODE_EXTRA_CA_CERTS.",
  ],
  [/^HPE_/, "it does not speak HTTP. Check the port: a History Server has 18080 by default."],
];

function networkFailure(error: unknown): string {
  const { code = "the request failed" } = error as { code?: string };
  const known = NETWORK_FAILURES.find(([pattern]) => pattern.test(code));
  return known?.[1] ?? `${code}. Check that the address opens in a browser.`;
}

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

function authorizationOf(url: URL, token = ""): string | undefined {
  if (/[^!-~]/.test(token.trim()))
    throw new HistoryError(
      "The token has a space, or a character that a header cannot hold. Give the token alone.",
      "token",
    );
  if (token.trim()) return `Bearer ${token.trim()}`;
  return basicAuthorization(url);
}

export class HistoryConnection {
  readonly #origin: string;
  /** The address to show and to build on: no credentials, query or trailing slash. */
  readonly #server: string;
  readonly #authorization: string | undefined;
  readonly #proxy: ProxyChoice | undefined;
  readonly #timeout: number;
  readonly #signal: AbortSignal | undefined;

  constructor({ server, token, timeout = DEFAULT_TIMEOUT, signal }: HistoryOptions) {
    const url = parseServer(server);
    this.#origin = url.origin;
    this.#server = serverAddress(url);
    this.#proxy = proxyFor(url, process.env);
    if (this.#proxy && !this.#proxy.url)
      throw new HistoryError(
        `${this.#proxy.variable} must be an http:// or https:// URL. Correct it, or add the server's host to NO_PROXY.`,
      );
    this.#authorization = authorizationOf(url, token);
    this.#timeout = timeout;
    this.#signal = signal;
  }

  /** `path` is under `/api/v1/`. `subject` names what it holds, as in "application app-1". */
  async get<T>(path: string, schema: ZodType<T>, subject: string): Promise<T> {
    const timeout = AbortSignal.timeout(this.#timeout);
    const signal = AbortSignal.any([timeout, ...(this.#signal ? [this.#signal] : [])]);
    let response: HttpReply | undefined;
    try {
      response = await this.#follow(new URL(`${this.#server}/api/v1/${path}`), signal);
      if (response.status >= 300) throw this.#refusal(response.status, subject);
      return this.#parse(await this.#read(response), schema, subject);
    } catch (error) {
      // This frees the connection of a reply that was not read to its end.
      response?.body.destroy();
      this.#signal?.throwIfAborted();
      if (error instanceof HistoryError) throw error;
      if (error instanceof TunnelRefused) throw this.#proxyRefusal(error.status);
      if (timeout.aborted) {
        const advice =
          "Try again, since the first request for a run waits while its log is replayed.";
        throw this.error(
          `did not answer within ${formatDuration(this.#timeout)}. ${advice}${this.#proxyAdvice()}`,
          "patience",
        );
      }
      throw this.error(`cannot be reached: ${networkFailure(error)}${this.#proxyAdvice()}`);
    }
  }

  /** Does what `get` does, for something that a server or a run may not have or fail to render. */
  async find<T>(path: string, schema: ZodType<T>, subject: string): Promise<T | undefined> {
    try {
      return await this.get(path, schema, subject);
    } catch (error) {
      if (error instanceof HistoryError && [404, 500].includes(error.status ?? 0)) return undefined;
      throw error;
    }
  }

  /** An error that says what the server did. */
  error(predicate: string, remedy?: HistoryError["remedy"], status?: number): HistoryError {
    return new HistoryError(`${this.#server} ${predicate}`, remedy, status);
  }

  #proxyAdvice(): string {
    if (!this.#proxy?.url) return "";
    const { url, variable } = this.#proxy;
    return ` The request went to the proxy ${url.origin}: check ${variable}, or add the server's host to NO_PROXY.`;
  }

  #proxyRefusal(status: number): HistoryError {
    const advice = status === 407 ? " Put the proxy's user and password in its URL." : "";
    return this.error(
      `cannot be reached: the proxy refused (${status}).${advice}${this.#proxyAdvice()}`,
    );
  }

  async #follow(first: URL, signal: AbortSignal): Promise<HttpReply> {
    const headers = {
      accept: "application/json",
      ...(this.#authorization && { authorization: this.#authorization }),
    };
    let url = first;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const response = await httpGet(url, headers, this.#proxy?.url, signal);
      const { location } = response;
      if (
        !REDIRECTS.includes(response.status) ||
        location === undefined ||
        !URL.canParse(location, url.href)
      )
        return response;
      response.body.destroy();
      url = new URL(location, url);
      if (url.origin !== this.#origin) {
        throw this.error(
          `redirects to another origin, ${url.origin}, which is not followed. Give that address, or a token.`,
          "token",
        );
      }
    }
    throw this.error(
      `redirects more than ${MAX_REDIRECTS} times. It may want a login: give a token.`,
      "token",
    );
  }

  #refusal(status: number, subject: string): HistoryError {
    if (status === 407) return this.#proxyRefusal(status);
    if (status === 401) {
      const predicate = this.#authorization
        ? "refused the credentials (401). Give a token that is valid and has not expired."
        : "needs a token (401). Give one, or put a user and password in the address.";
      return this.error(predicate, "token");
    }
    if (status === 403)
      return this.error(
        `denies access to the ${subject} (403). Give the token of a user who may view it.${this.#proxyAdvice()}`,
        "token",
      );
    if (status === 404)
      return this.error(
        `has no ${subject} (404). Check the address with its path prefix, and any id.`,
        "address",
        status,
      );
    const advice =
      status >= 500 || status === 429 ? "Try again later, or see the server's log." : CHECK_ADDRESS;
    return this.error(
      `answered with status ${status} when asked for the ${subject}. ${advice}${this.#proxyAdvice()}`,
      "address",
      status,
    );
  }

  async #read({ body }: HttpReply): Promise<string> {
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of body as AsyncIterable<Uint8Array>) {
      size += chunk.length;
      if (size > MAX_REPLY_BYTES)
        throw this.error(
          `sent a reply of more than ${formatBytes(MAX_REPLY_BYTES)}. Ask for fewer applications, or lower its spark.ui.retainedStages.`,
        );
      chunks.push(chunk);
    }
    return new TextDecoder().decode(Buffer.concat(chunks));
  }

  #parse<T>(text: string, schema: ZodType<T>, subject: string): T {
    if (text.trimStart().startsWith("<")) {
      throw this.error(
        "answered with an HTML page, not JSON. Check the path prefix, or give a token if that is a login page.",
        "token",
      );
    }
    let json: unknown;
    try {
      json = JSON.parse(text);
    } catch {
      throw this.error(`answered with text that is not JSON. ${CHECK_ADDRESS}`);
    }
    const { success, data, error } = schema.safeParse(json);
    if (success) return data;
    const field = error.issues[0]?.path.findLast((part) => typeof part === "string");
    throw this.error(
      `did not send the ${subject} as Spark does${field ? `: ${field} is missing or wrong` : ""}. ${CHECK_ADDRESS}`,
    );
  }
}
