// The project's own rules for `deno lint`.

/** fast-check's runners return a promise. One that nobody awaits cannot fail its test. */
const awaitProperties: Deno.lint.Rule = {
  create: (context) => ({
    'CallExpression[callee.object.name="fc"]'(call: Deno.lint.CallExpression) {
      if (!/^fc\.(assert|check)$/.test(context.sourceCode.getText(call.callee))) return;
      if (call.parent.type === "AwaitExpression") return;
      context.report({
        node: call,
        message: "This property is not awaited, so its test cannot fail",
        hint: "Put `await` before it, and make the test `async`",
      });
    },
  }),
};

export default {
  name: "docl",
  rules: { "await-properties": awaitProperties },
} satisfies Deno.lint.Plugin;
