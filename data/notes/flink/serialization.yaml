pipeline.generic-types:
  does: Decides whether a type that Flink cannot analyse may be serialized with Kryo.
  when: "Turn it off so that a Kryo fallback fails: for a stream's type as the job graph is built, and for a state's type when the running task first asks for it."
  risk: When off, one such field stops the job, and replacing its Kryo serializer can make old savepoints unreadable.

pipeline.force-kryo:
  does: Sends POJOs through Kryo in place of Flink's POJO serializer.
  when: Use it only as a stopgap for a class that the POJO serializer mishandles.
  risk: State loses schema evolution, and state written by the POJO serializer does not restore.

pipeline.force-avro:
  does: Sends POJOs through Avro's reflection in place of Flink's POJO serializer.
  when: Use it when POJO state should evolve by Avro's rules.
  risk: The job fails without flink-avro on the classpath, and switching changes the serializer of existing state.

pipeline.force-kryo-avro:
  does: Decides whether Kryo registers Avro's generic array class. Left unset it does, with a placeholder where flink-avro is missing.
  when: Set it to leave out that placeholder, or turn it off to leave out the registration altogether.
  risk: It registers nothing without flink-avro on the classpath, and it changes the registrations that Kryo state was written with.

pipeline.serialization-config:
  does: Maps classes to a POJO registration, a Kryo serializer or a type information factory.
  when: Use it for classes that you cannot annotate, and in place of the `registerKryoType` family of calls.
  risk: It cannot be written in flink-conf.yaml, and giving a class another serializer can strand its saved state.

pipeline.auto-type-registration:
  does: Lets the DataSet API register with Kryo the generic types that it finds in a program.
  when: Turn it off only to control every registration of a DataSet program yourself.
  risk: An unregistered class is written with its full name, which makes records larger.

pipeline.default-kryo-serializers:
  does: Names the Kryo serializer to use for a class and its subclasses.
  when: Set it for Protobuf, Thrift and other classes that Kryo's field copying gets wrong.
  risk: The type still goes through Kryo, and a new serializer is handed the bytes that the old one wrote to state.

pipeline.registered-kryo-types:
  does: Gives each listed class a numeric Kryo id, written in place of its name.
  when: List the classes that must stay on Kryo, to shrink their records.
  risk: Registering does not make a class a POJO, so it still fails where `pipeline.generic-types` is off.

pipeline.registered-pojo-types:
  does: Gives POJO subclasses a short tag, written in place of their name.
  when: List the subclasses that travel in a stream or field declared with their parent's type.
  risk: Any subclass left out carries its full class name in every record.

pipeline.object-reuse:
  does: Hands records between chained operators without the defensive copy.
  when: Turn it on when copying shows in profiles and no function keeps or alters a record after passing it on.
  risk: A function that holds on to an input, in a field or in heap state, sees it change and silently gives wrong results.

pipeline.closure-cleaner-level:
  does: Sets how deeply Flink clears unused references to outer objects from functions before shipping them.
  when: Lower it when the cleaner's reflection fails on a field of your function.
  risk: With less cleaning, an anonymous class can drag in its outer object and fail as not serializable.
