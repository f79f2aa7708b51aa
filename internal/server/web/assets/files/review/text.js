// The report's text: its highlights, and where it is scrolled to.
import {all, one} from '../lib/dom.js';
import {span} from './report.js';
import {isKept, rows} from './rows.js';

const pane = one('#view-text');
let marks, lit = [];

/** The sentences and cells in order, each with its element and its offsets in bytes. */
export let units;

/** The one that was last lit. */
export let here;

export function read() {
  units = all('#text .s').map((element, index) => ({element, index, ...span(element.dataset.at)}));
  here = units[Math.min(here?.index ?? 0, units.length - 1)];
  marks = new Map();
  for (const mark of all('#text [data-for]')) {
    for (const id of mark.dataset.for.split(' ')) marks.set(id, [...marks.get(id) ?? [], mark]);
  }
}

/** Shows fresh markup, with the same sentence in the same place, though the parts of long tables have guessed heights again. */
export function replace(fresh) {
  const mark = inSight(), top = mark?.element.getBoundingClientRect().top;
  one('#text').replaceWith(fresh);
  read();
  if (units[mark?.index]) pane.scrollTop += units[mark.index].element.getBoundingClientRect().top - top;
}

export const unitsIn = passage => units.filter(unit => unit.start < passage.end && passage.start < unit.end);

/** Gives a finding's highlights its state. One that several findings share shows one that is kept. */
export function paint(id) {
  for (const mark of marks.get(id) ?? []) {
    const owners = mark.dataset.for.split(' ').map(id => rows.get(id)).filter(Boolean);
    const state = (owners.find(isKept) ?? owners[0])?.state;
    if (mark.dataset.state !== state) mark.dataset.state = state;
  }
}

export const scroll = by => pane.scrollTop += by * pane.clientHeight * .8;

/** Returns the lit unit, unless it has been scrolled away, and then the first in sight. */
export function inSight() {
  const frame = pane.getBoundingClientRect();
  const shows = ({element}) => element.getBoundingClientRect().bottom > frame.top && element.getBoundingClientRect().top < frame.bottom;
  // Measuring a row that is far out of sight would lay its table out.
  const drawn = ({element}) => element.checkVisibility({contentVisibilityAuto: true});
  return here && shows(here) ? here : units.find(unit => drawn(unit) && shows(unit));
}

/** Scrolls to an element, unless it is well in sight. */
export function reveal(element) {
  const box = element.getBoundingClientRect(), frame = pane.getBoundingClientRect(), margin = 56;
  if (box.top < frame.top + margin || box.bottom > frame.bottom - margin) pane.scrollTop += box.top - frame.top - frame.height * .3;
}

/** Lights a passage, all mentions of a row's finding, and in the passage those that it relates. It returns the passage's elements. */
export function light(passage, row, scroll) {
  const shown = passage ? unitsIn(passage) : [], elements = shown.map(unit => unit.element);
  for (const element of lit) element.classList.remove('lit');
  const ends = (row?.element.dataset.ends?.split(' ') ?? []).flatMap(id => marks.get(id) ?? []);
  lit = [...elements, ...marks.get(row?.id) ?? [], ...ends.filter(mark => elements.includes(mark.parentElement))];
  for (const element of lit) element.classList.add('lit');
  here = shown[0] ?? here;
  const spoken = one('#spoken'), words = elements.map(element => element.textContent).join(' ');
  if (spoken.textContent !== words) spoken.textContent = words;
  if (scroll && shown.length) reveal(elements[0]);
  return elements;
}

/** Returns the number of the page that an element is on. */
export function pageOf(element) {
  const before = all('#text .divider').findLast(divider => divider.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING);
  return Number(before?.dataset.page) || 1;
}
