// Makes what a check reads besides its code and the committed data. The build and the tests call it.
import { copyGrammars } from "./grammars";
import { parsePrelude } from "./prelude";

export default async function makeResources(): Promise<void> {
  copyGrammars();
  await parsePrelude();
}
