import type { EncoderProblem } from "../../../engines/spark/encoders/problems";
import type { Fix } from "../../fix";
import { mendBean } from "./mend-bean";
import { mendProduct } from "./mend-product";
import { useKryoEncoder } from "./use-kryo-encoder";

/** Returns the fixes for a fault of an encoder. One that keeps the columns comes first. */
export function encoderFixes(problem: EncoderProblem): Fix[] {
  const mend = problem.use.style === "bean" ? mendBean : mendProduct;
  return [...mend(problem), ...useKryoEncoder(problem)];
}
