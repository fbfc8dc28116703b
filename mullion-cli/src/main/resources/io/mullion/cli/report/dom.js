// Builds elements. Strings only ever become text nodes, so no key or column name can be markup.

const byId = id => document.getElementById(id);

/** `kind` is a tag with any classes, as in 'p.note'. Children that are null or false are left out. */
function element(kind, ...children) {
  const [tag, ...classes] = kind.split('.');
  const made = document.createElement(tag);
  made.classList.add(...classes);
  return add(made, ...children);
}

function add(parent, ...children) {
  parent.append(...children.flat().filter(Boolean));
  return parent;
}

function toned(made, tone) {
  made.style.setProperty('--tone', `var(--${tone})`);
  return made;
}

function button(kind, content, action) {
  const made = element(kind, content);
  made.addEventListener('click', () => made.ariaDisabled === 'true' || action());
  return made;
}

/** A button with the `disabled` attribute would lose the keyboard's focus. */
const setEnabled = (made, enabled) => made.ariaDisabled = !enabled;

/** Marks a control that is rebuilt, so that the focus can pass to its successor. */
function withFocusId(made, id) {
  made.dataset.focusId = id;
  return made;
}

/** If the focused control has no successor, the parent takes the focus. */
function replaceKeepingFocus(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  parent.replaceChildren();
  add(parent, ...children);
  if (!focused) return;
  parent.tabIndex = -1;
  (parent.querySelector(`[data-focus-id="${focused.dataset.focusId}"]`) ?? parent).focus({ preventScroll: true });
}

const swatch = (tone, shape = 'dot') => toned(element(`span.swatch.${shape}`), tone);
const named = (name, tone, shape) => element('span.named', swatch(tone, shape), element('bdi', name));

/** Lets a line break between two times, but not within one. */
const unbrokenTimes = text => text.split(/( to )/).map((part, i) => i % 2 ? part : element('span.time', part));

/** Sets each flag in a text as code, with the duration that follows it. */
const prose = text => text.split(/(--[a-z]+(?:-[a-z]+)*(?: \d+[a-z]+)?)/).map((part, i) => i % 2 ? element('code.flag', part) : part);
const note = (...sentences) => sentences.some(Boolean) && element('p.note', prose(sentences.filter(Boolean).join(' ')));
const notice = text => element('p.notice', prose(text));

/** Cells that are false are left out. Each cell knows its heading, which a narrow screen shows beside it. */
function table(kind, headings, body) {
  const present = cells => cells.filter(cell => cell !== false);
  const titles = headings && present(headings);
  const lines = body.map(cells => element('tr', present(cells).map((content, i) => {
    const cell = element('td', element('div', content));
    if (titles) cell.dataset.heading = titles[i];
    return cell;
  })));
  const isNumeric = i => lines[0]?.cells[i].querySelector('.number');
  const head = titles && element('tr', titles.map((title, i) => element(isNumeric(i) ? 'th.number' : 'th', title)));
  return element('div.scroll', element(kind, head, lines));
}
