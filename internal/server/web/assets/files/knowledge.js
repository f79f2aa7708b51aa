// Search, profiles, ask and match.
import {rendered} from './lib/api.js';
import './lib/change.js';
import {on, one} from './lib/dom.js';

async function summarise() {
  const place = one('#summary[data-from]');
  await rendered(place.dataset.from).then(part => place.replaceWith(one('#summary', part)), error => place.textContent = error.message);
}

if (one('#summary')) {
  summarise();
  // A verdict draws the page anew, and may have taken evidence away.
  new MutationObserver(() => one('#summary') && summarise()).observe(one('main'), {childList: true});
}

// A short incident goes in the address, so that Back returns to its result from a citation.
on('submit', '#incident', form => form.method = encodeURIComponent(form.q.value).length < 4000 ? 'get' : 'post');
on('keydown', '#incident textarea', (field, event) => {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) field.form.requestSubmit();
});
