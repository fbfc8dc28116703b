// Numbers, durations and times as text. Times are in the run's zone, whatever the browser's is.

const SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, DAY = 24 * HOUR, YEAR = 365.2425 * DAY;

const whole = n => n.toLocaleString('en-US');
const count = (n, noun) => `${whole(n)} ${noun}${n === 1 ? '' : 's'}`;
const isExtreme = n => n !== 0 && (Math.abs(n) >= 1e15 || Math.abs(n) < 1e-6);
const decimal = (n, digits = 15) => isExtreme(n) ? (+n.toPrecision(digits)).toExponential() : n.toLocaleString('en-US', { maximumSignificantDigits: digits });

/** Six digits, but never fewer than the whole part has. */
const rounded = n => decimal(n, Math.min(15, Math.max(6, Math.ceil(Math.log10(Math.abs(n) + 1)))));

/** Never rounds some to none, or most to all. */
function percent(part, all) {
  const share = all === 0 ? 0 : 100 * part / all;
  if (share > 0 && share < 0.1) return '<0.1%';
  return share > 99.9 && part < all ? '>99.9%' : `${+share.toFixed(1)}%`;
}

/** Exact up to two years. */
function duration(millis) {
  if (millis < SECOND) return `${millis} ms`;
  if (millis >= 2 * YEAR) return `${whole(+(millis / YEAR).toFixed(1))} years`;
  return [[Math.floor(millis / DAY), 'd'], [Math.floor(millis % DAY / HOUR), 'h'], [Math.floor(millis % HOUR / MINUTE), 'min'], [millis % MINUTE / SECOND, 's']]
    .filter(([n]) => n > 0).map(part => part.join(' ')).join(' ');
}

/** Null if the zone is a plain offset, or is newer than the browser. */
const zoneRules = (() => {
  try {
    return run.fixedOffset === null ? new Intl.DateTimeFormat('en-US', { timeZone: run.zone, timeZoneName: 'longOffset' }) : null;
  } catch {
    return null;
  }
})();
const zoneName = zoneRules || run.fixedOffset !== null ? run.zone : 'UTC';

function offsetAt(time) {
  if (!zoneRules) return run.fixedOffset ?? 0;
  const [, sign, hours = 0, minutes = 0, seconds = 0] = /GMT(?:([+−-])(\d+):(\d+)(?::(\d+))?)?/.exec(zoneRules.format(time));
  return (sign === '+' ? 1 : -1) * (hours * HOUR + minutes * MINUTE + seconds * SECOND);
}

/** The date, and the time of day with milliseconds. */
const wallClock = time => new Date(time + offsetAt(time)).toISOString().slice(0, -1).split('T');

const moment = time => wallClock(time).join(' ').replace(/\.000$/, '');

/** Names the date once, if it can. */
function span(start, end) {
  const [from, to] = [moment(start), moment(end)];
  return `${from} to ${from.split(' ')[0] === to.split(' ')[0] ? to.split(' ')[1] : to}`;
}
