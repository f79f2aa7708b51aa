// Brings the page up to date with the server, whoever made the changes.
import {rendered} from '../lib/api.js';
import {all, one} from '../lib/dom.js';
import {toast} from '../lib/toast.js';
import * as cursor from './cursor.js';
import {applyFilter} from './filter.js';
import {own, steps} from './outbox.js';
import {pagePath, revision} from './report.js';
import * as findings from './rows.js';
import {keepSelection} from './selection.js';
import * as text from './text.js';
import {redraw} from './views.js';

/** Shows findings in the state of the last step that is on its way, or else in the server's. */
export function paint(ids) {
  for (const id of ids) {
    const row = findings.rows.get(id), step = steps.findLast(step => step.shows.has(id));
    if (row) findings.show(row, step?.shows.get(id) ?? row.saved, Boolean(step && !step.revision));
  }
  for (const id of ids) text.paint(id);
}

function replaceStanding(fresh) {
  const old = one('#standing'), menu = one('#export');
  // The menu may be open, and a button may be under the user's finger.
  const others = element => [...element.children].filter(child => child.id !== 'export').map(child => child.outerHTML).join();
  if (others(old) === others(fresh)) {
    Object.assign(old.dataset, fresh.dataset);
  } else {
    one('#export', fresh).replaceWith(menu);
    old.replaceWith(fresh);
  }
}

/** Tells of others' steps, and of what this page's last undo or redo was about. */
function tell(page) {
  const lines = all('[data-step]', page), news = lines.filter(line => !own.has(Number(line.dataset.step)));
  const takenBack = lines.findLast(line => !news.includes(line) && line.dataset.undoes);
  if (takenBack) toast(takenBack.dataset.undoes);
  if (news.length) toast(news.at(-1).textContent + (news.length > 1 ? `, after ${news.length - 1} other edits` : ''));
}

/** Fetches the changes. It calls arrived() just before it shows them. */
export async function refresh(arrived) {
  // Past this many, an address would be too long for some proxies. The other runs come again.
  const known = all('[data-key]').slice(0, 600).map(element => element.dataset.key).join(' ');
  const query = new URLSearchParams({stamp: one('#standing').dataset.stamp, since: revision(), known});
  const page = await rendered(`${pagePath}/parts/changes?${query}`);
  arrived();
  if (!page) return;
  cursor.keep(() => {
    findings.read(page);
    if (one('#text', page)) keepSelection(() => text.replace(one('#text', page)));
    paint([...findings.rows.keys()]);
    applyFilter();
  });
  replaceStanding(one('#standing', page));
  tell(page);
  redraw();
}
