// Turns a range of the page into byte offsets of the report's text, and back. An element with data-bytes shows a defanged stretch of that length.
import {all} from '../lib/dom.js';

const size = text => new TextEncoder().encode(text).length;

/** Counts the bytes that a part of a sentence stands for. A defanged stretch counts whole if any of it is in the range. */
function bytesIn(range, unit) {
  let bytes = size(range.toString());
  for (const stretch of all('[data-bytes]', unit.element).filter(element => range.intersectsNode(element))) {
    const part = within(range, stretch).toString();
    if (part || !stretch.textContent) bytes += stretch.dataset.bytes - size(part);
  }
  return bytes;
}

/** Returns the part of a range that lies in an element. */
function within(range, element) {
  const part = new Range();
  part.selectNodeContents(element);
  if (element.contains(range.startContainer)) part.setStart(range.startContainer, range.startOffset);
  if (element.contains(range.endContainer)) part.setEnd(range.endContainer, range.endOffset);
  return part;
}

/** Returns the span of a range, or nothing if it holds no text of the units. */
export function spanOf(range, units) {
  const touched = units.filter(unit => range.intersectsNode(unit.element) && within(range, unit.element).toString().trim());
  if (!touched.length) return undefined;
  const first = touched[0], last = touched.at(-1), rest = within(range, first.element), lead = within(range, last.element);
  rest.setEnd(first.element, first.element.childNodes.length);
  lead.setStart(last.element, 0);
  return {start: first.end - bytesIn(rest, first), end: last.start + bytesIn(lead, last)};
}

/** Returns the text node and the offset in it for a number of characters into an element. */
export function pointAt(element, characters) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    if (characters <= walker.currentNode.length) return [walker.currentNode, characters];
    characters -= walker.currentNode.length;
  }
  return [element, element.childNodes.length];
}

/** Counts the characters of an element before a point in it. */
export function charactersTo(element, node, offset) {
  const range = new Range();
  range.setStart(element, 0);
  range.setEnd(node, offset);
  return range.toString().length;
}
