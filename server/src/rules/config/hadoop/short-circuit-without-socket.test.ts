import { expect, test } from "vitest";
import { check } from "../../../../../test/support/tester";
import { HADOOP_RULES as rules } from ".";

test("short-circuit reads need a socket, from any file of the folder", () => {
  const on = `
    //- hdfs-site.xml
    <configuration><property><name>dfs.client.read.shortcircuit</name><value>true</value></property></configuration>`;
  const marked = `${on}\n    //${" ".repeat(29)}^... error: dfs.domain.socket.path`;
  expect(check(marked, { rules }).fix("Set")["hdfs-site.xml"]).toContain("dn_socket");
  check(
    `${on}
    //- core-site.xml
    <configuration><property><name>dfs.domain.socket.path</name><value>/s</value></property></configuration>`,
    { rules },
  );
});
