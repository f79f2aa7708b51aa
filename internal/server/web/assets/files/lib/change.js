// Forms that are one call of the API. Such a form has its method and path in data-change, and what to say after it in data-says.
import {api, rendered} from './api.js';
import {all, one} from './dom.js';
import {onSubmit} from './form.js';
import {toast} from './toast.js';

/** Shows the page as it now stands, with the same parts unfolded and the focus near where it was. */
export async function refresh(form) {
  const opener = form.closest('dialog') && `[data-opens="${form.closest('dialog').id}"]`;
  const place = all('main form').indexOf(form), unfolded = all('details[id][open]').map(details => details.id);
  const page = await rendered(location.href);
  one('main').replaceChildren(...one('main', page).childNodes);
  for (const details of all('details[id]')) details.open ||= unfolded.includes(details.id);
  const near = opener ? one(opener) : all('main form')[place]?.querySelector('button');
  (near ?? one('main')).focus({preventScroll: true});
  if (form.dataset.says) toast(form.dataset.says);
}

/** Parts a text at its commas or at the ends of its lines. */
export const listOf = (text, divider = /[,\n]/) => text.split(divider).map(item => item.trim()).filter(Boolean);

onSubmit('form[data-change]', async (fields, form) => {
  const [method, path] = form.dataset.change.split(' ');
  const given = Object.entries(fields).filter(([, value]) => value !== '');
  await api(method, path, given.length ? Object.fromEntries(given) : undefined);
  await refresh(form);
});
