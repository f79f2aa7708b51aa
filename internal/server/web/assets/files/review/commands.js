// What each key and button does. The help sheet gives the keys.
import {all, one} from '../lib/dom.js';
import {complain, toast} from '../lib/toast.js';
import {addEntity, addIndicator, addRelation, addTechnique} from './add.js';
import {merge, rejectWhy, rename, retype, split, uncite} from './correct.js';
import * as cursor from './cursor.js';
import {change, judge, takeBack} from './edits.js';
import {fits} from './inspector.js';
import {openPage} from './picture.js';
import * as selection from './selection.js';
import {openExports, openMarking, openPublishing} from './sharing.js';
import * as text from './text.js';
import {showView, view} from './views.js';

const anywhere = {
  view: ({key}) => showView(all('[data-view]')[key - 1].dataset.view),
  help: () => one('#help').showModal(),
  export: openExports,
  mark: openMarking,
  publish: openPublishing,
  undo: () => takeBack('undo'),
  redo: () => takeBack('redo'),
  reviewed: () => change({action: 'reviewed' in one('#standing').dataset ? 'reopen' : 'reviewed'}),
};

const besideText = {
  next: () => cursor.step(1),
  previous: () => cursor.step(-1),
  'next-passage': () => cursor.stepPassage(1),
  'previous-passage': () => cursor.stepPassage(-1),
  'next-open': cursor.advance,
  'next-list': () => cursor.stepList(1),
  'previous-list': () => cursor.stepList(-1),
  scroll: ({key}) => text.scroll(key === 'PageDown' ? 1 : -1),
  filter: () => one('#filter').select(),
  page: ({button}) => openPage(button),
  'tick-all': () => cursor.tick(cursor.visible()),
  'accept-rest': () => judge(cursor.visible().filter(row => row.state === 'open'), 'accept'),
  clear() {
    selection.clear();
    cursor.untick();
    cursor.describe();
    cursor.focus();
  },
  select: selection.begin,
  'add-entity': addEntity,
  'add-indicator': addIndicator,
  'add-technique': addTechnique,
  'add-relation': addRelation,
};

const onFinding = {
  accept: () => judge(cursor.chosen(), 'accept'),
  reject: () => judge(cursor.chosen(), 'reject'),
  'reject-why': rejectWhy,
  tick(row) {
    cursor.tick([row]);
    cursor.step(1);
  },
  retype, rename, merge, split, uncite,
};

/** Tells whether a command means anything in the open tab. */
export const applies = command => command in anywhere || view === 'text';

/** Runs a command. Its cause has the key or the button that gave it. */
export async function perform(command, cause) {
  try {
    if (!(command in onFinding)) await (anywhere[command] ?? besideText[command])(cause);
    else if (fits(command, cursor.current)) await onFinding[command](cursor.current);
    else toast(cursor.current ? `This kind of finding has no ${command}.` : 'Select a finding first.');
  } catch (error) {
    if (error.status === undefined) throw error;
    complain(error);
  }
}
