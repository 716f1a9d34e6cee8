// The proxy that the environment names for an address, by the conventions of curl.
import { BlockList, isIP } from "node:net";

export interface ProxyChoice {
  /** The variable that names the proxy. */
  readonly variable: string;
  /** Undefined if the variable holds no http or https URL. */
  readonly url: URL | undefined;
}

/** A URL's host as a socket takes it, which is without the brackets of an IPv6 address. */
export function hostOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, "");
}

export function portOf({ port, protocol }: URL): string {
  return port || (protocol === "https:" ? "443" : "80");
}

function isInSubnet(host: string, network: string, bits: number): boolean {
  const version = isIP(network);
  if (version === 0 || isIP(host) !== version || bits > (version === 4 ? 32 : 128)) return false;
  const family = version === 4 ? "ipv4" : "ipv6";
  const subnet = new BlockList();
  subnet.addSubnet(network, bits, family);
  return subnet.check(host, family);
}

/** An entry of `NO_PROXY` is `*`, a subnet, or a host or domain with an optional port. */
function exempts(entry: string, target: URL): boolean {
  const host = hostOf(target);
  if (entry === "*" || entry === host) return true;
  const [, network, bits] = /^(.+)\/(\d+)$/.exec(entry) ?? [];
  if (network) return isInSubnet(host, network, Number(bits));
  const [, name = "", port] = /^\*?\.?(.+?)(?::(\d+))?$/.exec(entry) ?? [];
  const isNamed = target.hostname === name || (isIP(host) === 0 && host.endsWith(`.${name}`));
  return isNamed && (port === undefined || port === portOf(target));
}

export function proxyFor(target: URL, environment: NodeJS.ProcessEnv): ProxyChoice | undefined {
  const firstSet = (...names: string[]): string | undefined =>
    names.flatMap((name) => [name, name.toUpperCase()]).find((name) => environment[name]?.trim());
  const variable = firstSet(`${target.protocol.slice(0, -1)}_proxy`, "all_proxy");
  if (!variable) return undefined;
  const exempt = environment[firstSet("no_proxy") ?? "no_proxy"]?.toLowerCase().match(/[^\s,]+/g);
  if (exempt?.some((entry) => exempts(entry, target))) return undefined;
  const value = environment[variable]?.trim() ?? "";
  const text = value.includes("://") ? value : `http://${value}`;
  // An unescaped slash in a password would make a host of the user's name.
  const isUsable = /^https?:\/\/[^/?#]+\/?$/i.test(text) && URL.canParse(text);
  return { variable, url: isUsable ? new URL(text) : undefined };
}
