/**
 * All that the type checker knows of JavaScript: the methods that change nothing and ignore the locale. Each stands
 * under `METHOD_PREFIX`, written `$` here, so that it exists only where it is called.
 */
import { METHOD_PREFIX } from "../syntax.ts";

export const LIBRARY = `
interface Boolean {}
interface CallableFunction {}
interface Function {}
interface IArguments {}
interface NewableFunction {}
interface Object {}
interface RegExp { readonly $pattern: true }

type Callback<T, Gives = unknown> = (item: T, index: number, list: T[]) => Gives;
/** Any text may be looked for among the values of an enum, but a literal must be one of them. */
type Sought<T, Given> = string extends Given ? Given : T | undefined;
type Widened<T> = T extends string ? string : T;
type Returned<F> = F extends (...given: any) => infer Value ? Value : never;
type ItemOf<List> = List extends (infer Item)[] ? Item : any;
type NullIfMissing<T> = T extends undefined ? null : T;

interface Number {
  $toFixed(digits?: number): string;
  $toString(radix?: number): string;
}

interface String {
  readonly length: number;
  readonly [index: number]: string;
  $at(index: number): string | undefined;
  $charAt(index: number): string;
  $charCodeAt(index: number): number;
  $codePointAt(index: number): number | undefined;
  $concat(...more: string[]): string;
  $endsWith(text: string, end?: number): boolean;
  $includes(text: string, start?: number): boolean;
  $indexOf(text: string, start?: number): number;
  $lastIndexOf(text: string, start?: number): number;
  $match(pattern: RegExp): string[] | null;
  $normalize(form?: "NFC" | "NFD" | "NFKC" | "NFKD"): string;
  $padEnd(length: number, filler?: string): string;
  $padStart(length: number, filler?: string): string;
  $repeat(times: number): string;
  $replace(pattern: string | RegExp, replacement: string | ((found: string) => string)): string;
  $replaceAll(pattern: string | RegExp, replacement: string | ((found: string) => string)): string;
  $search(pattern: RegExp): number;
  $slice(start?: number, end?: number): string;
  $split(separator: string | RegExp, limit?: number): string[];
  $startsWith(text: string, start?: number): boolean;
  $substring(start: number, end?: number): string;
  $toLowerCase(): string;
  $toUpperCase(): string;
  $trim(): string;
  $trimEnd(): string;
  $trimStart(): string;
}

interface Array<T> {
  readonly length: number;
  readonly [index: number]: T;
  $at(index: number): T | undefined;
  $concat<More = T>(...more: (More | More[])[]): (T | More)[];
  $every(test: Callback<T>): boolean;
  $filter<Kept extends T>(test: (item: T, index: number, list: T[]) => item is Kept): Kept[];
  $filter(test: Callback<T>): T[];
  $find(test: Callback<T>): T | undefined;
  $findIndex(test: Callback<T>): number;
  $findLast(test: Callback<T>): T | undefined;
  $findLastIndex(test: Callback<T>): number;
  $flat(): (T extends (infer Item)[] ? Item : T)[];
  $flatMap<Gives>(change: Callback<T, Gives>): (Gives extends (infer Item)[] ? Item : Gives)[];
  $includes<Given extends Widened<T> | undefined>(item: Sought<T, Given>): boolean;
  $indexOf<Given extends Widened<T> | undefined>(item: Sought<T, Given>): number;
  $join(separator?: string): string;
  $lastIndexOf<Given extends Widened<T> | undefined>(item: Sought<T, Given>): number;
  $map<Gives>(change: Callback<T, Gives>): Gives[];
  $reduce<Total>(add: (total: Total, item: T, index: number) => Total, first: Total): Total;
  $slice(start?: number, end?: number): T[];
  $some(test: Callback<T>): boolean;
  $toReversed(): T[];
  $toSorted(compare?: (one: T, other: T) => number): T[];
  $toSpliced(start: number, removed: number, ...added: T[]): T[];
}
`.replaceAll("$", () => METHOD_PREFIX);
