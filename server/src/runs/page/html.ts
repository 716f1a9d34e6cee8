/** Markup. Only the `html` tag makes it, so a plain string can never pass for it. */
class Html {
  constructor(readonly markup: string) {}
}
export type { Html };

export type HtmlContent = Html | string | number | false | undefined | readonly HtmlContent[];

function markupOf(content: HtmlContent): string {
  if (content instanceof Html) return content.markup;
  if (content === false || content === undefined) return "";
  if (typeof content === "object") return content.map(markupOf).join("");
  return String(content).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** Escapes every value, for text and for quoted attributes. */
export function html(parts: TemplateStringsArray, ...values: HtmlContent[]): Html {
  return new Html(
    parts.map((part, i) => part.replace(/\n\s+/g, "\n") + markupOf(values[i])).join(""),
  );
}
