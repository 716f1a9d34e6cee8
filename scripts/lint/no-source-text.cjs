// A lint rule: the analysis decides from trees, tokens and resolved names. A search of a file's raw
// text would take a comment or a string for code.

/** The types whose `text` or `content` is a whole file. */
const HOLDERS = new Set(["SourceFile", "MirroredFile", "Unit", "Tokens", "Lines"]);
const PROPERTIES = new Set(["text", "content"]);

module.exports = {
  meta: {
    type: "problem",
    schema: [],
    messages: {
      text: "Ask the tree or the tokens. To quote or compare code, see semantic/source-text.ts.",
    },
  },
  create(context) {
    const services = context.sourceCode.parserServices;
    const check = (owner, property) => {
      if (!PROPERTIES.has(property.name ?? property.value)) return;
      const type = services.getTypeAtLocation(owner);
      const holdsFile = (type.types ?? [type]).some((each) => HOLDERS.has(each.getSymbol()?.name));
      if (holdsFile) context.report({ node: property, messageId: "text" });
    };
    return {
      MemberExpression: ({ object, property }) => check(object, property),
      "ObjectPattern > Property": ({ parent, key }) => check(parent, key),
    };
  },
};
