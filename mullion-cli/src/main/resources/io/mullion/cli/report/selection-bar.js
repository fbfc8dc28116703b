// Shows the selection: the bar with its keys and its period, and the panels that describe what is picked.

function keyMenu() {
  const option = (text, value) => Object.assign(element('option', text), { value });
  const several = Object.assign(option('', 'several'), { hidden: true });
  const byName = keys.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const menu = element('select', option('All keys', 'all'), several, byName.map(key => option(key.name, key.rank)));
  menu.addEventListener('change', () => selectKeys(menu.value === 'all' ? [] : [keys[menu.value]]));
  onSelection(() => {
    several.textContent = count(selection.keys.length, 'key');
    menu.value = selection.keys.length > 1 ? 'several' : selection.keys[0]?.rank ?? 'all';
  });
  return element('label', 'Key', menu);
}

function showSelectionBar() {
  const period = element('p.period');
  const clear = button('button', 'Clear', () => select({ ...EVERYTHING, picked: null }));
  const update = () => {
    period.textContent = selection.period ? describePeriod(selection.period) : 'The whole run';
    setEnabled(clear, isNarrowed() || selection.picked);
  };
  onSelection(update);
  update();
  add(byId('selection'), keys.length > 1 && keyMenu(), period, element('div.buttons', clear));
}

/** Describes the picked item if it is of one of the `kinds`, with a button that leads on from it, or else with its `deadEnd` text. */
function pickedPanel(kinds, action, leadOn, deadEnd = () => null) {
  const onward = button('button.lead-on', action, () => leadOn(selection.picked));
  const [panel, lines] = [element('div.picked'), element('div')];
  const close = button('button', 'Close', () => {
    panel.parentElement.querySelector('.chart, button').focus({ preventScroll: true });
    select({ picked: null });
  });
  onSelection(() => {
    panel.hidden = !kinds.includes(selection.picked?.kind);
    if (panel.hidden) return lines.replaceChildren();
    const excuse = deadEnd(selection.picked);
    onward.hidden = Boolean(excuse);
    lines.replaceChildren(...[...describe(selection.picked), excuse].filter(Boolean).map(line => element('p', line)));
  });
  panel.hidden = true;
  return add(panel, lines, element('div.buttons', onward, close));
}

/** A key's name, as a button that shows the key alone. `place` tells it from other buttons for the same key. */
function keyButton(key, place = '') {
  const { tone, shape } = lookOfKey(key);
  const name = named(key.name, tone, shape);
  if (keys.length === 1) return name;
  return Object.assign(withFocusId(button('button.key', name, () => isolate(key)), `key ${key.rank} ${place}`),
    { title: 'Show only this key, or all keys again' });
}
