// The forms of SET that Flink refuses or misreads. It takes `SET 'key' = 'value'` by its grammar,
// and a bare key by a pattern, which wants a value that is in single quotes or has no space.
import type { Span } from "../../base/text";
import { isTemplated, type SqlToken } from "./tokens";

export interface SetFault extends Span {
  readonly cause:
    | "unquoted-value"
    | "spaced-value"
    | "no-equals"
    | "no-semicolon"
    | "several-pairs"
    | "quoted-key"
    | "quoted-value";
  /** Without any quotes, like the value. */
  readonly key: string;
  readonly value: string;
  readonly repair?: Span & { readonly text: string };
}

const STATEMENT_START = /^(?:SET|RESET|CREATE|INSERT|SELECT|USE|DROP|ALTER|EXECUTE|BEGIN|ADD)$/;
const PARTS = /^('[^']*'|"[^"]*"|`[^`]*`|[\w.-]+)\s*(=?)\s*([^]*)$/;

function unquoted(text: string): string {
  return text.replace(/^(["'`])([^]*)\1$/, "$2");
}

function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** Judges what follows a value in single quotes. */
function faultAfter(key: string, [value, next]: readonly SqlToken[]): SetFault | undefined {
  if (!value || !next || value.text.includes("\n")) return undefined;
  const { start, end, text } = value;
  if (next.code === ",")
    return { cause: "several-pairs", key, value: text, start: next.start, end: next.end };
  const repair = { start: end, end, text: ";" };
  return STATEMENT_START.test(next.code)
    ? { cause: "no-semicolon", key, value: text, start, end, repair }
    : undefined;
}

/** `tokens` are those after SET, up to a semicolon. */
function faultIn(sql: string, tokens: readonly SqlToken[]): SetFault | undefined {
  const [start = 0, end = 0] = [tokens[0]?.start, tokens.at(-1)?.end];
  const [, writtenKey = "", equals, written = ""] = PARTS.exec(sql.slice(start, end)) ?? [];
  const [key, value] = [unquoted(writtenKey), unquoted(written)];
  if (!/^[\w-]+\.[\w.-]+(?:\s*=.*)?$/.test(key) || key.startsWith("spark.")) return undefined;
  const valueSpan = { start: end - written.length, end };
  if (equals && written.startsWith("'") && /^['\w]/.test(writtenKey))
    return faultAfter(
      key,
      tokens.filter((token) => token.start >= valueSpan.start),
    );
  if (isTemplated(key + written) || /[\r\n]|--|\/\*/.test(written)) return undefined;
  if (!equals) return { cause: "no-equals", key, value, start, end };
  if (written === "") return undefined;
  const canRepair = !value.includes("'") && !written.startsWith("=");
  const at = (cause: SetFault["cause"], span: Span, from: number, text: string): SetFault => {
    const repair = canRepair ? { start: from, end, text } : undefined;
    return { cause, key, value, ...span, repair };
  };
  const pair = `${literal(key)} = ${literal(value)}`;
  if (writtenKey.startsWith("'"))
    return at("unquoted-value", valueSpan, valueSpan.start, literal(value));
  if (/\s/.test(written) && !written.startsWith("'"))
    return at("spaced-value", valueSpan, start, pair);
  if (key !== writtenKey)
    return at("quoted-key", { start, end: start + writtenKey.length }, start, pair);
  return value === written ? undefined : at("quoted-value", valueSpan, start, pair);
}

/** A last statement without its semicolon may still be being typed, so it needs a whole pair. */
export function setFaultsIn(sql: string, tokens: readonly SqlToken[]): SetFault[] {
  const faults: SetFault[] = [];
  for (let start = 0, end = 0; start < tokens.length; start = ++end) {
    while (end < tokens.length && tokens[end]?.code !== ";") end++;
    const fault =
      tokens[start]?.code === "SET" ? faultIn(sql, tokens.slice(start + 1, end)) : undefined;
    if (fault && (end < tokens.length || !fault.cause.startsWith("no-"))) faults.push(fault);
  }
  return faults;
}
