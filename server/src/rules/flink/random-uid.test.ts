import { describe, test } from "vitest";
import { checkFlink as check } from "../../../../test/support/flink";
import { job, SUM } from "../../../../test/support/flink-uids";

describe("a random uid", () => {
  test.each([
    ["UUID.randomUUID().toString()", "UUID.randomUUID"],
    ['"a" + System.currentTimeMillis()', "System.currentTimeMillis"],
    ['String.format("a-%d", new Random().nextInt())', "Random.nextInt"],
    ["ID", "Math.random"],
  ])("%s", (uid, source) => {
    const body = `${SUM}.uid(
      ${uid});
    //^... warning: comes from ${source}`;
    check(job(body, 'static final String ID = "a" + Math.random();'));
  });

  test("is info on an operator without known state", () => {
    check(
      job(`s.print().uid("" + System.nanoTime());
      //            ^... info: changes on each start`),
    );
  });

  test.each([
    '"a" + k',
    '"a" + new Random(7).nextInt()',
    "UUID.nameUUIDFromBytes(new byte[0]).toString()",
  ])("%s is none", (uid) => void check(job(`${SUM}.uid(${uid});`)));
});
