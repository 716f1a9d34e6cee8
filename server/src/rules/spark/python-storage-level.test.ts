import { expect, test } from "vitest";
import { check } from "../../../../test/support/tester";
import { pythonStorageLevel } from "./python-storage-level";

test("only PySpark's class is judged, and the fix drops _SER", () => {
  const fixture = `
    //- job.py
    from pyspark import StorageLevel as Level
    from mine import StorageLevel
    a = Level.MEMORY_ONLY_SER_2
    #         ^^^^^^^^^^^^^^^^^ error: MEMORY_ONLY_2
    b = Level.OFF_HEAP, StorageLevel.MEMORY_ONLY_SER`;
  expect(check(fixture, { rules: [pythonStorageLevel] }).fix("Use")["job.py"]).toContain(
    "a = Level.MEMORY_ONLY_2\n",
  );
});

test("a level that is tried, with another to fall back on, draws nothing", () => {
  const job = (handler: string, mark = "") => `//- job.py
from pyspark import StorageLevel
try:
    level = StorageLevel.MEMORY_ONLY_SER${mark}
except Exception:
    ${handler}`;
  check(job("level = StorageLevel.DISK_ONLY"), { rules: [pythonStorageLevel] });
  check(job("raise", "\n#                        ^^^^^^^^^^^^^^^ error: AttributeError"), {
    rules: [pythonStorageLevel],
  });
});
