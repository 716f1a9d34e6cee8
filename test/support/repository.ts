// Real git repositories, and a job with state to put in them.
import { execFileSync } from "node:child_process";
import { devNull } from "node:os";
import { pom } from "../lsp/project";

export function git(folder: string, ...args: string[]) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  return execFileSync("git", [...author, ...args], {
    cwd: folder,
    env,
    encoding: "utf8",
    stdio: "pipe",
  });
}

/** Commits all that is in the folder to `main`. */
export function commit(folder: string) {
  git(folder, "init", "-b", "main");
  git(folder, "add", ".");
  git(folder, "commit", "--allow-empty", "-m", "Change");
}

export const TOTAL = "src/main/java/shop/Total.java";
export const COUNTER = "src/main/java/shop/Counter.java";

export const total = (type: string, name = "Total") => `package shop;

// Größe
public class ${name} {
    public ${type} count;
}
`;

export const counter = (held = "Total") => `package shop;

import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.api.common.functions.RichMapFunction;

public class Counter extends RichMapFunction<String, String> {
    public String map(String word) {
        getRuntimeContext().getState(new ValueStateDescriptor<>("total", ${held}.class));
        return word;
    }

    static void wire(DataStream<String> words) {
        words.keyBy(word -> word).map(new Counter()).uid("counter").print();
    }
}
`;

export const STATEFUL = { "pom.xml": pom(), [TOTAL]: total("int"), [COUNTER]: counter() };
