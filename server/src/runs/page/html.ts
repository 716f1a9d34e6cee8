/** Markup. Only the `html` tag makes it, so a plain string can never pass for it. */
class Html {
  constructor(readonly markup: string) {}
}
export type { Html };

export type Content = Html | string | number | false | undefined | readonly Content[];

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (content === false || content === undefined) return "";
  if (typeof content === "object") return content.map(markupOf).join("");
  return String(content).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** Escapes every value, for text and for quoted attributes. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(
    parts.map((part, i) => part.replace(/\n\s+/g, "\n") + markupOf(values[i])).join(""),
  );
}
