/**
 * A notification turns `[label](command:...)` into a link, and a message may quote a server or a
 * file's name.
 */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}
