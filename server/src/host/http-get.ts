// One GET, direct or through a proxy. `fetch` knows no proxies, and refuses some ports, such as the
// 4045 of a host's sixth Spark UI.
import * as http from "node:http";
import * as https from "node:https";
import { isIP } from "node:net";
import { unescape } from "node:querystring";
import { type Duplex, pipeline, type Readable } from "node:stream";
import { connect } from "node:tls";
import { createGunzip } from "node:zlib";
import { hostOf, portOf } from "./proxy";

export interface HttpReply {
  readonly status: number;
  readonly location: string | undefined;
  /** It is unpacked. */
  readonly body: Readable;
}

/** The proxy has answered the request for a tunnel with this status. */
export class TunnelRefused extends Error {
  constructor(readonly status: number) {
    super(`The proxy answered with status ${status}.`);
  }
}

/** The header's value for the user and password of a URL, if it has any. */
export function basicAuthorization({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(`${unescape(username)}:${unescape(password)}`).toString("base64")}`;
}

/** A certificate is checked against `servername`, which would otherwise follow the Host header. */
function endpointOf(url: URL): { host: string; port: string; servername: string } {
  const host = hostOf(url);
  return { host, port: portOf(url), servername: isIP(host) ? "" : host };
}

function requestTo(url: URL, options: http.RequestOptions): http.ClientRequest {
  return (url.protocol === "https:" ? https : http).request({ ...endpointOf(url), ...options });
}

function proxyHeaders(proxy: URL): http.OutgoingHttpHeaders {
  const authorization = basicAuthorization(proxy);
  return authorization ? { "proxy-authorization": authorization } : {};
}

/** The proxy learns only the host and port, since TLS runs from end to end inside the tunnel. */
function tunnelAgent(target: URL, proxy: URL, signal: AbortSignal): https.Agent {
  const path = `${target.hostname}:${portOf(target)}`;
  const headers = { host: path, ...proxyHeaders(proxy) };
  const { host, servername } = endpointOf(target);
  const createConnection = (_: unknown, done: (error: unknown, socket?: Duplex) => void): void => {
    requestTo(proxy, { method: "CONNECT", path, headers, signal })
      .on("error", done)
      .on("connect", ({ statusCode = 0 }, socket) => {
        if (statusCode === 200) {
          done(null, connect({ socket, host, servername }));
        } else {
          socket.destroy();
          done(new TunnelRefused(statusCode));
        }
      })
      .end();
  };
  return Object.assign(new https.Agent(), { createConnection });
}

export function httpGet(
  url: URL,
  given: http.OutgoingHttpHeaders,
  proxy: URL | undefined,
  signal: AbortSignal,
): Promise<HttpReply> {
  const headers = { ...given, host: url.host, "accept-encoding": "gzip" };
  const path = url.pathname + url.search;
  const request =
    proxy && url.protocol === "http:"
      ? requestTo(proxy, {
          path: url.origin + path,
          headers: { ...headers, ...proxyHeaders(proxy) },
          signal,
        })
      : requestTo(url, { path, headers, signal, agent: proxy && tunnelAgent(url, proxy, signal) });
  return new Promise((resolve, reject) => {
    request.on("error", reject).on("response", (response) => {
      const isPacked = response.headers["content-encoding"] === "gzip";
      // A failure of either stream reaches whoever reads the body.
      const body = isPacked ? pipeline(response, createGunzip(), () => undefined) : response;
      resolve({ status: response.statusCode ?? 0, location: response.headers.location, body });
    });
    request.end();
  });
}
