import { expect, test } from "vitest";
import { workspaceOf } from "../../../test/support/tester";
import { fileOfCallSite } from "./call-sites";

const PROJECT = `
  //- shop/Job.scala
  package com.acme
  package shop
  object Job
  //- bank/Job.scala
  /* Moved from package com.acme.shop */
  package com.acme.bank
  object Job
  //- Orders.java
  class Orders {}
  //- v1/Twin.java
  package a; class Twin {}
  //- v2/Twin.java
  package a; class Twin {}
  //- etl.py
  rdd.count()
`;

test.each([
  ["Job.scala", 3, "com.acme.shop.Job$", "shop/Job.scala"],
  ["Job.scala", 3, "com.acme.bank.Job$Inner$$anon$1", "bank/Job.scala"],
  ["Job.scala", 3, "com.acme.bank.Job$package$", "bank/Job.scala"],
  ["Orders.java", 1, "Orders$Order", "Orders.java"],
  ["Orders.java", 1, undefined, "Orders.java"],
  ["etl.py", 1, undefined, "etl.py"],
  ["Job.scala", 3, undefined, undefined],
  ["Twin.java", 1, "a.Twin", undefined],
  ["Orders.java", 1, "library.Orders", undefined],
  ["Orders.java", 40, "Orders", undefined],
  ["Orders.java", 0, "Orders", undefined],
  ["ers.java", 1, undefined, undefined],
])("%s:%i of %s is in %s", (file, line, className, path) => {
  for (const eol of ["\n", "\r\n"]) {
    expect(fileOfCallSite(workspaceOf(PROJECT, { eol }), { file, line, className })?.path).toBe(
      path && `/project/${path}`,
    );
  }
});
