// The inbox: its buttons, its feeds and its keys.
import './inbox/intake.js';
import {schedule, update} from './inbox/live.js';
import {api} from './lib/api.js';
import {all, on, typing} from './lib/dom.js';
import {onSubmit} from './lib/form.js';
import {complain, toast} from './lib/toast.js';

on('click', '[data-call]', async ({dataset}) => {
  try {
    await api(...dataset.call.split(' '));
    if (dataset.says) toast(dataset.says);
  } catch (error) {
    complain(error);
  }
  update();
});

onSubmit('#follow', async ({url, every, links, tlp}, form) => {
  await api('POST', '/api/feeds', {url, links, every_seconds: Number(every), tlp: tlp || undefined});
  form.reset();
  await update();
});

document.addEventListener('keydown', event => {
  const step = {j: 1, k: -1}[event.key], links = all('#reports .title');
  if (step && !typing(event) && !event.ctrlKey && !event.metaKey) links[Math.max(links.indexOf(document.activeElement) + step, 0)]?.focus();
});

schedule();
