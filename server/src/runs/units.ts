import type { MetricUnit } from "./report";

const SIZES = ["KiB", "MiB", "GiB", "TiB", "PiB"];

/** Formats a size in powers of 1024, as Spark's own pages do. */
export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${Math.round(bytes)} B`;
  let size = bytes / 1024;
  let step = 0;
  for (; size >= 1023.95 && step < SIZES.length - 1; step++) size /= 1024;
  return `${size.toFixed(1)} ${SIZES[step] ?? ""}`;
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 59_950) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  const minutes = Math.round(seconds / 60);
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** A share from 0 to 1 as a percentage, with a decimal only where it has one. */
export function formatShare(share: number): string {
  return `${Math.round(share * 1000) / 10}%`;
}

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

export function formatValue(value: number, unit: MetricUnit): string {
  return { bytes: formatBytes, milliseconds: formatDuration, count: formatCount }[unit](value);
}

/**
 * Formats the change from `a` to `b`, such as `-42%`. It is empty if `a` is zero, since no share of
 * zero tells the change.
 */
export function formatChange(a: number, b: number): string {
  if (a === 0) return "";
  const percent = Math.round(((b - a) / a) * 100);
  return `${percent > 0 ? "+" : ""}${percent}%`;
}
