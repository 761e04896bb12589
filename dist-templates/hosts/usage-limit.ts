/** Reads what a host says when an account has used up its quota. No host gives this as anything but a sentence. */

const USAGE_LIMIT =
  /usage.limit|(hit|reached) your [\w -]{0,30}limit|(hour|session|daily|weekly) limit reached|out of extra usage|exhausted your (daily quota|capacity)|free usage exceeded/i;
/** These end only when somebody pays. */
const NO_CREDIT =
  /quota exceeded|insufficient.quota|credit balance|out of ([\w ]{0,20} )?credits|spend(ing)? cap|used all your/i;

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const UNIT_MS: Record<string, number> = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 };
const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

/** "resets 3pm (Asia/Tokyo)", "resets Jan 12, 10:59am (UTC)", "try again at Jan 3rd, 2027 3:45 PM". */
const CLOCK_TIME =
  /(?:resets?|again)(?: at)? (?:(?<month>[a-z]{3}) (?<day>\d\d?)(?:st|nd|rd|th)?,? (?:(?<year>\d{4}),? )?(?:at )?)?(?<hour>\d\d?)(?::(?<minute>\d\d))? ?(?<half>[ap])m\b(?: \((?<zone>[\w/+-]+)\))?/i;

export function isUsageLimit(message: string): boolean {
  return USAGE_LIMIT.test(message.replace(/\s+/g, " "));
}

export function isOutOfQuota(message: string): boolean {
  return isUsageLimit(message) || NO_CREDIT.test(message) || /\b429\b|rate.limit/i.test(message);
}

/** The time at which the message says that the limit ends. It can be in the past, as hosts leave out the seconds. */
export function resetNamedIn(text: string, now: number): number | undefined {
  const message = text.replace(/\s+/g, " ");
  const [, seconds] = /limit reached\|(\d{10})\b/.exec(message) ?? [];
  if (seconds) return Number(seconds) * 1000;

  const [, span] =
    /(?:again|resets?|retry) (?:in|after) ((?:[\d.]+ ?(?:days?|hours?|min\w*|sec\w*|[dhms](?![a-z])),? ?)+)/i.exec(
      message,
    ) ?? [];
  if (span) {
    const parts = Array.from(span.toLowerCase().matchAll(/([\d.]+) ?([dhms])/g));
    return (
      parts.reduce((time, [, amount, unit = ""]) => time + Number(amount) * (UNIT_MS[unit] ?? 0), now) || undefined
    );
  }
  const [, month, day, year] = /cycle ends on (\d\d?)\/(\d\d?)\/(\d{4})/.exec(message) ?? [];
  if (year) return new Date(Number(year), Number(month) - 1, Number(day)).getTime();

  const clock = CLOCK_TIME.exec(message)?.groups;
  try {
    return clock && nextTime(clock, now);
  } catch (error) {
    // A time zone that Node does not know.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function nextTime(named: Record<string, string | undefined>, now: number): number | undefined {
  const { zone } = named;
  const hour = (Number(named.hour) % 12) + (named.half?.toLowerCase() === "p" ? 12 : 0);
  const timeOfDay = hour * HOUR_MS + Number(named.minute ?? 0) * 60_000;
  const today = now + offsetAt(now, zone);
  let days = [-1, 0, 1].map((shift) => (Math.floor(today / DAY_MS) + shift) * DAY_MS);
  if (named.month) {
    const month = MONTHS.indexOf(named.month.toLowerCase());
    if (month < 0) return undefined;
    const thisYear = new Date(today).getUTCFullYear();
    const years = named.year ? [Number(named.year)] : [thisYear - 1, thisYear, thisYear + 1];
    days = years.map((year) => Date.UTC(year, month, Number(named.day)));
  }
  // The offset is looked up twice, as daylight saving may begin or end before that time.
  const times = days.map((day) => day + timeOfDay - offsetAt(day + timeOfDay - (today - now), zone));
  // A time that has only just passed is a reset that is late, and not tomorrow's.
  return times.find((time) => time > now - HOUR_MS);
}

/** How far the clocks of a zone, by default this machine's, are ahead of UTC. */
function offsetAt(time: number, timeZone: string | undefined): number {
  const name = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" }).format(time);
  const [, sign = "+", hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(name) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * HOUR_MS + Number(minutes) * 60_000);
}
