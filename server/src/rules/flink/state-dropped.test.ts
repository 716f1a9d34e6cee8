import { test } from "vitest";
import { changed, job, ORDER, REST } from "../../../../test/support/flink-state";

test("a renamed field is a warning", () =>
  changed(`
    //- Order.java
    public class Order { public String id; public int «n¦count»; }
    //                                                ^^^^^ warning: Order.n is renamed to count, so its saved values are dropped${REST}`));

test("each of two renamed states is marked at its own new name", () =>
  changed(`${ORDER}${job()}
    //- Tracker.java
    public class Tracker extends RichMapFunction<Order, Order> { public void open(Configuration c) {
      getRuntimeContext().getState(new ValueStateDescriptor<>("«a¦x»", Order.class));
      //                                                      ^^^ warning: "a" loses values that main saved: it is renamed to "x"
      getRuntimeContext().getState(new ValueStateDescriptor<>("«b¦y»", Order.class));
      //                                                      ^^^ warning: "b" loses values that main saved: it is renamed to "y"
    } }`));

test("one that moves to a helper is not lost", () =>
  changed(`${ORDER}${job()}
    //- Tracker.java
    public class Tracker extends RichMapFunction<Order, Order> {
      public void open(Configuration c) { «¦new Store(getRuntimeContext()); } }
      class Store { Store(RuntimeContext context) {» «getRuntimeContext()¦context».getState(new ValueStateDescriptor<>("last", Order.class)); }
    }`));

test.each(["Library.open", "new Library"])("one that may move into %s is not lost", (callee) => {
  changed(`${ORDER}${job()}
    //- Tracker.java
    public class Tracker extends RichMapFunction<Order, Order> {
      public void open(Configuration c) {
        «getRuntimeContext().getState(new ValueStateDescriptor<>("last", Order.class))¦${callee}(getRuntimeContext())»;
      }
    }`);
});

test("a deleted one is marked on its function", () =>
  changed(`${ORDER}${job()}
    //- Tracker.java
    public class Tracker extends RichMapFunction<Order, Order> {
    //           ^^^^^^^ warning: nothing asks for it any more
      public void open(Configuration c) { «getRuntimeContext().getState(new ValueStateDescriptor<>("last", Order.class));¦» }
    }`));
