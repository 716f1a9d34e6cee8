/** A directed graph that is searched from many of its nodes. It numbers them to do that quickly. */
export class Graph<Node> {
  private readonly numbers: ReadonlyMap<Node, number>;

  private constructor(
    private readonly nodes: readonly Node[],
    private readonly edges: readonly (readonly number[])[],
  ) {
    this.numbers = numbered(nodes);
  }

  static of<Node>(nodes: readonly Node[], next: (node: Node) => readonly Node[]): Graph<Node> {
    const numbers = numbered(nodes);
    const edgesFrom = (node: Node): number[] =>
      next(node)
        .map((each) => numbers.get(each))
        .filter((number) => number !== undefined);
    return new Graph(nodes, nodes.map(edgesFrom));
  }

  /** Returns the graph with each edge turned round. */
  reversed(): Graph<Node> {
    const edges = this.nodes.map((): number[] => []);
    this.edges.forEach((targets, source) => {
      for (const target of targets) edges[target]?.push(source);
    });
    return new Graph(this.nodes, edges);
  }

  /** Returns the same graph with another node in place of each. */
  map<Other>(replace: (node: Node) => Other): Graph<Other> {
    return new Graph(this.nodes.map(replace), this.edges);
  }

  hasEdgeFrom(node: Node): boolean {
    return (this.edges[this.numbers.get(node) ?? -1]?.length ?? 0) > 0;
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

function numbered<Node>(nodes: readonly Node[]): Map<Node, number> {
  return new Map(nodes.map((node, number) => [node, number]));
}
