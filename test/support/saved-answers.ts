// With KRYOLENS_ANSWERS set to a folder, a long oracle run keeps what the engine answered, so that
// a changed rule can be judged again without starting the engine.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * Returns one answer for each question, and passes to `ask` only those that have no saved answer.
 * `context` holds all else that the answers depend on, such as the engine's version.
 */
export async function savedAnswers<Question, Answer>(
  context: unknown,
  questions: readonly Question[],
  ask: (questions: readonly Question[]) => Promise<Answer[]>,
): Promise<Answer[]> {
  const folder = process.env.KRYOLENS_ANSWERS;
  if (!folder) return ask(questions);
  const pathOf = (question: Question) => {
    const hash = createHash("sha256").update(JSON.stringify([context, question]));
    return join(folder, `${hash.digest("hex")}.json`);
  };
  const open = questions.filter((question) => !existsSync(pathOf(question)));
  const answers = open.length > 0 ? await ask(open) : [];
  mkdirSync(folder, { recursive: true });
  open.forEach((question, i) => writeFileSync(pathOf(question), JSON.stringify(answers[i])));
  return questions.map((question) => JSON.parse(readFileSync(pathOf(question), "utf8")));
}
