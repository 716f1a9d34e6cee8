/** A directed graph that is searched from many of its nodes. It numbers them to do that quickly. */
export class Graph<Node> {
  private readonly numbers: ReadonlyMap<Node, number>;
  private readonly edges: readonly (readonly number[])[];

  constructor(
    private readonly nodes: readonly Node[],
    next: (node: Node) => readonly Node[],
  ) {
    this.numbers = new Map(nodes.map((node, number) => [node, number]));
    this.edges = nodes.map((node) => next(node).flatMap((each) => this.numbers.get(each) ?? []));
  }

  /** Returns a node and all that it leads to, the nearest first. No path goes on past an end. */
  reachableFrom(start: Node, isEnd?: (node: Node) => boolean): Node[] {
    const first = this.numbers.get(start);
    if (first === undefined) return [start];
    const found: Node[] = [];
    const isSeen = new Uint8Array(this.nodes.length).fill(1, first, first + 1);
    const pending = [first];
    for (const number of pending) {
      const node = this.nodes[number] as Node;
      found.push(node);
      if (isEnd?.(node)) continue;
      for (const next of this.edges[number] ?? []) {
        if (isSeen[next] === 0) pending.push(next);
        isSeen[next] = 1;
      }
    }
    return found;
  }
}
