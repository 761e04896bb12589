import Handlebars from "handlebars";
import { singleQuoted } from "#protocol/quoting.ts";
import { readPackageFile } from "../package-files.ts";

const handlebars = Handlebars.create();
handlebars.registerHelper("sh", (text: unknown) => singleQuoted(String(text)));
handlebars.registerHelper("indent", (width: number, text: string) => text.replace(/^(?=.)/gm, " ".repeat(width)));
handlebars.registerHelper("include", function (this: object, name: string) {
  return render(name, this).trimEnd();
});

const compiled = new Map<string, Handlebars.TemplateDelegate>();

/**
 * Renders `templates/NAME.hbs`. Nothing here is HTML, so nothing is escaped by default: in a shell script, put a value
 * through `{{sh value}}`, which quotes it as one word. A name that `values` lacks is an error. `{{include "NAME"}}` renders
 * another template with the same values.
 */
export function render(name: string, values: object): string {
  const template =
    compiled.get(name) ??
    handlebars.compile(readPackageFile(`templates/${name}.hbs`), { noEscape: true, strict: true });
  compiled.set(name, template);
  return template(values);
}
