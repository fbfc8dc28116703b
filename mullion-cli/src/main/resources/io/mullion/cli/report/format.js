// Numbers, durations and times as text. Times are in the run's zone, whatever the browser's is.

const SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, DAY = 24 * HOUR, YEAR = 365.2425 * DAY;

const whole = n => n.toLocaleString('en-US');
const count = (n, noun) => `${whole(n)} ${noun}${n === 1 ? '' : 's'}`;
const isExtreme = n => n !== 0 && (Math.abs(n) >= 1e15 || Math.abs(n) < 1e-6);
const decimal = n => isExtreme(n) ? (+n.toPrecision(15)).toExponential() : n.toLocaleString('en-US', { maximumSignificantDigits: 15 });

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

/** Between a time and the time at which a clock in UTC shows what the zone's clock then shows. */
const toWall = time => time + offsetAt(time);
const fromWall = wall => wall - offsetAt(wall - offsetAt(wall));

/** The date, and the time of day with milliseconds. */
const wallClock = time => new Date(toWall(time)).toISOString().slice(0, -1).split('T');

/** When clocks go back, some times of day occur twice. Returns the offset that tells such a time from its twin, or else ''. */
function offsetIfRepeated(time) {
  const offset = offsetAt(time);
  const hasTwin = [time - DAY, time + DAY].map(offsetAt).some(other => other !== offset && offsetAt(time + offset - other) === other);
  return hasTwin ? (offset < 0 ? '-' : '+') + new Date(Math.abs(offset)).toISOString().slice(11, 16) : '';
}

const moment = time => `${wallClock(time).join(' ').replace(/\.000$/, '')} ${offsetIfRepeated(time)}`.trimEnd();

/** Names the date once, if both times have the same. */
function timeRange(start, end) {
  const [from, to] = [moment(start), moment(end)];
  const date = from.slice(0, from.indexOf(' ') + 1);
  return `${from} to ${to.startsWith(date) ? to.slice(date.length) : to}`;
}
