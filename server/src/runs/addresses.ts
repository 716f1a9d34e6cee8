// What an address that was copied from a page of Spark's UI says of the server and of the run.

const TAB =
  /\/(?:jobs(?:\/job)?|stages(?:\/stage|\/pool)?|storage(?:\/rdd)?|environment|executors(?:\/threadDump)?|SQL(?:\/execution)?|streaming(?:\/batch)?|StreamingQuery(?:\/statistics)?|index\.html)$/;
const APPLICATION = /\/history\/([^/]+(?:\/\d+)?)$/;

function partsOf({ pathname }: URL): { prefix: string; run?: string } {
  const path = pathname.replace(/\/+$/, "");
  const api = /\/api\/v1(?:\/|$)/.exec(path);
  if (api) return { prefix: path.slice(0, api.index) };
  const page = path.replace(TAB, "");
  const application = APPLICATION.exec(page);
  const run = application?.[1];
  // A gateway's own prefix may be `/history/spark`.
  const isRun = run !== undefined && (page !== path || /\d{4}/.test(run));
  return application && isRun
    ? { prefix: page.slice(0, application.index), run }
    : { prefix: page };
}

/** The server's address with its path prefix, and no credentials, page, query or final slash. */
export function serverAddress(url: URL): string {
  return url.origin + partsOf(url).prefix;
}

/** The run whose page is at this address, as `ID` or `ID/ATTEMPT`, still percent-encoded. */
export function runInAddress(url: URL): string | undefined {
  return partsOf(url).run;
}
