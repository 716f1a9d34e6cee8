export function originOf(url: unknown): string | undefined {
  if (typeof url !== "string" || !URL.canParse(url)) return undefined;
  const { protocol, origin } = new URL(url);
  return protocol === "http:" || protocol === "https:" ? origin : undefined;
}

export function secretName(origin: string): string {
  return `historyToken ${origin}`;
}

/**
 * The environment's token names no server, so it goes only to the origin of `ownServer`, which the
 * user chose. Otherwise a cloned repository could collect it through its settings.
 */
export async function tokenFor(
  origin: string,
  ownServer: unknown,
  secrets: { get(name: string): PromiseLike<string | undefined> },
  environment: NodeJS.ProcessEnv,
): Promise<string | undefined> {
  const stored = await secrets.get(secretName(origin));
  return (
    stored ?? (originOf(ownServer) === origin ? environment.KRYOLENS_HISTORY_TOKEN : undefined)
  );
}
