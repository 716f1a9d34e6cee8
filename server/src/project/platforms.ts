// Which managed platform a file runs on. Each has a build of Spark of its own, with more keys and
// values.
import { posix } from "node:path";
import { memo, memoBy, sameItems } from "../base/memo";
import { fileIn } from "./builds/build";
import { classPathOf, moduleAt, moduleFolderAt } from "./modules";
import { writtenFileOf } from "./notebooks";
import { DATABRICKS_BUNDLE_FILES, foldersFrom } from "./paths";
import type { SourceFile, Workspace } from "./workspace";

export type Platform = "Databricks" | "EMR" | "Glue" | "Dataproc";

/**
 * What only a file for the platform holds: its header, its API, its keys, its commands or its
 * images.
 */
const MARKS: readonly (readonly [Platform, RegExp])[] = [
  [
    "Databricks",
    /Databricks notebook source|\bvnd\.databricks\.|\bdbutils\b|\bspark\.databricks\.|\bdbfs:\/|\b(?:from|import) +(?:com\.)?databricks\.(?:connect|sdk)\b|^import dlt\b|\bdatabricks[-_](?:connect|dlt)\b/m,
  ],
  ["Databricks", /\b(?:new_cluster|job_clusters|spark_version)\b"?\s*[:={]|"databricks_\w+"/],
  ["EMR", /"aws_emr\w+"|\bAWS::EMR|\b[cC]lassification"?\s*[:=]|\b[sS]parkSubmitParameters\b/],
  ["Glue", /"aws_glue_job"|\bAWS::Glue::|\bglueetl\b/],
  ["Dataproc", /"google_dataproc_\w+"|\bspark:spark\./],
  ["Glue", /\bawsglue\b|\bGlueContext\b|\baws glue \w|\bspark\.glue\.|%glue_version\b/],
  ["EMR", /\bemr-(?:serverless|containers|\d+\.\d+\.\d)|\baws emr \w|\bspark\.(?:sql\.)?emr\./],
  ["Dataproc", /\bspark\.dataproc\.|\bgcloud (?:beta )?dataproc\b|\bdataproc_spark_connect\b/],
];

const LIBRARIES: readonly (readonly [Platform, RegExp])[] = [
  ["Databricks", /^com\.databricks:(?:dbutils-api|databricks-(?:connect|dbutils))/],
  ["Glue", /^com\.amazonaws:AWSGlueETL/],
];

/** A mark only ever silences a finding, so one in a comment counts too. */
const markedIn = memo(
  (file: SourceFile) => [
    ...new Set(MARKS.filter(([, mark]) => mark.test(file.text)).map(([platform]) => platform)),
  ],
  {
    same: sameItems,
  },
);

const platformsAround = memoBy(
  (workspace: Workspace, folder: string): Platform[] => {
    const above = (...names: string[]): SourceFile[] =>
      [...foldersFrom(folder)].flatMap((each) =>
        names.flatMap((name) => fileIn(workspace, each, name) ?? []),
      );
    const libraries = classPathOf(workspace, moduleFolderAt(workspace, folder))
      .flatMap((each) => moduleAt(workspace, each)?.dependencies ?? [])
      .map(({ group, artifact }) => `${group}:${artifact}`);
    return [
      ...above(...DATABRICKS_BUNDLE_FILES).map((): Platform => "Databricks"),
      ...above("requirements.txt", "requirements-dev.txt", "pyproject.toml").flatMap(markedIn),
      ...LIBRARIES.filter(([, name]) => libraries.some((each) => name.test(each))).map(
        ([platform]) => platform,
      ),
    ];
  },
  { same: sameItems },
);

/** The platforms that a file names itself, or that its bundle, requirements or build name. */
export function platformsOf(file: SourceFile): Platform[] {
  return [
    ...markedIn(writtenFileOf(file)),
    ...platformsAround(file.workspace, posix.dirname(file.path)),
  ];
}
