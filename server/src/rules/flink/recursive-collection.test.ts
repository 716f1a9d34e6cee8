import { expect, test } from "vitest";
import { checkFlink as check } from "../../../../test/support/flink";

test("a list of itself overflows on Flink 2, through another class too", () => {
  const { fix } = check(
    `
    //- Post.java
    public class Post { public List<Reply> replies; DataStream<Post> use() {} }
    //                                     ^^^^^^^ error: Post.replies throws a StackOverflowError on Flink 2.0
    //- Reply.java
    public class Reply { public Post post; }`,
    { flink: "2.0" },
  );
  expect(fix("Leave replies to Kryo")["KryoListTypeInfoFactory.java"]).toContain(
    "return Types.GENERIC(List.class);",
  );
});
