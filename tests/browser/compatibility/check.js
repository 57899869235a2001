// `node check.js FILE...` prints each use of a feature that one of the oldest supported browsers lacks.
// ESLint finds the uses, with rules that are made here from MDN's compatibility data. The ready-made
// plugins keep their own lists of features, and miss light-dark(), AbortSignal.timeout and popovers.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { extname } from "node:path";

import eslintCss from "@eslint/css";
import { Linter } from "eslint";

const { api, css, html, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari_ios: 15.4, chrome_android: 99, webview_android: 99, samsunginternet_android: 18, firefox: 100 };
// MDN lists each of these under one entry, not by its own name.
const UNITS = {
  viewport_percentage_units_dynamic: "dvh dvw dvi dvb dvmin dvmax",
  viewport_percentage_units_large: "lvh lvw lvi lvb lvmin lvmax",
  viewport_percentage_units_small: "svh svw svi svb svmin svmax",
  container_query_length_units: "cqw cqh cqi cqb cqmin cqmax",
};

function isMissing({ __compat }) {
  const hasIt = (browser, version) =>
    [__compat.support[browser]].flat().some(({ version_added: added, version_removed: removed, flags }) => {
      const since = parseFloat(String(added).replace("≤", ""));
      return since <= version && !flags && !(parseFloat(removed) <= version);
    });
  return Object.entries(OLDEST).some(([browser, version]) => !hasIt(browser, version));
}

const features = (group = {}) => Object.entries(group).filter(([name, each]) => name !== "__compat" && each.__compat);
const missing = (group) => features(group).filter(([, each]) => isMissing(each)).map(([name]) => name);
const withoutStatic = (name) => name.replace(/_static$/, "");
const oneOf = (names) => `(?:${names.filter((name) => /^[\w-]+$/.test(name)).join("|")})`;
const named = (names) => `/^${oneOf(names)}$/`;

/** The members of these groups that are missing from every group that has one of that name. */
function missingEverywhere(groups) {
  const members = groups.flatMap(features);
  const present = new Set(members.filter(([, each]) => !isMissing(each)).map(([name]) => withoutStatic(name)));
  return [...new Set(members.map(([name]) => name))].filter((name) => !present.has(name));
}

const properties = missing(css.properties);
const selectors = missing(css.selectors);
const units = missing(css.types.length).flatMap((name) => UNITS[name]?.split(" ") ?? name);
const functions = missingEverywhere([css.types, css.types.color, css.types.image, css.types["easing-function"]]);

const CSS_RULES = [
  `Declaration[property=${named(properties)}]`,
  `:matches(PseudoClassSelector, PseudoElementSelector)[name=${named(selectors)}]`,
  `Function[name=${named(functions)}]`,
  `Dimension[unit=${named(units)}]`,
  `Atrule[name=${named(missing(css["at-rules"]))}]`,
  `Feature[name=${named(missing(css["at-rules"].media))}]`,
  ...features(css.properties)
    // Phones have no cursor to give a shape.
    .filter(([name, values]) => name !== "cursor" && missing(values).length)
    .map(([name, values]) => `Declaration[property="${name}"] > Value > Identifier[name=${named(missing(values))}]`),
  // The value of a custom property is left unparsed.
  `Raw[value=/\\b${oneOf(functions)}\\(|\\d${oneOf(units)}\\b/]`,
  ...(isMissing(css.selectors.nesting) ? ["Rule Rule"] : []),
  ...(isMissing(css["at-rules"].media.range_syntax) ? ["FeatureRange"] : []),
];

const interfaces = features({ ...api, ...javascript.builtins });
const usable = interfaces.filter(([, each]) => !isMissing(each));
const globals = [...missing({ ...api, ...javascript.builtins }), ...missing(api.Window)];
const INSTANCES = { Navigator: "navigator", Document: "document", Window: "window", Crypto: "crypto" };

const JS_RULES = [
  // A script has no types, so a member is known by its name, or by the global that it is read from.
  `MemberExpression[computed=false] > .property[name=${named(missingEverywhere(usable.map(([, each]) => each)))}]`,
  ...usable
    .filter(([, members]) => missing(members).length)
    .map(([name, members]) => {
      const owner = `[object.name="${INSTANCES[name] ?? name}"]`;
      return `MemberExpression${owner} > .property[name=${named(missing(members).map(withoutStatic))}]`;
    }),
  `Literal[value=/:${oneOf(selectors)}(?![\\w-])/]`,
  `TemplateElement[value.raw=/:${oneOf(selectors)}(?![\\w-])/]`,
  // Keyframes.
  `ObjectExpression > Property > .key[name=${named(properties)}]`,
  "Literal[regex.pattern=/\\(\\?<[=!]/]",
  "StaticBlock",
];

const CONFIG = [
  {
    files: ["*.css"],
    plugins: { css: eslintCss },
    language: "css/css",
    rules: { "no-restricted-syntax": ["error", ...CSS_RULES] },
  },
  {
    files: ["*.js"],
    // Of this edition's syntax, the oldest browsers lack only the two things that end JS_RULES.
    languageOptions: { ecmaVersion: 2022 },
    rules: { "no-restricted-syntax": ["error", ...JS_RULES], "no-restricted-globals": ["error", ...new Set(globals)] },
  },
];

function lint(text, kind) {
  const lines = text.split("\n");
  return new Linter().verify(text, CONFIG, `file${kind}`).map(({ line, column, endLine, endColumn, fatal, message }) => {
    const code = lines[line - 1].slice(column - 1, endLine === line ? endColumn - 1 : undefined);
    return [line, fatal ? message : code.trim()];
  });
}

function* markup(text) {
  for (const [index, line] of text.split("\n").entries()) {
    for (const [, tag, rest] of line.replace(/{%.*?%}|{{.*?}}/g, " ").replace(/"[^"]*"/g, "").matchAll(/<(\w+)([^>]*)/g)) {
      if (missing(html.elements).includes(tag)) yield [index + 1, tag];
      const attributes = [...missing(html.global_attributes), ...missing(html.elements[tag])];
      for (const name of rest.split(/[\s=]+/)) if (attributes.includes(name)) yield [index + 1, name];
    }
  }
}

for (const path of process.argv.slice(2)) {
  const text = readFileSync(path, "utf8");
  const uses = extname(path) === ".html" ? markup(text) : lint(text, extname(path));
  for (const [line, code] of uses) console.log([path, line, code].join("\t"));
}
