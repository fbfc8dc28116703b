// Ticks. Each function takes a range and how many ticks fit, and gives [value, label] pairs.

const TIME_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500,
  ...[1, 2, 5, 10, 15, 30].map(n => n * SECOND), ...[1, 2, 5, 10, 15, 30].map(n => n * MINUTE),
  ...[1, 2, 3, 6, 12].map(n => n * HOUR), ...[1, 2, 4, 7, 14].map(n => n * DAY)];

function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find(n => n * power >= least) ?? 10);
}

function multiples(step, min, max) {
  const first = Math.ceil(min / step);
  return Array.from({ length: Math.min(50, Math.floor(max / step) - first + 1) }, (_, i) => (first + i) * step + 0);
}

const numberTicks = (min, max, room) =>
  multiples(roundStep((max - min) / room), min, max).map(value => [value, decimal(value)]);

const countTicks = (min, max, room) =>
  multiples(Math.max(1, roundStep((max - min) / room)), Math.max(0, min), max).map(value => [value, whole(value)]);

function durationTicks(min, max, room) {
  const least = (max - min) / room;
  const unit = least > YEAR ? YEAR : DAY;
  const step = TIME_STEPS.find(size => size >= least) ?? unit * roundStep(least / unit);
  return multiples(step, Math.max(0, min), max).map(value => [value, value === 0 ? '0' : duration(value)]);
}

/** At round times of the zone's clock. Further lines have the offset of a repeated time, and the date where it changes. */
function timeTicks(min, max, room) {
  const least = (max - min) / room;
  const step = TIME_STEPS.find(size => size >= least);
  const times = !step ? monthStarts(min, max, least).map(fromWall)
    : multiples(step, toWall(min), max + offsetAt(min)).map(wall => step > HOUR ? fromWall(wall) : wall - offsetAt(min));
  let before;
  return times.filter(time => time >= min && time <= max).map(time => {
    const [date, clock] = wallClock(time);
    if (!step || step >= DAY) return [time, step ? date : date.slice(0, least > YEAR / 2 ? -6 : -3)];
    const label = clock.slice(0, step >= MINUTE ? 5 : step >= SECOND ? 8 : 12);
    const changed = date !== before;
    before = date;
    return [time, [label, offsetIfRepeated(time), changed && date].filter(Boolean).join('\n')];
  });
}

/** Returns the first days of months, as times of a clock in UTC. */
function monthStarts(min, max, least) {
  const step = [1, 2, 3, 6].find(months => months * YEAR / 12 >= least) ?? 12 * Math.max(1, roundStep(least / YEAR));
  const monthOf = time => new Date(time).getUTCFullYear() * 12 + new Date(time).getUTCMonth();
  return multiples(step, monthOf(min), monthOf(max) + 1).map(month => new Date(0).setUTCFullYear(0, month, 1));
}

/** Adds a share of the range at each end. A range of one value gets `least`. */
function padded([min, max], share, least = 1) {
  if (min > max) return [0, least];
  const margin = max > min ? (max - min) * share : Math.max(least, Math.abs(min) * 1e-14);
  return [min - margin, max + margin];
}
