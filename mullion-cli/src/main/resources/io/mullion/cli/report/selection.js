// What the reader has chosen. Every chart and table changes this one selection, and follows it.

const selection = {
  /** If there are none, all keys count. */
  keys: [],

  /** The part of the run that a zoom has chosen, in the units of `periodOf`. It is null for the whole run. */
  period: null,

  /** The chart group whose zoom chose the period. */
  zoomedBy: null,

  /** The row, firing or result that was last clicked, or null. */
  picked: null,
};

const selectionListeners = [];
const onSelection = listener => selectionListeners.push(listener);

/** Each listener is told which fields were set. */
function select(change) {
  Object.assign(selection, change);
  selectionListeners.forEach(listener => listener(change));
}

/** Fills `parent` with what `build` gives, now and after each change of the selection. */
function followingSelection(parent, build) {
  onSelection(() => replaceKeepingFocus(parent, build()));
  return add(parent, build());
}

function selectKeys(chosen) {
  const stays = chosen.length === 0 || chosen.some(key => key.label === selection.picked?.label);
  select({ keys: chosen, ...!stays && { picked: null } });
}

/** Shows one key alone. Doing that again brings all keys back. */
const isolate = key => selectKeys(selection.keys.length === 1 && selection.keys[0] === key ? [] : [key]);

const toggleKey = key =>
  selectKeys(selection.keys.includes(key) ? selection.keys.filter(other => other !== key) : [...selection.keys, key]);

/** The keys that have a line or a bar. */
const drawnKeys = () => selection.keys.length > 0 ? selection.keys : keys.slice(0, data.keys.drawnAtFirst);

const KEY_TONES = Array.from({ length: data.keys.drawnAtFirst }, (_, i) => `key${i}`);

/** The busiest keys keep their colours. Another key takes a free colour while it is drawn. */
function toneOfKey(key) {
  if (!drawnKeys().includes(key)) return 'other';
  if (key.rank < KEY_TONES.length) return KEY_TONES[key.rank];
  const place = selection.keys.filter(other => other.rank >= KEY_TONES.length).indexOf(key);
  const free = KEY_TONES.filter((_, rank) => !selection.keys.includes(keys[rank]));
  return free[place] ?? KEY_TONES[place % KEY_TONES.length];
}

/**
 * The half-open range that a row, a firing or a result covers. It is a range of time if windows have a start and an
 * end. Otherwise it is a range of row numbers, which are all that such windows share with the rows.
 */
function periodOf(item) {
  const firing = firingOf(item);
  if (firing && run.hasBounds) return [run.trailing ? firing.end - 1 : firing.start, firing.end];
  const at = firing?.place ?? (run.hasBounds ? item.time : item.number);
  return [at, at + 1];
}

const overlap = (a, b) => a[0] < b[1] && b[0] < a[1];
const inPeriod = item => !selection.period || overlap(periodOf(item), selection.period);

/** For a row or a result. */
const hasChosenKey = item => selection.keys.length === 0 || selection.keys.some(key => key.label === item.label);

/** Whether a result is the picked one, comes from the picked firing, or is of a window that covers the picked row. */
function belongsToPicked(result) {
  const { picked } = selection;
  if (picked?.kind === 'row') return result.label === picked.label && overlap(periodOf(result), periodOf(picked));
  return result === picked || result.firing === picked;
}
