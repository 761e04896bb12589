import { digest } from "./digest.ts";

/**
 * The name, without an extension, of a ticket's files. A ticket can be longer than a file's name may be, and some
 * disks do not tell upper case from lower.
 */
export function ticketFileName(ticket: string): string {
  const readable = ticket.replace(/[^\w-]+/g, "-").slice(-40);
  return `${readable.replace(/^-+/, "")}-${digest(ticket).slice(0, 8)}`;
}
