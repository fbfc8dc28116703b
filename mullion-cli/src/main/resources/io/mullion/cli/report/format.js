// Numbers, durations and times as text. Times are in the run's zone, whatever the browser's is.

const SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, DAY = 24 * HOUR, YEAR = 365.2425 * DAY;

/** Dates end a little beyond this, and a huge window can end later. */
const LAST_DATE = 8e15;

const whole = n => n.toLocaleString('en-US');
const count = (n, noun) => `${whole(n)} ${noun}${n === 1 ? '' : 's'}`;
const isExtreme = n => n !== 0 && (Math.abs(n) >= 1e15 || Math.abs(n) < 1e-6);
const decimal = n => isExtreme(n) ? n.toExponential(3) : n.toLocaleString('en-US', { maximumSignificantDigits: 15 });

/** Never rounds some to none, or most to all. */
function percent(part, all) {
  const share = all === 0 ? 0 : 100 * part / all;
  if (share > 0 && share < 0.1) return '<0.1%';
  return share > 99.9 && part < all ? '>99.9%' : `${+share.toFixed(1)}%`;
}

/** In its two largest units. */
function duration(millis) {
  if (millis < SECOND) return `${+millis.toFixed(1)} ms`;
  if (millis < MINUTE) return `${+(millis / SECOND).toFixed(3)} s`;
  if (millis >= 2 * YEAR) return `${whole(+(millis / YEAR).toFixed(1))} years`;
  const units = [[DAY, 'd'], [HOUR, 'h'], [MINUTE, 'min'], [SECOND, 's']];
  const [[large, name], [small, smallName]] = units.slice(units.findIndex(([size]) => millis >= size));
  const rest = Math.floor(millis % large / small);
  return `${Math.floor(millis / large)} ${name}${rest ? ` ${rest} ${smallName}` : ''}`;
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
  if (!zoneRules || Math.abs(time) > LAST_DATE) return run.fixedOffset ?? 0;
  const [, sign, hours = 0, minutes = 0, seconds = 0] = /GMT(?:([+−-])(\d+):(\d+)(?::(\d+))?)?/.exec(zoneRules.format(time));
  return (sign === '+' ? 1 : -1) * (hours * HOUR + minutes * MINUTE + seconds * SECOND);
}

/** The date, and the time of day with milliseconds. */
const wallClock = time => new Date(time + offsetAt(time)).toISOString().slice(0, -1).split('T');

function moment(time) {
  return Math.abs(time) > LAST_DATE ? `${time} ms` : wallClock(time).join(' ').replace(/\.000$/, '');
}

/** Names the date once, if it can. */
function span(start, end) {
  const [from, to] = [moment(start), moment(end)];
  return `${from} to ${from.split(' ')[0] === to.split(' ')[0] ? to.split(' ')[1] : to}`;
}
