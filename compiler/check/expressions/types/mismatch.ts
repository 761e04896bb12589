import { ts } from "ts-morph";
import { impossibleValue, maybeUndefined, typeMismatch } from "../../../diagnostics/catalogue/expressions.ts";
import type { Diagnostic } from "../../../diagnostics/diagnostic.ts";
import { enumValues, MISSING, mayBe, membersOf, type Typed } from "./typed.ts";

/** Says where, deepest down, the value of `node` fails to be what the place called `label` wants. */
export function explainMismatch(typed: Typed, node: ts.Node, wantedType: ts.Type, label: string): Diagnostic {
  const { checker } = typed;
  const span = typed.spanOf(node);

  const compare = (given: ts.Type, wanted: ts.Type, path: string): Diagnostic => {
    const subject = typed.textOf(node) + path;
    const misfits = membersOf(given).filter((member) => !checker.isTypeAssignableTo(member, wanted));
    const misfit = misfits.find((member) => !mayBe(member, MISSING));
    if (!misfit && misfits.length > 0) {
      if (path === "") return typed.missing(node, "value");
      return maybeUndefined(span, { subject, hint: `${label}${path} needs a value. Give it a fallback with "??".` });
    }

    const target = wanted.getNonNullableType();
    const known = enumValues(target);
    if (known && misfit?.isStringLiteral())
      return impossibleValue(span, { subject: label + path, value: misfit.value, known });
    const item = misfit && typed.itemOf(misfit);
    const wantedItem = typed.itemOf(target);
    if (item && wantedItem) return compare(item, wantedItem, `${path}[]`);
    const bothObjects = misfit && [misfit, target].every((type) => typed.describe(type) === "an object");
    for (const field of bothObjects ? target.getProperties() : []) {
      const own = misfit?.getProperty(field.name);
      if (!own && !(field.flags & ts.SymbolFlags.Optional)) {
        return typeMismatch(span, { problem: `${label}${path} needs "${field.name}", which ${subject} lacks.` });
      }
      const ownType = own && checker.getTypeOfSymbol(own);
      const fieldType = checker.getTypeOfSymbol(field);
      if (ownType && !checker.isTypeAssignableTo(ownType, fieldType))
        return compare(ownType, fieldType, `${path}.${field.name}`);
    }
    const isFreeText = known && mayBe(given, ts.TypeFlags.String);
    return typeMismatch(span, {
      problem: `${label}${path} must be ${typed.describe(wanted)}, but ${subject} is ${isFreeText ? "any text" : typed.describe(given)}.`,
      hint: isFreeText
        ? 'Declare that value with the same "enum", or as a "role" where it names one.'
        : conversion(typed, given, target, subject),
    });
  };
  return compare(typed.typeOf(node), wantedType, "");
}

function conversion(typed: Typed, given: ts.Type, wanted: ts.Type, subject: string): string | undefined {
  if (typed.itemOf(wanted) && !typed.itemOf(given)) return `For a list of one, write [${subject}].`;
  if (mayBe(wanted, ts.TypeFlags.Number) && mayBe(given, ts.TypeFlags.String))
    return `To read text as a number, write +${subject}.`;
  if (mayBe(wanted, ts.TypeFlags.String) && mayBe(given, ts.TypeFlags.NumberLike))
    return `To make it text, write '' + ${subject}.`;
  return undefined;
}

export function cannotPick(typed: Typed, access: ts.ElementAccessExpression): Diagnostic {
  const { expression: owner, argumentExpression: key } = access;
  return typeMismatch(typed.spanOf(key), {
    problem: `${typed.textOf(key)} is ${typed.describe(typed.typeOf(key))}, which cannot pick from ${typed.textOf(owner)}.`,
    hint: 'A number picks from a list. To pick from an object, use an "enum" whose values are all among its keys.',
  });
}
