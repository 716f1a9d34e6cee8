import { expect, test } from "vitest";
import { toolkit } from "../../../../test/support/tester";
import { isSubtype } from "../symbols/hierarchy";
import { classType } from "../symbols/types";
import { libraryOf } from "./library";

test.each([
  ["com.alibaba.fastjson.JSONObject", "java.io.Serializable"],
  ["com.alibaba.fastjson2.JSONObject", "java.util.LinkedHashMap"],
  ["com.google.gson.JsonObject", "com.google.gson.JsonElement"],
  ["com.google.common.collect.ArrayListMultimap", "java.io.Serializable"],
  ["org.apache.hadoop.conf.Configuration", "org.apache.hadoop.io.Writable"],
  ["cn.hutool.json.JSONObject", "java.util.Map"],
  ["org.bson.Document", "java.io.Serializable"],
  ["org.apache.commons.lang3.tuple.ImmutablePair", "java.util.Map$Entry"],
  ["org.apache.log4j.Logger", "org.apache.log4j.Category"],
  [
    "com.ververica.cdc.debezium.JsonDebeziumDeserializationSchema",
    "org.apache.flink.api.java.typeutils.ResultTypeQueryable",
  ],
])("knows that %s is a %s", (name, supertype) => {
  const symbol = libraryOf(toolkit, () => "1.20").find(name);
  expect(symbol && isSubtype(classType(symbol), supertype)).toBe(true);
});

test("reads a library's file only when one of its classes is named", () => {
  const read: string[] = [];
  const data = (path: string): string => {
    read.push(path);
    return toolkit.data(path);
  };
  const library = libraryOf({ ...toolkit, data }, () => "1.20");
  const signatureFiles = (): string[] => read.filter((path) => path.endsWith(".txt"));
  library.find("java.lang.String");
  library.hasPackage("com.example");
  expect(signatureFiles()).toEqual(["library/jdk.txt"]);
  library.find("com.google.gson.Gson");
  expect(signatureFiles()).toEqual(["library/jdk.txt", "library/gson.txt"]);
});
