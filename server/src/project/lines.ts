import { Lines } from "../base/lines";
import { memo } from "../base/memo";
import type { SourceFile } from "./workspace";

export const linesOf = memo((file: SourceFile) => new Lines(file.text));
