/**
 * Returns the text of an `.ipynb` file, laid out as Jupyter does it. A string is a code cell, and an
 * object gives a cell's own fields.
 */
export function ipynb(cells: readonly (string | Record<string, unknown>)[], metadata = {}) {
  const written = cells.map((cell) => {
    const { source, ...fields } = typeof cell === "string" ? { source: cell } : cell;
    const lines = String(source).split(/(?<=\n)/);
    return { cell_type: "code", metadata: {}, outputs: [], ...fields, source: lines };
  });
  return `${JSON.stringify({ cells: written, metadata, nbformat: 4, nbformat_minor: 4 }, null, 1)}\n`;
}
