// The report that the page shows.
import {one} from '../lib/dom.js';

const id = one('#review').dataset.report;

export const apiPath = `/api/reports/${id}`;
export const pagePath = `/reports/${id}`;

/** Returns the revision that is on the screen. */
export const revision = () => Number(one('#standing').dataset.revision);

/** Reads offsets such as "120-180". */
export function span(text) {
  const [start, end] = text.split('-').map(Number);
  return {start, end};
}
