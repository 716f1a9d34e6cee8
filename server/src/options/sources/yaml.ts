// Flink's two files, and the YAML of deployments that holds settings.
import { filledPath } from "../../documents/kinds";
import { NOTHING, type Source } from "../setting";
import { whole } from "./files/building";
import { cdcCompletionContextAt, isCdcPipeline, readCdcPipeline } from "./files/cdc-pipelines";
import { deploymentCompletionContextAt, isDeployment, readDeployment } from "./files/deployments";
import { isFlinkConfig, isStarted } from "./files/flink-files";
import { readFlinkLines } from "./files/flink-lines";
import { readFlinkYaml } from "./files/flink-yaml";
import { parentsAt, completionContextInLine } from "./files/outline";
import { mask } from "../../documents/templates";

export const yamlSource: Source = {
  read(file) {
    if (filledPath(file.path).endsWith("/flink-conf.yaml"))
      return readFlinkLines(file, mask(file.text), whole(file), "flink-conf.yaml");
    if (isCdcPipeline(file)) return readCdcPipeline(file);
    if (isFlinkConfig(file)) return readFlinkYaml(file, mask(file.text), whole(file));
    return isDeployment(file) ? readDeployment(file) : NOTHING;
  },
  completionContextAt(file, offset) {
    const { path, text } = file;
    if (filledPath(path).endsWith("/flink-conf.yaml"))
      return completionContextInLine(text, offset, { schema: "flink", medium: "flink-conf.yaml" });
    if (isCdcPipeline(file)) return cdcCompletionContextAt(file, offset);
    if (!isFlinkConfig(file) && !isStarted(file))
      return isDeployment(file) ? deploymentCompletionContextAt(file, offset) : undefined;
    return completionContextInLine(
      text,
      offset,
      { schema: "flink", medium: "config.yaml" },
      parentsAt(text, whole(file), offset),
    );
  },
};
