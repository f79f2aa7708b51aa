// Selected text, by mouse or by keyboard. A place is a unit's index with a range of its characters.
import {one} from '../lib/dom.js';
import {charactersTo, pointAt, spanOf} from './offsets.js';
import * as text from './text.js';

// Where the keyboard's selection began, and its moving end.
let anchor = null, head = null;

function range() {
  const selection = getSelection();
  return selection.isCollapsed || !one('#text').contains(selection.anchorNode) ? null : selection.getRangeAt(0);
}

/** Returns the selection's span and words, if there is one. */
export function selected() {
  const span = range() && spanOf(range(), text.units);
  return span && {span, words: range().toString().trim()};
}

function wordsOf(unit) {
  // Marks around a word are no part of it.
  const words = text.units[unit].element.textContent.matchAll(/[\p{L}\p{N}%$\\/_](\S*[\p{L}\p{N}%$\\/_])?/gu);
  return [...words].map(match => ({unit, from: match.index, to: match.index + match[0].length}));
}

const whole = unit => ({unit, from: 0, to: text.units[unit].element.textContent.length});

function nextWord(place, by) {
  const words = wordsOf(place.unit), inside = words.filter(word => place.from <= word.from && word.to <= place.to);
  if (inside.length > 1) return inside.at(by > 0 ? 0 : -1);
  const near = by > 0 ? words.find(word => word.from >= place.to) : words.findLast(word => word.to <= place.from);
  if (near || !text.units[place.unit + by]) return near ?? place;
  return wordsOf(place.unit + by).at(by > 0 ? 0 : -1) ?? whole(place.unit + by);
}

function draw() {
  const [first, last] = [anchor, head].sort((a, b) => a.unit - b.unit || a.from - b.from);
  const point = (place, characters) => pointAt(text.units[place.unit].element, characters);
  getSelection().setBaseAndExtent(...point(first, first.from), ...point(last, last.to));
  text.reveal(text.units[head.unit].element);
  showBar();
}

/** Takes over a selection that was made with the mouse, or by the browser's own search. */
function adopt() {
  const {startContainer, startOffset, endContainer, endOffset} = range();
  [anchor, head] = [[startContainer, startOffset], [endContainer, endOffset]].map(([node, offset]) => {
    const unit = text.units.find(unit => unit.element.contains(node)), at = unit && charactersTo(unit.element, node, offset);
    return unit && {unit: unit.index, from: at, to: at};
  });
}

/** Selects the first word of the sentence in sight. */
export function begin() {
  const unit = text.inSight();
  if (!unit) return;
  anchor = head = wordsOf(unit.index)[0] ?? whole(unit.index);
  draw();
}

export function clear() {
  getSelection().removeAllRanges();
  showBar();
}

/** Moves or extends the selection, if there is one and the key is for that. It tells whether it did. */
export function steer(event) {
  const [words, sentences] = {
    arrowright: [1, 0], l: [1, 0], arrowleft: [-1, 0], h: [-1, 0], arrowdown: [0, 1], j: [0, 1], arrowup: [0, -1], k: [0, -1],
  }[event.key.toLowerCase()] ?? [];
  if (words === undefined || !range() || !one('#selection')) return false;
  if (!anchor || !head) adopt();
  if (!anchor || !head) return false;
  head = words ? nextWord(head, words) : whole(Math.min(Math.max(head.unit + sentences, 0), text.units.length - 1));
  if (!event.shiftKey) anchor = head;
  draw();
  return true;
}

/** Runs a change that replaces the text's elements, and selects the same words afterwards. */
export function keepSelection(change) {
  const had = range();
  if (had) adopt();
  const places = had && anchor && head;
  change();
  if (places && text.units[head.unit]) draw();
}

function showBar() {
  const bar = one('#selection'), words = range()?.toString().trim();
  if (!words) anchor = head = null;
  if (!bar) return;
  bar.hidden = !words;
  one('q', bar).textContent = words?.slice(0, 200) ?? '';
}

document.addEventListener('selectionchange', showBar);
one('#view-text').addEventListener('pointerdown', () => anchor = head = null);
