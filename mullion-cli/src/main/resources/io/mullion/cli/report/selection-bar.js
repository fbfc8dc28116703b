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
  const clear = button('button', 'Clear', () => select({ keys: [], period: null, zoomedBy: null, picked: null }));
  const update = () => {
    period.textContent = selection.period ? describePeriod(selection.period) : 'The whole run';
    setEnabled(clear, selection.keys.length > 0 || selection.period || selection.picked);
  };
  onSelection(update);
  update();
  add(byId('selection'), keys.length > 1 && keyMenu(), period, element('div.buttons', clear));
}

/** Describes the picked item if it is of one of the `kinds`, with a button that leads on from it. */
function pickedPanel(kinds, action, leadOn) {
  const [panel, lines] = [element('div.picked'), element('div')];
  const close = button('button', 'Close', () => {
    panel.parentElement.querySelector('.chart, button').focus({ preventScroll: true });
    select({ picked: null });
  });
  onSelection(() => {
    panel.hidden = !kinds.includes(selection.picked?.kind);
    lines.replaceChildren(...panel.hidden ? [] : describe(selection.picked).map(line => element('p', line)));
  });
  panel.hidden = true;
  return add(panel, lines, element('div.buttons', button('button.lead-on', action, () => leadOn(selection.picked)), close));
}

/** A key's name, as a button that shows the key alone. `place` tells it from other buttons for the same key. */
function keyButton(key, place = '') {
  const name = named(key.name, toneOfKey(key));
  if (keys.length === 1) return name;
  return Object.assign(withFocusId(button('button.key', name, () => isolate(key)), `key ${key.rank} ${place}`),
    { title: 'Show only this key, or all keys again' });
}
