// Classes `Item` with parents that are not Serializable, sent as elements or captured by a
// function.
import type { Random } from "../../shapes/random";
import type { Language, Probe } from "./probes";

export interface HierarchyProbe extends Probe {
  /** No fix can make the class arrive whole. */
  isHopeless: boolean;
}

/**
 * `Item` is built from `n`, and shows its state with `show()`. `MARK` makes it Serializable or not,
 * `NOTE` is a comment or nothing, and what follows `|` sets up an `item`. Those that start with `=`
 * are always Serializable, and those with `!` have no fix.
 */
const SHAPES: Record<Language, Record<string, string>> = {
  java: {
    "no parent":
      'class Item MARK NOTE{ int id; Item(int n) { id = n; } String show() { return "" + id; } }',
    "set by the child":
      'abstract class Row NOTE{ long id; }\nclass Item extends Row MARK NOTE{ Item(int n) { id = n; } String show() { return "" + id; } }',
    "set from outside":
      'class Row { long id; }\nclass Item extends Row MARK { Item(int n) {} String show() { return "" + id; } }|item.id = n;',
    setter:
      'class Row { private int id; void setId(int id) { this.id = id; } int id() { return id; } }\nclass Item extends Row MARK { Item(int n) {} String show() { return "" + id(); } }|item.setId(n);',
    "two constructors":
      'class Row { final int id; Row() { this(0); } Row(int id) { this.id = id; } }\nclass Item extends Row MARK { Item(int n) { super(n); } String show() { return "" + id; } }',
    "no constructor":
      'class Row<T> implements Cloneable NOTE{ final T id; Row(T id) { this.id = id; } }\nclass Item extends Row<Integer> MARK { Item(int n) { super(n); } String show() { return "" + id; } }',
    "private constructor":
      'class Row { private Row() {} Row(int n) {} }\nclass Item extends Row MARK { Item(int n) { super(n); } String show() { return "item"; } }',
    grandparent:
      'class Top { final List<Integer> ids = new ArrayList<>(); }\nclass Row extends Top {}\nclass Item extends Row MARK { Item(int n) { ids.add(n); } String show() { return "" + ids; } }',
    "class of a field":
      'class Tag { int id; }\nclass Row { Tag tag; }\nclass Item extends Row { Item(int n) { tag = new Tag(); tag.id = n; } String show() { return "" + tag.id; } }',
    "parent with a thread":
      '!class Row { int id; final Thread worker = new Thread(); }\nclass Item extends Row MARK { Item(int n) { id = n; } String show() { return "" + id; } }',
    "same values":
      '=class Row { final String kind; int size = 4; Row() { this("row"); } Row(String kind) { this.kind = kind; } }\nclass Item extends Row MARK { Item(int n) { super("row"); size = 4; } String show() { return kind + size; } }',
    "never read":
      '=class Row { int id; }\nclass Item extends Row MARK { Item(int n) { id = n; } String show() { return "item"; } }',
    cache:
      '=class Row { String text; String text() { if (text == null) text = "row"; return text; } }\nclass Item extends Row MARK { Item(int n) {} String show() { return text(); } }|item.text();',
    readObject:
      '=class Row { int id; }\nclass Item extends Row MARK { Item(int n) { id = n; } String show() { return "" + id; }\n  private void writeObject(java.io.ObjectOutputStream out) throws java.io.IOException { out.writeInt(id); }\n  private void readObject(java.io.ObjectInputStream in) throws java.io.IOException { id = in.readInt(); } }',
    "readObject without a constructor":
      '=class Row { Row(int n) {} }\nclass Item extends Row MARK { Item(int n) { super(n); } String show() { return "item"; }\n  private void readObject(java.io.ObjectInputStream in) {} }',
    Externalizable:
      'class Row { int id; Row(int id) { this.id = id; } }\nclass Item extends Row implements java.io.Externalizable { public Item() { super(0); } Item(int n) { super(n); } String show() { return "" + id; }\n  public void writeExternal(java.io.ObjectOutput out) throws java.io.IOException { out.writeInt(id); }\n  public void readExternal(java.io.ObjectInput in) throws java.io.IOException { id = in.readInt(); } }',
    writeReplace:
      '=class Row { int id; Row(int id) { this.id = id; } }\nclass Form implements java.io.Serializable { int id; Object readResolve() { return new Item(id); } }\nclass Item extends Row MARK { Item(int n) { super(n); } String show() { return "" + id; }\n  Object writeReplace() { Form form = new Form(); form.id = id; return form; } }',
  },
  scala: {
    "set by the child":
      'class Row NOTE{ var id: String = null }\nclass Item(n: Int) extends Row MARK NOTE{ id = "I" + n; def show() = id }',
    "set from outside":
      'class Row { var id = 0 }\nclass Item(n: Int) extends Row MARK { def show() = "" + id }|item.id = n;',
    "no constructor":
      'class Row(val id: Int) // has no body\nclass Item(n: Int) extends Row(n) MARK { def show() = "" + id }',
    "default argument":
      'class Row(val id: Int = 0)\nclass Item(n: Int) extends Row(n) MARK { def show() = "" + id }',
    "two constructors":
      'class Row(n: Int) { val twice = n * 2; def this() = this(0) }\nclass Item(n: Int) extends Row(n) MARK { def show() = "" + twice }',
    "trait of the parent":
      'trait Counted { var id = 0 }\nabstract class Row extends Counted\nclass Item(n: Int) extends Row MARK { id = n; def show() = "" + id }',
    "case class":
      'abstract class Row(val id: Int)\ncase class Item(n: Int) extends Row(n) { def show() = "" + id }',
    "own trait":
      '=trait Counted { var id = 0 }\nclass Item(n: Int) extends Counted MARK { id = n; def show() = "" + id }',
    "same values":
      '=class Row(val kind: String) { var size = 4; def this() = this("row") }\nclass Item(n: Int) extends Row("row") MARK { size = 4; def show() = kind + size }',
  },
};

const USES: Record<Language, Record<string, string>> = {
  java: {
    collected:
      "for (Item each : xs.map(n -> { Item item = new Item(n); SETUP return item; }).collect()) out.add(each.show());",
    shuffled:
      "out.addAll(xs.map(n -> { Item item = new Item(n); SETUP return item; }).repartition(1).map(each -> each.show()).collect());",
    captured:
      "int n = 7; Item item = new Item(n); SETUP\n    out.addAll(xs.map(x -> item.show()).collect());",
  },
  scala: {
    collected:
      "xs.map { n =>\n      val item = new Item(n); SETUP item }.collect().map(_.show()).toList",
    shuffled:
      "xs.map { n =>\n      val item = new Item(n); SETUP item }.repartition(1).map(_.show()).collect().toList",
    captured:
      "val n = 7; val item = new Item(n); SETUP\n    xs.map(_ => item.show()).collect().toList",
  },
};

const MARKS = { java: "implements java.io.Serializable", scala: "with Serializable" };

function probeOf(language: Language, work: string) {
  return language === "java"
    ? `public class Probe {\n  public Object run(JavaRDD<Integer> xs) {\n    List<String> out = new ArrayList<>();\n    ${work}\n    return out;\n  }\n}`
    : `class Probe {\n  def run(xs: RDD[Int]): Any = {\n    ${work}\n  }\n}`;
}

export function hierarchyProbes(random: Random): HierarchyProbe[] {
  return (["java", "scala"] as const).flatMap((language) =>
    Object.entries(SHAPES[language]).flatMap(([name, text]) => {
      const [classes, setup = ""] = text.replace(/^[=!]/, "").split("|");
      const marks = text.startsWith("=")
        ? [MARKS[language]]
        : text.includes("MARK")
          ? [MARKS[language], ""]
          : [""];
      return marks.map((mark) => {
        // A captured class that is not Serializable is mended in the function, so it has no fix of
        // this kind.
        const use = random.pick(
          Object.keys(USES[language]).filter((each) => mark !== "" || each !== "captured"),
        );
        const declared = classes
          .replace("MARK", mark)
          .replace(/NOTE/g, () => random.pick(["", "/* a note */ ", "// a note\n"]));
        return {
          name: `${name}, ${use}${mark && ", Serializable"}`,
          language,
          code: `${declared}\n\n${probeOf(language, USES[language][use].replace("SETUP", setup))}`,
          eol: random.pick(["\n", "\r\n"]),
          isHopeless: text.startsWith("!"),
        };
      });
    }),
  );
}
