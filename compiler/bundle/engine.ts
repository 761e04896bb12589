import { readdirSync } from "node:fs";
import { posix } from "node:path";
import { ts } from "ts-morph";
import type { Helper } from "../emit/script/helpers.ts";
import { packagePath, readPackageFile } from "../package-files.ts";

const ENGINE_FOLDER = "dist-templates/engine";

/**
 * Splits the engine, and the protocol files that it imports, into top-level declarations in plain JavaScript. A built
 * script then takes only those that it uses, with their comments.
 */
export function splitEngine(): Helper[] {
  const names = readdirSync(packagePath(ENGINE_FOLDER)).filter((name) => name.endsWith(".ts"));
  const files = new Set(names.sort().map((name) => `${ENGINE_FOLDER}/${name}`));
  const helpers = new Map<string, Helper>();
  for (const file of files) {
    const compilerOptions = { target: ts.ScriptTarget.ES2023, module: ts.ModuleKind.ESNext };
    const { outputText } = ts.transpileModule(readPackageFile(file), { compilerOptions });
    for (const statement of ts.createSourceFile(file, outputText, ts.ScriptTarget.Latest, true).statements) {
      if (ts.isImportDeclaration(statement)) {
        files.add(importedFile(file, (statement.moduleSpecifier as ts.StringLiteral).text));
      }
      const name = declaredName(statement);
      if (name === undefined) continue;
      if (helpers.has(name)) throw new Error(`"${name}" is declared twice, and a script has only one scope (${file}).`);
      helpers.set(name, { name, code: codeOf(statement), uses: [...namesIn(statement)] });
    }
  }
  return [...helpers.values()].map((helper) => ({ ...helper, uses: helper.uses.filter((name) => helpers.has(name)) }));
}

/** An alias such as `#protocol/json.ts` names a folder of `dist-templates/`. */
function importedFile(importer: string, specifier: string): string {
  return specifier.startsWith("#") ? `dist-templates/${specifier.slice(1)}` : posix.join(importer, "..", specifier);
}

function declaredName(statement: ts.Statement): string | undefined {
  if (ts.isFunctionDeclaration(statement)) return statement.name?.text;
  return ts.isVariableStatement(statement) ? statement.declarationList.declarations[0]?.name.getText() : undefined;
}

function codeOf(statement: ts.Statement): string {
  const code = statement.getFullText().trim();
  return code.replace(/^export /m, "").replace(/^( {4})+/gm, (indent) => indent.slice(indent.length / 2));
}

function namesIn(node: ts.Node, names = new Set<string>()): Set<string> {
  if (ts.isIdentifier(node)) {
    const { parent } = node;
    const isKey = (ts.isPropertyAccessExpression(parent) || ts.isPropertyAssignment(parent)) && parent.name === node;
    if (!isKey) names.add(node.text);
  }
  node.forEachChild((child) => void namesIn(child, names));
  return names;
}
