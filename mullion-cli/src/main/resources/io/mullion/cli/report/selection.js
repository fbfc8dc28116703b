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

const isNarrowed = () => selection.keys.length > 0 || selection.period !== null;

/** As a change of the selection, it brings back all keys and the whole run. */
const EVERYTHING = { keys: [], period: null, zoomedBy: null };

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

const KEY_SHAPES = ['dot', 'diamond', 'cross'];

/** The busiest keys keep their colours. Another key takes a free colour while it is drawn, or else a used one with another shape. */
function lookOfKey(key) {
  if (!drawnKeys().includes(key)) return { tone: 'other', shape: 'dot' };
  if (key.rank < KEY_TONES.length) return { tone: KEY_TONES[key.rank], shape: 'dot' };
  const place = selection.keys.filter(other => other.rank >= KEY_TONES.length).indexOf(key);
  const free = KEY_TONES.filter((_, rank) => !selection.keys.includes(keys[rank]));
  if (place < free.length) return { tone: free[place], shape: 'dot' };
  const beyond = place - free.length;
  return { tone: KEY_TONES[beyond % KEY_TONES.length], shape: KEY_SHAPES[(1 + Math.floor(beyond / KEY_TONES.length)) % KEY_SHAPES.length] };
}

/** The half-open range that a row, a firing or a result covers: of time if `periodsAreTimes`, and otherwise of row numbers. */
function periodOf(item) {
  const firing = firingOf(item);
  if (firing && periodsAreTimes) return [run.trailing && run.hasBounds ? firing.end - 1 : ownStartOf(firing), firing.end];
  // A global window that waits for the end has all rows.
  if (firing && run.waits) return [1, firing.place + 1];
  const at = firing?.place ?? (periodsAreTimes ? item.time : item.number);
  return [at, at + 1];
}

const overlap = (a, b) => a[0] < b[1] && b[0] < a[1];
const inPeriod = item => !selection.period || overlap(periodOf(item), selection.period);

/** For a row or a result. */
const hasChosenKey = item => selection.keys.length === 0 || selection.keys.some(key => key.label === item.label);

const isSelected = item => hasChosenKey(item) && inPeriod(item);

/** Whether a result is the picked one, comes from the picked firing, or is of a window that covers the picked row. */
function belongsToPicked(result) {
  const { picked } = selection;
  if (picked?.kind === 'row') return result.label === picked.label && overlap(periodOf(result), periodOf(picked));
  return result === picked || result.firing === picked;
}
