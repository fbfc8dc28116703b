// A table with a filter, which shows one page of its lines at a time.

class PagedTable {
  page = 0;

  /** The items of that page. */
  shown = [];

  /**
   * @param spec.kind the table's tag and classes
   * @param spec.noun what a line is, such as 'key'
   * @param spec.items gives the items that the selection leaves
   * @param spec.textOf the text of an item that the filter searches
   * @param spec.cells the cells of an item, one for each of `spec.headings`
   * @param spec.isMarked whether an item's line is highlighted
   */
  constructor(parent, spec) {
    this.spec = spec;
    this.filter = Object.assign(element('input'), { type: 'search', placeholder: spec.placeholder });
    this.filter.addEventListener('input', () => this.update(0));
    this.body = element('div');
    this.status = Object.assign(element('p.note'), { role: 'status' });
    this.previous = button('button', 'Previous', () => this.update(this.page - 1));
    this.next = button('button', 'Next', () => this.update(this.page + 1));
    this.pager = element('div.buttons', this.previous, this.next);
    add(parent, element('div.paged', element('label.filter', `Filter the ${spec.noun}s`, this.filter), this.body,
      element('div.pager', this.status, this.pager)));
    this.pager.hidden = spec.items().length <= spec.pageSize;
    this.update(0);
  }

  /** The items that have every word of the filter. */
  matches() {
    const words = this.filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    return words.length === 0 ? this.spec.items() : this.spec.items().filter(item => {
      const text = this.spec.textOf(item).toLowerCase();
      return words.every(word => text.includes(word));
    });
  }

  /** Turns to the first page that has a wanted item, or else to the first page. */
  turnTo(isWanted) {
    this.update(Math.floor(Math.max(0, this.matches().findIndex(isWanted)) / this.spec.pageSize));
  }

  /** After a change of the items, stays with the line that has the focus, or else turns to a highlighted line. */
  follow() {
    const focusedLine = () => this.body.contains(document.activeElement) ? document.activeElement.closest('tr') : null;
    const focused = this.shown[focusedLine()?.rowIndex - 1];
    this.turnTo(focused ? item => item === focused : this.spec.isMarked);
    focusedLine()?.scrollIntoView({ block: 'nearest' });
  }

  update(page = this.page) {
    const { kind, noun, pageSize, headings, cells, isMarked } = this.spec;
    const matches = this.matches();
    const first = page * pageSize;
    const shown = this.shown = matches.slice(first, first + pageSize);
    const made = shown.length > 0 && table(kind, headings, shown.map(cells));
    shown.forEach((item, i) => made.querySelector('table').rows[i + 1].classList.toggle('marked', isMarked(item)));
    this.page = page;
    replaceKeepingFocus(this.body, made);
    this.status.textContent = matches.length === 0 ? `No ${noun} matches.`
      : (matches.length > pageSize ? `${whole(first + 1)} to ${whole(first + shown.length)} of ` : '') + count(matches.length, noun);
    setEnabled(this.previous, page > 0);
    setEnabled(this.next, first + pageSize < matches.length);
  }
}
