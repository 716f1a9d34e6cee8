// Classes whose constructors and accessors come from Lombok.
import { type Field, initializer } from "./members";
import type { Scope } from "./types";

interface Style {
  annotations: string;
  /** Whether a field may be final without an initializer. */
  blankFinals?: boolean;
  /** Whether a subclass can call `super()`. */
  extensible?: boolean;
}

const BEANS: Style[] = [
  { annotations: "@Data", extensible: true },
  { annotations: "@Getter @Setter", extensible: true },
  { annotations: "@Data @NoArgsConstructor @AllArgsConstructor", extensible: true },
  { annotations: "@Data @Builder @NoArgsConstructor @AllArgsConstructor", extensible: true },
];
const OTHERS: Style[] = [
  { annotations: "@Data", blankFinals: true },
  { annotations: "@Data @Builder" },
  { annotations: "@Data @AllArgsConstructor" },
  { annotations: '@Data(staticConstructor = "of")' },
  { annotations: "@Data @NoArgsConstructor(force = true)", blankFinals: true },
  { annotations: "@Data @NoArgsConstructor(access = AccessLevel.PROTECTED)", extensible: true },
  { annotations: '@Data @NoArgsConstructor(staticName = "empty")' },
  { annotations: "@Getter @Setter @RequiredArgsConstructor", blankFinals: true },
  { annotations: "@Getter @Setter(AccessLevel.PACKAGE)", extensible: true },
  { annotations: "@Getter", extensible: true },
  { annotations: "@Value" },
  { annotations: "@Value @NoArgsConstructor(force = true) @AllArgsConstructor" },
  { annotations: "@Data @Accessors(chain = true)", extensible: true },
  { annotations: "@Data @Accessors(fluent = true)", extensible: true },
  { annotations: "@FieldDefaults(level = AccessLevel.PUBLIC)", extensible: true },
  { annotations: "@Data @FieldDefaults(makeFinal = true, level = AccessLevel.PRIVATE)" },
  { annotations: "@ToString @EqualsAndHashCode", extensible: true },
];
const FIELD_ANNOTATIONS = [
  ...[
    "@Getter @Setter ",
    "@Setter ",
    "@Setter(AccessLevel.NONE) ",
    "@Getter(AccessLevel.NONE) ",
    "@Getter(AccessLevel.PROTECTED) ",
  ],
  ...["@Accessors(chain = true) ", "@Accessors(fluent = true) "],
];

/**
 * The first field is always a constructor's parameter, which keeps the no-argument and all-argument
 * ones apart.
 */
export function lombokClass({ random }: Scope, fields: Field[]) {
  const style = random.pick(random.chance(0.6) ? BEANS : OTHERS);
  const allFinal = /@Value|makeFinal/.test(style.annotations);
  const body = fields.map((field, index) => {
    const annotation = allFinal ? "" : random.mostly("", 0.12, FIELD_ANNOTATIONS);
    const declaration = `${field.type} ${field.name}`;
    const usual = `${annotation}${random.mostly("private ", 0.3, ["", "", "public ", "protected "])}${declaration};`;
    if (style.blankFinals)
      return random.mostly(usual, 0.4, [
        `private final ${declaration};`,
        `@NonNull private ${declaration};`,
      ]);
    if (index === 0) return usual;
    return random.mostly(usual, 0.12, [
      `private transient ${declaration};`,
      `private final ${declaration}${initializer(field)};`,
    ]);
  });
  return { ...style, body };
}
