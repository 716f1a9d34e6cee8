import { test } from "vitest";
import { check } from "../../../../../test/support/tester";
import { FLINK_RULES } from ".";

const options = { flink: "2.3", rules: FLINK_RULES };

test("a timeout below the default interval, as a number of milliseconds", () => {
  check(
    `
    //- conf/flink-conf.yaml
    jobmanager.rpc.address: master
    heartbeat.timeout: 5000
    #                  ^^^^ error: heartbeat.timeout (5 s) is below heartbeat.interval (10 s by default)
    `,
    { ...options, flink: "1.18" },
  );
});

test("equal values start", () => {
  check("//- conf/config.yaml\nheartbeat.timeout: 1 min\nheartbeat.interval: 60s\n", options);
});
