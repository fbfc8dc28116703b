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
  made.addEventListener('click', action);
  return made;
}

const swatch = (tone, shape = 'dot') => toned(element(`span.swatch.${shape}`), tone);
const named = (name, tone, shape) => element('span.named', swatch(tone, shape), element('bdi', name));

/** Keeps each flag in a text on one line. */
const prose = text => text.split(/(--[a-z]+(?:-[a-z]+)*)/).map((part, i) => i % 2 ? element('code.flag', part) : part);
const note = (...sentences) => sentences.some(Boolean) && element('p.note', prose(sentences.filter(Boolean).join(' ')));
const notice = text => element('p.notice', prose(text));

function table(kind, headings, body) {
  const line = (tag, cells) => element('tr', cells.filter(cell => cell !== false).map(cell => element(tag, cell)));
  return element('div.scroll', element(kind, headings && line('th', headings), body.map(cells => line('td', cells))));
}
