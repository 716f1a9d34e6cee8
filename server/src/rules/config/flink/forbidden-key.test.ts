import { test } from "vitest";
import { check } from "../../../../../test/support/tester";
import { forbiddenKey } from "./forbidden-key";

test("a deployment may not name its cluster, and a session job may", () => {
  check(
    `
    //- orders.yaml
    kind: FlinkBlueGreenDeployment
    spec:
      template:
        spec:
          flinkConfiguration:
            kubernetes.namespace: shop
    #       ^^^^^^^^^^^^^^^^^^^^ error: forbids kubernetes.namespace
    ---
    kind: FlinkSessionJob
    spec:
      flinkConfiguration:
        kubernetes.cluster-id: orders
    `,
    { flink: "1.20", rules: [forbiddenKey] },
  );
});
