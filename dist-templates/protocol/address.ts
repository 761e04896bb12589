/** `files[2]/edit` as `files/edit`: the address that stands for every item. */
export function withoutItems(address: string): string {
  return address.replace(/\[\d+\]/g, "");
}

/** An address in characters that no shell treats as special. Different addresses never give the same text. */
export function ticketStem(address: string): string {
  return address.replace(/\[(\d+)\]|[^\w-]/gu, (found: string, item: string | undefined) => {
    if (item !== undefined) return `+${item}`;
    return found === "/" ? "." : `%${found.codePointAt(0)?.toString(16)}%`;
  });
}

/** Whether `address` is `outer`, or lies inside it. */
export function isWithin(address: string, outer: string): boolean {
  return address.startsWith(outer) && ["", "/", "["].includes(address.charAt(outer.length));
}
