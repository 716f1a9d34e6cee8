// A small Flink project for the protocol and editor tests.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const CLICK = "src/main/java/shop/Click.java";
export const JOB = "src/main/java/shop/Job.java";

export const pom = (version = "1.20.1") => `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId>
  <artifactId>clicks</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-streaming-java</artifactId>
      <version>${version}</version>
    </dependency>
  </dependencies>
</project>
`;

/** Kryo, for want of an empty constructor. */
export const click = `package shop;

public class Click {
    public String page;
    public long at;

    public Click(String page, long at) {
        this.page = page;
        this.at = at;
    }
}
`;

export const job = (element = "Click") => `package shop;

import org.apache.flink.streaming.api.datastream.DataStream;

public class Job {
    void report(DataStream<${element}> clicks) {
        clicks.print();
    }
}
`;

export const LAST_CLICK = "src/main/java/shop/LastClick.java";

/** Keeps a `Click` in state. */
export const lastClick = `package shop;

import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.ValueStateDescriptor;

public class LastClick extends RichMapFunction<Click, Click> {
    public Click map(Click click) throws Exception {
        getRuntimeContext().getState(new ValueStateDescriptor<>("last", Click.class)).update(click);
        return click;
    }
}
`;

export const PROJECT = { "pom.xml": pom(), [CLICK]: click, [JOB]: job() };

export function writeFiles(folder: string, files: Record<string, string | Buffer>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}
